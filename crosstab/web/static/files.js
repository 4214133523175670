// The files that the page holds, by name and role, and what becomes of newly brought ones.
import { $, fromTemplate, keepChildren } from "./dom.js";
import { told } from "./messages.js";
import { announce } from "./notices.js";
import { loaded } from "./prizes.js";
import { Refusal, askFor } from "./server.js";
import { change, filesAs, newId, state } from "./state.js";
import { changed } from "./values.js";

const MB = 2 ** 20;
const ROOM_FOR_SETTINGS = 2 * MB;
// What was said of one event must not be applied to the next.
const OF_ONE_EVENT = ["section", "rating_column", "columns", "marks", "notation", "encoding", "several"];

const without = (table, keys) => changed(table, Object.fromEntries(keys.map((key) => [key, undefined])));
const named = (files) => (files.length > 2 ? `${files.length} files` : files.map(({ name }) => name).join(" and "));

function checkSize(sizes) {
  const most = Number(document.body.dataset.mostBytes);
  if (sizes.reduce((sum, size) => sum + size, ROOM_FOR_SETTINGS) <= most) return;
  throw new Refusal({ text: `That is more than ${most / MB} MB. Bring less, or use the command line.` });
}

// Copied at once: a browser refuses to read a file again after it was saved anew.
export async function copies(files) {
  checkSize([...files.map(({ size }) => size), ...state.files.map(({ bytes }) => bytes.byteLength)]);
  const copy = async (file) => ({ id: newId(), name: file.name, bytes: await file.arrayBuffer() });
  return Promise.all(files.map(copy)).catch(() => {
    throw new Refusal({ text: "That cannot be read. If it is a folder, open it and drop its files." });
  });
}

export function pasted(text) {
  return { id: newId(), name: "Pasted table", bytes: new TextEncoder().encode(text), isPasted: true };
}

// Messages name a file, so no two may be called the same.
function withOwnNames(files) {
  const taken = new Set();
  return files.map((file) => {
    let name = file.name;
    for (let count = 2; taken.has(name); count += 1) name = file.name.replace(/(\.\w+)?$/, ` (${count})$1`);
    taken.add(name);
    return name === file.name ? file : { ...file, name };
  });
}

// What bringing some files will do: the next state, the sentences that tell it, and second thoughts.
class Plan {
  next = { ...state };
  sentences = [];
  ways = [];

  replace(old, file) {
    this.next.files = this.next.files.map((one) => (one.id === old.id ? { ...file, role: old.role } : one));
    this.sentences.push(old.name === file.name ? `${file.name} is read anew.` : `${file.name} replaces ${old.name}.`);
  }

  add(tables) {
    if (filesAs("crosstable").length) this.sentences.push(`Added ${named(tables)}.`);
    if (filesAs("crosstable").length === 1) this.next.regulations = without(this.next.regulations, ["title"]);
    this.next.files = [...this.next.files, ...tables];
  }

  beginAnotherEvent(tables) {
    const [[old], [list]] = [filesAs("crosstable"), filesAs("list")];
    Object.assign(this.next, {
      files: tables,
      options: without(state.options, OF_ONE_EVENT),
      regulations: without(state.regulations, ["title"]),
      matches: {},
    });
    this.sentences.push(`${old.name} gives way to ${named(tables)}. The rules and prizes stay.`);
    if (!list) return;
    this.sentences.push(`The starting list ${list.name} is put away.`);
    this.ways.push(["Use that list", () => carryOut((plan) => plan.useList(list))]);
  }

  useList(file) {
    this.next.files = [...this.next.files.filter(({ role }) => role !== "list"), { ...file, role: "list" }];
    this.sentences.push(`${file.name} is the starting list.`);
  }

  useSettings({ name, role, settings }) {
    Object.assign(this.next, role === "prizes" ? loaded(settings) : { matches: settings });
    this.sentences.push(`The ${role === "prizes" ? "rules and prizes" : "matches"} are now those of ${name}.`);
  }

