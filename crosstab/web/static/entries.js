// The widgets for a key whose value is a table: a row for each entry, and a way to begin one.
import { attach, drawControl, offer, set, valueOf } from "./control.js";
import { fromTemplate, keepChildren } from "./dom.js";
import { choicesFor, columnNamed } from "./facts.js";
import { pick } from "./picker.js";
import { changed, each } from "./values.js";
import { choice, picks } from "./widgets.js";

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
  attach(inner, entries(control), { choice, picks }[inner.dataset.widget]);
  return row;
}

function drawEntries(control, value) {
  const make = (key) => entryRow(control, key);
  const rows = keepChildren(control.querySelector(".entries"), Object.keys(value ?? {}), make);
  for (const row of rows) drawControl(row.querySelector("[data-widget]"));
}

export const conditions = {
  listen(control) {
    const adder = control.querySelector(".adder");
    adder.onchange = () => {
      const { name, label, values } = columnNamed(adder.value);
      const inner = entries(control);
      const tell = (cells) => inner.set("", { [name]: cells });
      adder.value = "";
      pick(
        label,
        values.map((cell) => [cell, cell]),
        each(inner.table()[name]),
        tell,
      );
    };
  },
  draw(control, value) {
    offer(control.querySelector(".adder"), choicesFor(control));
    drawEntries(control, value);
  },
};

export const meanings = {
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
