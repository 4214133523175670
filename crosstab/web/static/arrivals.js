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
  files.length > 2
    ? say("{n} files", { n: files.length })
    : files.map(({ name }) => name).join(say(" and "));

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
      old.name === file.name
        ? say("{name} is read anew.", { name: file.name })
        : say("{name} replaces {old}.", { name: file.name, old: old.name }),
    );
  }

  add(tables) {
    if (filesAs("crosstable").length)
      this.sentences.push(say("Added {names}.", { names: named(tables) }));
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
    this.sentences.push(
      say("{old} gives way to {names}. The rules and prizes stay.", {
        old: old.name,
        names: named(tables),
      }),
    );
    if (!list) return;
    this.sentences.push(say("The starting list {name} is put away.", { name: list.name }));
    this.ways.push([say("Use that list"), () => useList(list)]);
  }

  useList(file) {
    this.next.files = [
      ...this.next.files.filter(({ role }) => role !== "list"),
      { ...file, role: "list" },
    ];
    this.sentences.push(say("{name} is the starting list.", { name: file.name }));
  }

  useSettings({ name, role, settings }) {
    Object.assign(this.next, role === "prizes" ? loaded(settings) : { matches: settings });
    this.sentences.push(
      role === "prizes"
        ? say("The rules and prizes are now those of {name}.", { name })
        : say("The matches are now those of {name}.", { name }),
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

function carryOut(make, label = say("change the files")) {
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
    change(say("keep both"), before);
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
      if (list && tables.length)
        plan.sentences.push(say("The starting list {name} applies.", { name: list.name }));
      if (!held.every(stays)) plan.ways.unshift([say("Keep both"), keepBoth]);
    },
    say("bring {name}", { name: named(files) }),
  );
}

// crosstab tells each file's role by its content. With `isAdded`, no crosstable gives way.
export async function bring(files, isAdded = false) {
  const before = state.files;
  announce(say("Reading {names}…", { names: named(files) }), { canUndo: false });
  const brought = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const found = await askFor("files", { brought, held: isAdded ? [] : filesAs("crosstable") });
  if (state.files !== before) return bring(files, isAdded); // they changed meanwhile
  const known = brought.map((file, at) => ({ ...file, ...found[at] }));
  // A slip, such as a stray paste, must not cost the work in hand.
  const isSlip = (file) => file.refusal && (file.replaces === null || file.isPasted);
  if (!known.every(isSlip)) return takeIn(known, isAdded);
  const ways = [[say("Take it anyway"), () => takeIn(known, isAdded)]];
  announce(say("Not taken. {refusal}", { refusal: known[0].refusal }), {
    ways,
    canUndo: false,
    severity: "error",
  });
}

export const useList = (file) =>
  carryOut((plan) => plan.useList(file), say("bring {name}", { name: file.name }));

export async function loadPrizes(file) {
  const settings = await askFor("prizes/load", { brought: [file], held: [] });
  carryOut(
    (plan) => plan.useSettings({ ...file, role: "prizes", settings }),
    say("load {name}", { name: file.name }),
  );
}

export function replaceFile(old, file) {
  carryOut((plan) => plan.replace(old, file), say("replace {name}", { name: old.name }));
}
