// What becomes of newly brought files: they go into the event in hand or begin a new one, and
// where crosstab cannot tell which, the arbiter is asked.
import { nameOf, named, openEvent, otherEvents, takeOverPrizes } from "./events.js";
import { kept } from "./keeping.js";
import { announce, task } from "./messages.js";
import { fromPrizeFile } from "./prizes.js";
import { askFor } from "./server.js";
import { EMPTY, change, filesAs, isBlank, newId, state, undo } from "./state.js";
import { changed, without } from "./values.js";

const NAMES_KEPT = 12; // of a file's players, by which its event is found again
const EVENTS_TRIED = 3;

const having = (files, ...roles) => files.filter(({ role }) => roles.includes(role));

// A brought file as the state keeps it: without crosstab's verdicts, and with a few of its players.
function held({ players = [], belongs, replaces, refusal, isRound, ...file }) {
  const every = Math.ceil(players.length / NAMES_KEPT);
  return { ...file, players: players.filter((_, at) => at % every === 0) };
}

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
  sentences = [];
  ways = [];
  leftBehind = null; // changes to the event in hand, as a new one begins

  constructor(files, event = state) {
    Object.assign(this, { files, next: { ...event } });
  }

  // An offer to take this back, and do something else.
  instead(label, action) {
    this.ways.push([label, () => (undo(), action())]);
    return this;
  }

  replace(olds, file) {
    const [old, name] = [named(olds), file.name];
    const { worded, ...before } = olds[0].reading ?? {};
    const newer = held({ ...file, reading: changed(file.reading, { worded }) });
    const replaced = (one) => (one === olds[0] ? newer : olds.includes(one) ? [] : one);
    this.next.files = this.next.files.flatMap(replaced);
    if (having(this.next.files, "crosstable").length === 1)
      this.next.options = without(this.next.options, ["several"]);
    this.sentences.push(
      old === name
        ? say("{name} is read anew.", { name })
        : say("{name} replaces {old}.", { name, old }),
    );
    if (Object.keys(before).some((key) => !file.reading[key]))
      this.sentences.push(say("What was set for reading the earlier file no longer applies."));
  }

  add(tables) {
    const before = having(this.next.files, "crosstable").length;
    const areRounds = tables.every(({ isRound }) => isRound);
    if (before) this.sentences.push(say("Added {names}.", { names: named(tables) }));
    if (before === 1 && !areRounds)
      this.next.regulations = without(this.next.regulations, ["title"]);
    // Only its rounds are made one with an event.
    if (before && (areRounds || this.next.options.several === "one-event"))
      this.next.options = changed(this.next.options, { several: areRounds ? "one-event" : "" });
    this.next.files = [...this.next.files, ...tables.map(held)];
  }

  useList(file) {
    this.next.files = [...having(this.next.files, "crosstable"), held({ ...file, role: "list" })];
    this.sentences.push(say("{name} is the starting list.", { name: file.name }));
    return this;
  }

  useSettings({ name, role, settings }) {
    const title = settings.title ?? this.next.regulations.title;
    Object.assign(this.next, role === "prizes" ? fromPrizeFile(settings) : { matches: settings });
    this.next.regulations = changed(this.next.regulations, { title });
    this.sentences.push(
      role === "prizes"
        ? say("The rules and prizes are now those of {name}.", { name })
        : say("The matches are now those of {name}.", { name }),
    );
    return this;
  }

  // Each crosstable is added, or takes the place of those that `replaced` gives for it.
  place(replaced = () => []) {
    const added = [];
    for (const file of having(this.files, "crosstable")) {
      const olds = replaced(file).filter((old) => this.next.files.includes(old));
      if (olds.length) this.replace(olds, file);
      else added.push(file);
    }
    if (added.length) this.add(added);
    const lists = having(this.files, "list");
    const isAlone = !having(this.files, "crosstable").length;
    const list = lists.find(({ belongs }) => belongs === "yes") ?? (isAlone && lists[0]);
    if (list) this.useList(list);
    for (const other of lists.filter((one) => one !== list)) {
      const { name } = other;
      this.sentences.push(say("{name} is not used as the starting list.", { name }));
      this.ways.push([say("Use {name}", { name }), () => useList(other)]);
    }
    for (const file of having(this.files, "prizes", "matches")) this.useSettings(file);
    return this;
  }

  carryOut() {
    const label = say("bring {name}", { name: named(this.files) });
    // With the same last argument, two changes are one step.
    if (this.leftBehind) change(label, this.leftBehind, this);
    change(label, { ...this.next, files: withOwnNames(this.next.files) }, this.leftBehind && this);
    if (this.sentences.length + this.ways.length)
      announce(this.sentences.join(" "), { ways: this.ways });
  }
}

