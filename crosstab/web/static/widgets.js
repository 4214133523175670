// A control stands for one key of a scope, which is a table of settings:
// { table(), set(label, changes, visit) }. Its widget reads and draws it: { listen, draw }.
import { asChoices, fromTemplate, keepChildren, offer } from "./dom.js";
import { choicesFor, columnNamed, facts } from "./facts.js";
import { KINDS } from "./kinds.js";
import { pick } from "./picker.js";
import { changed, each, fold, isSame, parts } from "./values.js";

const attached = new WeakMap(); // each control's scope and widget

export function attach(control, scope) {
  const widget = WIDGETS[control.dataset.widget];
  attached.set(control, { scope, widget });
  widget.listen(control);
}

const scopeOf = (control) => attached.get(control).scope;
export const drawControl = (control) =>
  attached.get(control).widget.draw(control, valueOf(control));
export const fieldOf = (control) => control.closest(".field");
const labelOf = (control) => fieldOf(control).querySelector(".label").textContent;
export const valueOf = (control) => scopeOf(control).table()[control.dataset.key];

// All that is done in one visit to a control, and to its dialog, is one step to undo.
let visit = null;
addEventListener("focusin", ({ target }) => target.closest?.("#picker") || (visit = null));

function setKeys(control, changes) {
  if (visit?.control !== control) visit = { control };
  scopeOf(control).set(say("change “{label}”", { label: labelOf(control) }), changes, visit);
}

const set = (control, value) => setKeys(control, { [control.dataset.key]: value });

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
      const others = each(valueOf(box)).filter((one) => fold(one) !== box.value);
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
      const already = ticked(control, valueOf(control));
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
  const table = () => valueOf(control) ?? {};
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