  // A corrected file replaces its own event. Another event replaces a lone one, and joins several.
  place(tables) {
    const held = filesAs("crosstable");
    const others = tables.filter(({ replaces }) => replaces === null);
    for (const file of tables) if (file.replaces !== null) this.replace(held[file.replaces], file);
    if (held.length === 1 && others.length === tables.length) this.beginAnotherEvent(tables);
    else if (others.length) this.add(others);
  }
}

function carryOut(make, label = "change the files") {
  const plan = new Plan();
  make(plan);
  change(label, { ...plan.next, files: withOwnNames(plan.next.files) });
  if (plan.sentences.length) announce(plan.sentences.join(" "), { ways: plan.ways });
}

// crosstab tells each file's role by its content. With `isAdded`, no crosstable gives way.
export async function bring(files, isAdded = false) {
  const before = state;
  const held = isAdded ? [] : filesAs("crosstable");
  const found = await askFor("files", { brought: files, held });
  if (state.files !== before.files) return bring(files, isAdded); // they changed meanwhile
  const sorted = files.map((file, at) => ({ ...file, ...found[at] }));
  const having = (...roles) => sorted.filter(({ role }) => roles.includes(role));
  const tables = having("crosstable");
  const keepBoth = () => {
    change("keep both", before);
    return bring(files, true);
  };
  carryOut((plan) => {
    if (tables.length && isAdded) plan.add(tables);
    else if (tables.length) plan.place(tables);
    for (const file of having("list")) plan.useList(file);
    for (const file of having("prizes", "matches")) plan.useSettings(file);
    const hasGone = (file) => !plan.next.files.includes(file);
    if (held.some(hasGone)) plan.ways.unshift(["Keep both", told(keepBoth)]);
  }, `bring ${named(files)}`);
}

export const useList = (file) => carryOut((plan) => plan.useList(file), `bring ${file.name}`);

export async function loadPrizes(file) {
  const settings = await askFor("prizes/load", { brought: [file], held: [] });
  carryOut((plan) => plan.useSettings({ ...file, role: "prizes", settings }), `load ${file.name}`);
}

export function choose(input) {
  return new Promise((resolve) => {
    input.value = ""; // so that the same file, corrected, can be chosen again
    input.onchange = () => resolve(copies([...input.files]));
    input.click();
  });
}

const fileWith = (id) => state.files.find((file) => file.id === id);

function remove(file) {
  const files = state.files.filter((other) => other !== file);
  const areSeveral = files.filter(({ role }) => role === "crosstable").length > 1;
  const options = areSeveral ? state.options : without(state.options, ["several"]);
  change(`remove ${file.name}`, { files, options });
  announce(`${file.name} is removed.`);
  $("choose").focus({ preventScroll: true });
}

function setRole(file, role) {
  const isDisplaced = (other) => role === "list" && other.role === "list";
  const recast = (other) => (isDisplaced(other) ? { ...other, role: "crosstable" } : other);
  const files = state.files.map((other) => (other === file ? { ...file, role } : recast(other)));
  change(`change the role of ${file.name}`, { files });
}

async function replace(id) {
  const [file] = await choose($("one-file"));
  carryOut((plan) => plan.replace(fileWith(id), file), `replace ${fileWith(id).name}`);
}

function newRow(id) {
  const row = fromTemplate("file");
  row.querySelector("select").onchange = ({ target }) => setRole(fileWith(id), target.value);
  row.querySelector(".replace").onclick = told(() => replace(id));
  row.querySelector(".remove").onclick = () => remove(fileWith(id));
  return row;
}

export function drawFiles() {
  const rows = keepChildren($("held"), state.files.map(({ id }) => id), newRow);
  rows.forEach((row, at) => {
    const { name, role } = state.files[at];
    row.querySelector(".name").textContent = name;
    Object.assign(row.querySelector("select"), { value: role, ariaLabel: `Role of ${name}` });
    row.querySelector(".replace").ariaLabel = `Replace ${name}`;
    row.querySelector(".remove").ariaLabel = `Remove ${name}`;
  });
}