// An arrival is what `identify` gives. These three make its plan: to update the event in hand, to
// be added to it, or to begin another.
const itsOwn = ({ replaces }) => replaces.map((at) => filesAs("crosstable")[at]);
const updating = ({ files }) => new Plan(files).place(itsOwn);
const adding = ({ files }) => new Plan(files.map(afresh)).place();

// Answers and corrections are not passed on to a file of another event.
const afresh = (file) => ({
  ...file,
  reading: without(file.reading ?? {}, ["answers", "corrections"]),
});

// A new event. `fate` is that of the old one's starting list, and `home` is another event, to which
// the files seem to belong.
function beginning({ files, list: fate, home }) {
  const isFirst = isBlank();
  const plan = new Plan(files.map(afresh), { ...EMPTY, id: isFirst ? state.id : newId() });
  const [list] = having(files, "list").length ? [] : filesAs("list");
  if (!isFirst) {
    const said = { names: named(files), old: nameOf(state) };
    plan.sentences.push(say("A new event begins with {names}. “{old}” is kept.", said));
  }
  plan.place();
  if (list && ["takes", "shares"].includes(fate)) plan.useList(list);
  if (list && fate === "takes") plan.leftBehind = { files: filesAs("crosstable") };
  const giver = [state, ...otherEvents()].find(({ prizes }) => prizes.length);
  if (home) {
    const moveOver = task(() => openEvent(home.id).then(() => bring(files)));
    plan.sentences.push(say("It seems to belong to “{name}”.", { name: nameOf(home) }));
    return plan.instead(say("Put it there"), moveOver);
  }
  if (giver && !plan.next.prizes.length) {
    const label = say("Take over the prizes of “{name}”", { name: nameOf(giver) });
    plan.ways.push([label, () => takeOverPrizes(giver)]);
  }
  if (list && fate === "may") plan.ways.push([say("Use {name}", list), () => useList(list)]);
  return plan;
}

async function identify(brought, event) {
  const { files, ...rest } = await askFor("files", {
    brought,
    held: event.files,
    options: event.options,
  });
  return { ...rest, files: brought.map((file, at) => ({ ...file, ...files[at] })) };
}

// The files that settle where all that came together go.
function leading({ files }) {
  const tables = having(files, "crosstable");
  return tables.length ? tables : having(files, "list");
}

const belongs = (arrival, word) => leading(arrival).some((file) => file.belongs === word);

// Another event that these files would update, or whose starting list or crosstable they are.
async function homeOf(arrival) {
  const names = new Set(leading(arrival).flatMap(({ players }) => players));
  const isLikely = ({ files, options }) =>
    (having(files, "crosstable").length < 2 || options.several === "one-event") &&
    files.some(({ players }) => players?.some((name) => names.has(name)) ?? true);
  for (const { id } of otherEvents().filter(isLikely).slice(0, EVENTS_TRIED)) {
    const event = await kept(id);
    const isOnlyLists = event && !having([...event.files, ...arrival.files], "crosstable").length;
    if (event && !isOnlyLists && belongs(await identify(arrival.files, event), "yes")) return event;
  }
}

