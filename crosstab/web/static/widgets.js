// A control stands for one key of a scope, which is a table of settings:
// { table(), set(label, changes, visit) }. Its widget reads and draws it: { listen, draw }.
import { $, asChoices, fromTemplate, keepChildren, offer } from "./dom.js";
import { facts } from "./server.js";
import { changed, each, fold, isSame, parts } from "./values.js";

const attached = new WeakMap(); // each control's scope and widget

export function attach(control, scope) {
  const widget = WIDGETS[control.dataset.widget];
  attached.set(control, { scope, widget });
  widget.listen(control);
}

const scopeOf = (control) => attached.get(control).scope;
export const drawControl = (control) =>
  attached.get(control).widget.draw(control, settingOf(control));
export const fieldOf = (control) => control.closest(".field");
const labelOf = (control) => fieldOf(control).querySelector(".label").textContent;
export const settingOf = (control) => scopeOf(control).table()[control.dataset.key];

// All that is done in one visit to a control, and to its dialog, is one step to undo.
let visit = null;
addEventListener("focusin", ({ target }) => target.closest?.("#picker") || (visit = null));

function setKeys(control, changes) {
  if (visit?.control !== control) visit = { control };
  scopeOf(control).set(say("change “{label}”", { label: labelOf(control) }), changes, visit);
}

const set = (control, value) => setKeys(control, { [control.dataset.key]: value });

// How what is typed becomes a setting, and back, by a control's `data-kind`.
// What is not plainly understood stays text, and crosstab says what is wrong with it.

const number = (text) => (/^(0|[1-9]\d{0,11})(\.\d\d?)?$/.test(text) ? Number(text) : text);

// "cup, medal" or "gold/silver". With semicolons, a label may hold a comma or a slash itself.
const BETWEEN_LABELS = /(?<!\d)[,/]|[,/](?!\d)/;
const labels = {
  read: (text) => parts(text, text.includes(";") ? ";" : BETWEEN_LABELS),
  show(value) {
    const all = each(value);
    return all.some((one) => BETWEEN_LABELS.test(one)) ? `${all.join("; ")};` : all.join(", ");
  },
};

// An age as an entry form has it: "U12" or "60+".
const age = { read: (text) => number(text.replace(/^[US][ -]?|\+$/gi, "")), show: String };

// The members of a team who count: "4", or by sex, "3m + 1w".
const OF_A_SEX = /^(\d+) ?([mw])$/i;
const best = {
  read(text) {
    const found = parts(text, /[+,;]/).map((part) => part.match(OF_A_SEX));
    if (!found.length || !found.every(Boolean)) return number(text);
    return Object.fromEntries(found.map(([, count, sex]) => [sex.toLowerCase(), Number(count)]));
  },
  show(value) {
    if (typeof value !== "object") return String(value);
    return Object.entries(value)
      .map(([sex, count]) => `${count}${sex}`)
      .join(" + ");
  },
};

// A usual name of a prize is kept in English, so that a report in any language can translate it.
const prizeName = {
  read: (text) => text,
  show: (value) => (Object.hasOwn(facts.names, value) ? facts.names[value] : String(value)),
};

export const KINDS = {
  text: { read: (text) => text, show: String },
  number: { read: number, show: String },
  points: { read: (text) => number(text.replace(",", ".").replace("½", ".5")), show: String },
  word: {
    read: (text) => (["true", "false"].includes(text) ? text === "true" : text),
    show: String,
  },
  amounts: { read: (text) => text, show: (value) => each(value).join("/") }, // crosstab reads them
  name: prizeName,
  labels,
  headers: { read: (text) => parts(text, ","), show: (value) => each(value).join(", ") },
  age,
  best,
};

// The choices that a control offers.

const columnNamed = (name) => facts.columns.find((one) => fold(one.name) === fold(name));

const asRanking = () =>
  facts.ranking
    ? say("as the ranking: {figure}", { figure: facts.ranking })
    : say("as the ranking");

// By a control's `data-choices`.
const CHOICES = {
  players: () => facts.players,
  ranking: () => [["", asRanking()]],
  sections: () => asChoices(facts.sections),
  ratings: () => asChoices(facts.ratings),
  columns: () => facts.columns.map(({ name, label }) => [name, label]),
  values: (control) => asChoices(columnNamed(control.dataset.key)?.values ?? []),
};

