// The controls over a table of settings. Each has a key, and a widget that reads and draws it.
// A scope is such a table: { table(), set(label, changes, typedIn) }.
import { fromTemplate, keepChildren } from "./dom.js";
import { choicesFor, columnNamed, facts } from "./facts.js";
import { KINDS } from "./kinds.js";
import { pick } from "./picker.js";
import { changed, each, fold, isSame, parts } from "./values.js";

const scopes = new WeakMap(); // by control

const fieldOf = (control) => control.closest(".field");
const labelOf = (control) => fieldOf(control).querySelector(".label").textContent;
const valueOf = (control) => scopes.get(control).table()[control.dataset.key];

function set(control, value, isTyped = false) {
  const changes = { [control.dataset.key]: value };
  scopes.get(control).set(`change “${labelOf(control)}”`, changes, isTyped ? control : null);
}

function read(control) {
  const text = control.value.trim();
  return text ? KINDS[control.dataset.kind].read(text) : undefined;
}

const shown = (control, value) => (value === undefined ? "" : KINDS[control.dataset.kind].show(value));

function offer(holder, choices) {
  const present = [...holder.options].map((option) => [option.value, option.text]);
  if (isSame(present, choices)) return;
  holder.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
}

const typed = {
  listen: (input) => (input.oninput = () => set(input, read(input), true)),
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
    const text = shown(select, value);
    const choices = choicesFor(select);
    const known = choices.find(([offered]) => fold(offered) === fold(text));
    offer(select, known ? choices : [...choices, [text, text]]);
    select.value = known?.[0] ?? text;
  },
};

// A tick for a key that is true, for one member of a key's list, or for one of its values.
const flag = {
  listen: (box) => (box.onchange = () => set(box, box.checked || undefined)),
  draw: (box, value) => (box.checked = value === true),
};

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

// A button that shows what is ticked, and opens the dialog.
function ticked(control, value) {
  const isParted = control.dataset.key === "tie_breaks" && typeof value === "string";
  return isParted ? parts(value, ",") : each(value);
}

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
    control.textContent = names.join(control.dataset.joiner) || "Choose…";
    control.ariaLabel = `${labelOf(control)}: ${control.textContent}`;
  },
};

// A key whose value is a table: a row for each entry, and a control that begins a new one.
function entries(control) {
  const table = () => valueOf(control) ?? {};
  return { table, set: (label, changes) => set(control, changed(table(), changes)) };
}

function entryRow(control, key) {
  const row = fromTemplate(control.dataset.row);
  const inner = row.querySelector("[data-widget]");
  row.querySelector(".label").textContent = columnNamed(key)?.label ?? key;
  row.querySelector(".once").onclick = () => entries(control).set("", { [key]: undefined });
  row.querySelector(".once").ariaLabel = `Remove ${key}`;
  inner.dataset.key = key;
  attach(inner, entries(control));
  return row;
}

function drawEntries(control, value) {
  const make = (key) => entryRow(control, key);
  const rows = keepChildren(control.querySelector(".entries"), Object.keys(value ?? {}), make);
  for (const row of rows) drawControl(row.querySelector("[data-widget]"));
}

const conditions = {
  listen(control) {
    const adder = control.querySelector(".adder");
    adder.onchange = () => {
      const { name, label, values } = columnNamed(adder.value);
      const inner = entries(control);
      const tell = (cells) => inner.set("", { [name]: cells });
      adder.value = "";
      pick(label, values.map((cell) => [cell, cell]), each(inner.table()[name]), tell);
    };
  },
  draw(control, value) {
    offer(control.querySelector(".adder"), choicesFor(control));
    drawEntries(control, value);
  },
};

const meanings = {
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
  draw(control, value) {
    offer(control.querySelector("datalist"), choicesFor(control));
    drawEntries(control, value);
  },
};

// "Women only" goes by the file's column of sexes, or else by ticked names.
const forWomen = (keys) => isSame(each(keys.where?.sex).map(fold), ["w"]);

const openTo = {
  listen(select) {
    const scope = scopes.get(select);
    const limit = (sex, only) => {
      const where = changed(scope.table().where ?? {}, { sex });
      scope.set(`change “${labelOf(select)}”`, { where, only });
    };
    select.onchange = () => {
      if (!select.value) return limit(undefined, undefined);
      if (select.value === "women" && facts.hasSexes) return limit("w", undefined);
      const title = select.value === "women" ? "The file does not say: tick the women" : "Tick them";
      drawControl(select); // nothing changes until a name is ticked
      pick(title, choicesFor(select), each(scope.table().only), (names) => limit(undefined, names));
    };
  },
  draw(select) {
    const keys = scopes.get(select).table();
    if (forWomen(keys)) select.value = "women";
    else select.value = keys.only ? "ticked" : "";
  },
};

const WIDGETS = { typed, choice, flag, member, radio, picks, conditions, meanings, openTo };

function attach(control, scope) {
  scopes.set(control, scope);
  WIDGETS[control.dataset.widget].listen(control);
}

const drawControl = (control) => WIDGETS[control.dataset.widget].draw(control, valueOf(control));

// Gives the function that draws these controls. A field with `data-when` is shown only where
// that holds, or where it has a value: nothing hidden has a say in the result.
export function connect(holder, scope, selector = "[data-widget]") {
  const controls = [...holder.querySelectorAll(selector)];
  for (const control of controls) attach(control, scope);
  return (holds) => {
    for (const control of controls) {
      const { when } = fieldOf(control).dataset;
      const isInUse = valueOf(control) !== undefined || control === document.activeElement;
      fieldOf(control).hidden = Boolean(when) && !holds[when] && !isInUse;
      drawControl(control);
    }
  };
}

// Brings a control into view, wherever it is folded away. `entry` begins a new row in it.
export function leadTo(control, entry) {
  for (let around = control; around; around = around.parentElement) {
    if (around.matches("details")) around.open = true;
    if (around.matches(".field")) around.hidden = false;
  }
  let target = control.matches("fieldset") ? control.querySelector("input, select") : control;
  if (entry && control.dataset.widget === "meanings") {
    control.querySelector(".adder input").value = entry;
    target = control.querySelector(".adder select");
  }
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}
