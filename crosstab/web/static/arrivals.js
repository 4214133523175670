// What becomes of newly brought files, and how that is told.
import { announce } from "./notices.js";
import { loaded } from "./prizes.js";
import { askFor } from "./server.js";
import { change, filesAs, state } from "./state.js";
import { without } from "./values.js";

// What was said of one event must not be applied to the next.
const OF_ONE_EVENT = [
  "section",
  "rating_column",
  "columns",
  "marks",
  "notation",
  "encoding",
  "several",
];

const named = (files) =>
  files.length > 2 ? `${files.length} files` : files.map(({ name }) => name).join(" and ");

// Messages name a file, so no two may be called the same.
function withOwnNames(files) {
  const taken = new Set();
  return files.map((file) => {
    let name = file.name;
    for (let count = 2; taken.has(name); count += 1)
      name = file.name.replace(/(\.\w+)?$/, ` (${count})$1`);
    taken.add(name);
    return name === file.name ? file : { ...file, name };
  });
}

// What bringing some files will do: the next state, the sentences that tell it, second thoughts.
class Plan {
  next = { ...state };
  sentences = [];
  ways = [];

  replace(old, file) {
    this.next.files = this.next.files.map((one) =>
      one.id === old.id ? { ...file, role: old.role } : one,
    );
    this.sentences.push(
      old.name === file.name ? `${file.name} is read anew.` : `${file.name} replaces ${old.name}.`,
    );
  }

  add(tables) {
    if (filesAs("crosstable").length) this.sentences.push(`Added ${named(tables)}.`);
    if (filesAs("crosstable").length === 1)
      this.next.regulations = without(this.next.regulations, ["title"]);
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
    this.ways.push(["Use that list", () => useList(list)]);
  }

  useList(file) {
    this.next.files = [
      ...this.next.files.filter(({ role }) => role !== "list"),
      { ...file, role: "list" },
    ];
    this.sentences.push(`${file.name} is the starting list.`);
  }

  useSettings({ name, role, settings }) {
    Object.assign(this.next, role === "prizes" ? loaded(settings) : { matches: settings });
    this.sentences.push(
      `The ${role === "prizes" ? "rules and prizes" : "matches"} are now those of ${name}.`,
    );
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

function takeIn(files, isAdded) {
  const [before, held] = [state, filesAs("crosstable")];
  const having = (...roles) => files.filter(({ role }) => roles.includes(role));
  const tables = having("crosstable");
  const keepBoth = () => {
    change("keep both", before);
    takeIn(files, true);
  };
  carryOut(
    (plan) => {
      if (tables.length && isAdded) plan.add(tables);
      else if (tables.length) plan.place(tables);
      for (const file of having("list")) plan.useList(file);
      for (const file of having("prizes", "matches")) plan.useSettings(file);
      const stays = (file) => plan.next.files.includes(file);
      const list = filesAs("list").find(stays);
      if (list && tables.length) plan.sentences.push(`The starting list ${list.name} applies.`);
      if (!held.every(stays)) plan.ways.unshift(["Keep both", keepBoth]);
    },
    `bring ${named(files)}`,
  );
}

// crosstab tells each file's role by its content. With `isAdded`, no crosstable gives way.
export async function bring(files, isAdded = false) {
  const before = state.files;
  announce(`Reading ${named(files)}…`, { canUndo: false });
  const brought = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const found = await askFor("files", { brought, held: isAdded ? [] : filesAs("crosstable") });
  if (state.files !== before) return bring(files, isAdded); // they changed meanwhile
  const known = brought.map((file, at) => ({ ...file, ...found[at] }));
  // A slip, such as a stray paste, must not cost the work in hand.
  const isSlip = (file) => file.refusal && (file.replaces === null || file.isPasted);
  if (!known.every(isSlip)) return takeIn(known, isAdded);
  const ways = [["Take it anyway", () => takeIn(known, isAdded)]];
  announce(`Not taken. ${known[0].refusal}`, { ways, canUndo: false, severity: "error" });
}

export const useList = (file) => carryOut((plan) => plan.useList(file), `bring ${file.name}`);

export async function loadPrizes(file) {
  const settings = await askFor("prizes/load", { brought: [file], held: [] });
  carryOut((plan) => plan.useSettings({ ...file, role: "prizes", settings }), `load ${file.name}`);
}

export function replaceFile(old, file) {
  carryOut((plan) => plan.replace(old, file), `replace ${old.name}`);
}