// Pairs of value and label: those that the page came with, then those from the files.
function choicesFor(control) {
  const { fixed = "[]", choices } = control.dataset;
  return [...JSON.parse(fixed), ...(CHOICES[choices]?.(control) ?? [])];
}

// The dialog in which names, values or tie-breaks are ticked.

const MOST_SHOWN = 300;

// `tell` is given all that is ticked, in the order of ticking, after each tick.
function pick(title, choices, already, tell) {
  let ticked = already.map(String);
  const known = new Set(choices.map(([value]) => value));
  const strangers = asChoices(ticked.filter((value) => !known.has(value)));
  // A few ticks come first, where they are seen. Among many, the gaps would be lost.
  const isFirst = ([value]) => ticked.includes(value) && ticked.length < choices.length / 2;
  const offered = [...strangers, ...choices].sort((one, other) => isFirst(other) - isFirst(one));
  const search = $("picker-search");

  function row([value, label]) {
    const box = element("input", { type: "checkbox", checked: ticked.includes(value) });
    box.onchange = () => {
      ticked = box.checked ? [...ticked, value] : ticked.filter((other) => other !== value);
      if (!offered.some(([other]) => other === value)) offered.unshift([value, value]);
      tell(ticked);
    };
    return element("label", { className: "tick" }, box, label);
  }

  function draw() {
    const typed = search.value.trim();
    const wanted = parts(fold(typed), /[\s,]+/);
    const found = offered.filter(([, label]) => wanted.every((word) => fold(label).includes(word)));
    const shown = found.length || !typed ? found : [[typed, say("“{typed}”, as typed", { typed })]];
    const isShown = ([value], at) => at < MOST_SHOWN || ticked.includes(value);
    $("picker-choices").replaceChildren(...shown.filter(isShown).map(row));
    $("picker-more").hidden = shown.length <= MOST_SHOWN;
  }

  $("picker-title").textContent = title;
  search.value = "";
  search.oninput = draw;
  $("picker-done").onclick = () => $("picker").close();
  draw();
  $("picker").showModal();
}

// The widgets for a key with one value, or a list of them.

const UNANSWERED = "?"; // the choice that stands for null
const MOST_NAMED = 8; // on a button

function read(control) {
  const text = control.value.trim();
  return text ? KINDS[control.dataset.kind].read(text) : undefined;
}

const shown = (control, value) =>
  value === undefined ? "" : KINDS[control.dataset.kind].show(value);

const typed = {
  listen: (input) => (input.oninput = () => set(input, read(input))),
  draw(input, value) {
    // What is half typed, such as "500/", stays as long as it means what the state holds.
    const text = shown(input, value);
    const isCurrent = isSame(read(input), value) || shown(input, read(input)) === text;
    const isBeingTyped = input === document.activeElement && isCurrent;
    if (!isBeingTyped) input.value = text;
    if (input.list) offer(input.list, choicesFor(input));
  },
};

const choice = {
  listen: (select) => (select.onchange = () => set(select, read(select))),
  draw(select, value) {
    const choices = choicesFor(select);
    if (value === null) choices.unshift([UNANSWERED, say("Choose…")]);
    const text = value === null ? UNANSWERED : shown(select, value);
    const same = choices.find(([offered]) => fold(offered) === fold(text));
    const known = text ? same : (same ?? choices[0]);
    offer(select, known ? choices : [...choices, [text, text]]);
    select.value = known?.[0] ?? text;
  },
};

// A tick for a key that is true.
const flag = {
  listen: (box) => (box.onchange = () => set(box, box.checked || undefined)),
  draw: (box, value) => (box.checked = value === true),
};

// A tick for one member of a key's list.
const member = {
  listen(box) {
    box.onchange = () => {
      const others = each(settingOf(box)).filter((one) => fold(one) !== box.value);
      set(box, box.checked ? [...others, box.value] : others);
    };
  },
  draw: (box, value) => (box.checked = each(value).map(fold).includes(box.value)),
};

const radio = {
  listen: (box) => (box.onchange = () => set(box, box.value)),
  draw: (box, value) => (box.checked = (value ?? facts.takenFor) === box.value),
};