function askArbiter(text, choices, severity = "warning") {
  const ways = choices.map(([label, plan]) => [label, () => plan().carryOut()]);
  announce(text, { ways, canUndo: false, severity });
}

function askWhere(arrival) {
  const files = leading(arrival);
  const said = { names: named(files), event: nameOf(state) };
  const tables = filesAs("crosstable");
  const choices = [];
  if (files[0].role === "list" || !tables.length) {
    choices.push([say("They go together"), () => adding(arrival)]);
  } else {
    const replaced = arrival.isReadable ? itsOwn : () => tables;
    const olds = [...new Set(files.flatMap(replaced))];
    const replacing = () => new Plan(arrival.files).place(replaced);
    if (olds.length) choices.push([say("Replace {name}", { name: named(olds) }), replacing]);
    const areRounds = files.every(({ isRound }) => isRound);
    const label = areRounds ? say("It is another round") : say("Add it, for a season");
    choices.push([label, () => adding(arrival)]);
  }
  choices.push([say("It is a new event"), () => beginning(arrival)]);
  askArbiter(say("Does {names} belong to “{event}”?", said), choices);
}

// A crosstable that cannot be read, such as a stray paste, must not cost the work in hand.
function turnAway(arrival) {
  const [file] = leading(arrival);
  const choices = [
    [say("Open it by itself"), () => beginning(arrival)],
    [say("Add it, for a season"), () => adding(arrival)],
  ];
  askArbiter(say("Not taken. {refusal}", file), choices, "error");
}

// The arbiter may have asked to have the files added, or to have one file replaced.
function decide(arrival, { isAdded, replaced }) {
  const files = leading(arrival);
  const tables = filesAs("crosstable");
  const isUpdate = files.some(({ replaces }) => replaces?.length);
  const isElsewhere = !belongs(arrival, "yes") && !belongs(arrival, "perhaps");
  const replace = () => new Plan(arrival.files).place(() => [replaced]).carryOut();
  const add = () => adding(arrival).carryOut();
  const begin = () => beginning(arrival).carryOut();
  if (!files.length) return updating(arrival).carryOut();
  if (isBlank()) return begin();
  if (arrival.isReadable && files.every(({ refusal }) => refusal) && !belongs(arrival, "yes"))
    return turnAway(arrival);
  if (replaced && (tables.length > 1 || !isElsewhere)) return replace();
  if (isAdded && tables.length && files[0].role === "crosstable") {
    const wouldBreakUp = state.options.several === "one-event" && !files[0].isRound;
    return isUpdate || wouldBreakUp ? askWhere(arrival) : add();
  }
  if (belongs(arrival, "yes")) {
    const plan = updating(arrival);
    return (isUpdate ? plan.instead(say("It is a new event"), begin) : plan).carryOut();
  }
  if (!isElsewhere) return askWhere(arrival);
  const plan = beginning(arrival);
  if (replaced) plan.instead(say("Replace {name}", replaced), replace);
  else if (!arrival.home)
    plan.instead(say("Add it to “{name}” instead", { name: nameOf(state) }), add);
  plan.carryOut();
}

// crosstab tells by each file's content what it is, and whether it belongs here.
export async function bring(files, meant = {}) {
  const before = state;
  announce(say("Reading {names}…", { names: named(files) }), { canUndo: false });
  const brought = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  // A file is compared with the one that it is to replace, and with no other.
  const own = meant.replaced ? [meant.replaced, ...filesAs("list")] : state.files;
  const arrival = await identify(brought, { ...state, files: own });
  if (isBlank() || !belongs(arrival, "yes")) arrival.home = await homeOf(arrival);
  if (state.id !== before.id || state.files !== before.files) return bring(files);
  decide(arrival, meant);
}

export const useList = (file) => new Plan([file]).useList(file).carryOut();

export async function loadPrizes(file) {
  const settings = await askFor("prizes/load", { brought: [file], held: [] });
  new Plan([file]).useSettings({ ...file, role: "prizes", settings }).carryOut();
}