// A prize file may have its tie-breaks in one text.
function ticked(control, value) {
  const isParted = control.dataset.key === "tie_breaks" && typeof value === "string";
  return isParted ? parts(value, ",") : each(value);
}

// A button that shows what is ticked, and opens the dialog.
const picks = {
  listen(control) {
    control.onclick = () => {
      const already = ticked(control, settingOf(control));
      pick(labelOf(control), choicesFor(control), already, (values) => set(control, values));
    };
  },
  draw(control, value) {
    const labels = new Map(JSON.parse(control.dataset.fixed ?? "[]"));
    const names = ticked(control, value).map((one) => labels.get(one) ?? one);
    if (names.length > MOST_NAMED) names.splice(MOST_NAMED, Infinity, `… (${names.length})`);
    control.textContent = names.join(control.dataset.joiner) || say("Choose…");
    control.ariaLabel = `${labelOf(control)}: ${control.textContent}`;
  },
};

// The widgets for a key whose value is a table: a row for each entry, and a way to begin one.

function entries(control) {
  const table = () => settingOf(control) ?? {};
  return { table, set: (label, changes) => set(control, changed(table(), changes)) };
}

function entryRow(control, key) {
  const row = fromTemplate(control.dataset.row);
  const inner = row.querySelector("[data-widget]");
  row.querySelector(".label").textContent = columnNamed(key)?.label ?? key;
  row.querySelector(".once").onclick = () => entries(control).set("", { [key]: undefined });
  row.querySelector(".once").ariaLabel = say("Remove {name}", { name: key });
  inner.dataset.key = key;
  attach(inner, entries(control));
  return row;
}

function drawEntries(control, value) {
  const make = (key) => entryRow(control, key);
  const rows = keepChildren(control.querySelector(".entries"), Object.keys(value ?? {}), make);
  for (const row of rows) drawControl(row.querySelector("[data-widget]"));
}

// For each column, the values that it must have.
const conditions = {
  listen(control) {
    const adder = control.querySelector(".adder");
    adder.onchange = () => {
      const { name, label, values } = columnNamed(adder.value);
      const inner = entries(control);
      const tell = (cells) => inner.set("", { [name]: cells });
      adder.value = "";
      pick(label, asChoices(values), each(inner.table()[name]), tell);
    };
  },
  draw(control, value) {
    offer(control.querySelector(".adder"), choicesFor(control));
    drawEntries(control, value);
  },
};

// What each mark means.
const marks = {
  listen(control) {
    const [key, meaning] = control.querySelectorAll(".adder :is(input, select)");
    const add = () => {
      const entry = { [key.value.trim()]: meaning.value };
      if (!key.value.trim() || !meaning.value) return;
      key.value = meaning.value = "";
      entries(control).set("", entry);
    };
    key.onchange = meaning.onchange = add;
  },
  draw: drawEntries,
};

// The widget for who may win a prize, which stands for two keys.

const SEXES = { w: "w", f: "w", m: "m" };

// Where the file has no sexes, names are ticked. Titles tell some of the women.
function toBeTicked(choice) {
  if (choice === "w") return [say("The file does not say: tick the women"), facts.women];
  if (choice !== "m") return [say("Tick them"), []];
  const others = facts.players.map(([name]) => name).filter((name) => !facts.women.includes(name));
  return [say("The file does not say: untick the women"), others];
}

const openTo = {
  listen(select) {
    const keys = () => scopeOf(select).table();
    const limit = (sex, only) =>
      setKeys(select, { where: changed(keys().where ?? {}, { sex }), only });
    select.onchange = () => {
      const choice = select.value;
      if (!choice || (choice in SEXES && facts.hasSexes)) return limit(choice, undefined);
      const [title, names] = toBeTicked(choice);
      if (names.length) limit(undefined, names);
      else drawControl(select); // nothing changes until a name is ticked
      const already = choice in SEXES ? names : each(keys().only);
      pick(title, facts.players, already, (ticked) => limit(undefined, ticked));
    };
  },
  draw(select) {
    const { where, only } = scopeOf(select).table();
    select.value = SEXES[each(where?.sex).map(fold).join()] ?? (only ? "ticked" : "");
  },
};

const WIDGETS = { typed, choice, flag, member, radio, picks, conditions, marks, openTo };
