// Where newly brought files go: into the event in hand, or into a new one. arrivals.py gives a
// verdict on each file, `decide` chooses what to do or asks the arbiter, and a `Plan` does it.
import { nameOf, named, openEvent, otherEvents, takeOverPrizes } from "./events.js";
import { kept } from "./keeping.js";
import { announce, announceChange, task } from "./messages.js";
import { fromPrizeFile } from "./prizes.js";
import { askFor } from "./server.js";
import { EMPTY, change, crosstables, isBlank, lists, newId, state, undo } from "./state.js";
import { changed, without } from "./values.js";

const NAMES_KEPT = 12; // of a file's players, by which its event is found again
const EVENTS_TRIED = 3;

// `meant` is what the arbiter pressed, if anything: "Add files" gives `isAdded`, and a file's
// "Replace" gives that file as `replaced`.
export async function bring(files, meant = {}) {
  const before = state;
  announce(say("Reading {names}…", { names: named(files) }));
  const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  // A file is compared with the one that it is to replace, and with no other.
  const compared = meant.replaced ? [meant.replaced, ...lists()] : state.files;
  const arrival = await identify(sorted, { ...state, files: compared });
  if (isBlank() || arrival.belongs !== "yes") arrival.home = await homeOf(arrival);
  if (state.id !== before.id || state.files !== before.files) return bring(files);
  decide(arrival, meant);
}

export function useList(file) {
  const plan = new Plan([file]);
  plan.useList(file);
  plan.carryOut();
}

export async function loadPrizes(file) {
  const settings = await askFor("prizes/load", { brought: [file], held: [] });
  takeIn([{ ...file, role: "prizes", settings }]);
}

// An arrival is the files that came together, compared with one event. It is `Arrival` of
// arrivals.py, with each verdict joined to its file. The crosstables among them are `deciding`,
// or without any the starting lists: where those go, all go.
async function identify(brought, event) {
  const asked = { brought, held: event.files, options: event.options };
  const { files: verdicts, isReadable, listFate } = await askFor("files", asked);
  const files = verdicts.map((verdict, at) => ({
    ...brought[at],
    ...verdict,
    replaces: verdict.replaces.map((place) => crosstables(event)[place]),
  }));
  const deciding = crosstables({ files }).length ? crosstables({ files }) : lists({ files });
  const isSaid = (word) => deciding.some((file) => file.belongs === word);
  const belongs = ["yes", "perhaps"].find(isSaid) ?? "no";
  return { brought, files, deciding, belongs, isReadable, listFate };
}

// Another event in this browser that the files surely belong to, if there is one.
async function homeOf(arrival) {
  const names = new Set(arrival.deciding.flatMap(({ players }) => players));
  const mayHaveThem = ({ players }) => !players || players.some((name) => names.has(name));
  const isOneEvent = (event) =>
    crosstables(event).length < 2 || event.options.several === "one-event";
  const likely = otherEvents().filter((one) => isOneEvent(one) && one.files.some(mayHaveThem));
  for (const { id } of likely.slice(0, EVENTS_TRIED)) {
    const event = await kept(id);
    if (!event || !(crosstables(event).length || crosstables(arrival).length)) continue;
    if ((await identify(arrival.brought, event)).belongs === "yes") return event;
  }
}

// The first case that holds decides. Where that may be wrong, the notice offers the other choice.
function decide(arrival, { isAdded, replaced }) {
  const { files, deciding, belongs } = arrival;
  if (!deciding.length) return takeIn(files); // only prizes or matches
  if (isBlank()) return begin(arrival);

  const areUnreadable = deciding.every(({ refusal }) => refusal);
  if (areUnreadable && arrival.isReadable && belongs !== "yes") return turnAway(arrival);

  if (replaced) {
    const replace = () => takeIn(replacing(files, [replaced]));
    if (belongs !== "no" || crosstables().length > 1) return replace();
    return begin(arrival, instead(say("Replace {name}", replaced), replace));
  }

  const isUpdate = deciding.some(({ replaces }) => replaces.length);
  if (isAdded && crosstables().length && crosstables(arrival).length) {
    const wouldBreakUp = state.options.several === "one-event" && !deciding[0].isRound;
    return isUpdate || wouldBreakUp ? askWhere(arrival) : add(arrival);
  }

  if (belongs === "perhaps") return askWhere(arrival);
  if (belongs === "yes") {
    const asNew = instead(say("It is a new event"), () => begin(arrival));
    return takeIn(files, isUpdate && asNew);
  }
  const label = say("Add it to “{name}” instead", { name: nameOf(state) });
  begin(arrival, !arrival.home && instead(label, () => add(arrival)));
}

// An offer to take back what has just been done, and to do something else.
function instead(label, action) {
  const secondThought = () => {
    undo();
    action();
  };
  return [label, secondThought];
}

function askWhere(arrival) {
  const { deciding, isReadable } = arrival;
  const offers = [];
  if (crosstables().length && crosstables(arrival).length) {
    // What cannot be read cannot be compared, so any file may be its mended version.
    const files = isReadable ? arrival.files : replacing(arrival.files, crosstables());
    const olds = [...new Set(files.flatMap(({ replaces }) => replaces))];
    if (olds.length)
      offers.push([say("Replace {name}", { name: named(olds) }), () => takeIn(files)]);
    const areRounds = deciding.every(({ isRound }) => isRound);
    const label = areRounds ? say("It is another round") : say("Add it, for a season");
    offers.push([label, () => add(arrival)]);
  } else {
    offers.push([say("They go together"), () => add(arrival)]);
  }
  offers.push([say("It is a new event"), () => begin(arrival)]);
  const said = { names: named(deciding), event: nameOf(state) };
  announce(say("Does {names} belong to “{event}”?", said), offers, "warning");
}

// A crosstable that cannot be read, such as a stray paste, must not cost the work in hand.
function turnAway(arrival) {
  const offers = [
    [say("Open it by itself"), () => begin(arrival)],
    [say("Add it, for a season"), () => add(arrival)],
  ];
  announce(say("Not taken. {refusal}", arrival.deciding[0]), offers, "error");
}

// Puts files into the event in hand, each in place of those that it `replaces`.
function takeIn(files, offer) {
  const plan = new Plan(files);
  plan.placeAll();
  plan.carryOut(offer);
}

// Puts an arrival's files beside those in hand.
const add = ({ files }) => takeIn(unrelated(files));

// Begins a new event with an arrival's files. The one in hand stays among the recent ones.
function begin({ brought, files, listFate, home }, offer) {
  const plan = new Plan(unrelated(files), { ...EMPTY, id: isBlank() ? state.id : newId() });
  if (!isBlank()) {
    const said = { names: named(files), old: nameOf(state) };
    plan.sentences.push(say("A new event begins with {names}. “{old}” is kept.", said));
  }
  plan.placeAll();

  const list = lists({ files }).length ? null : lists()[0];
  if (list && ["moves", "shared"].includes(listFate)) plan.useList(list);
  if (list && listFate === "moves") plan.leftBehind = { files: crosstables() };

  if (home) {
    const moveOver = task(() => openEvent(home.id).then(() => bring(brought)));
    plan.sentences.push(say("It seems to belong to “{name}”.", { name: nameOf(home) }));
    plan.offers.push(instead(say("Put it there"), moveOver));
  } else {
    const giver = [state, ...otherEvents()].find(({ prizes }) => prizes.length);
    if (giver && !plan.event.prizes.length) {
      const label = say("Take over the prizes of “{name}”", { name: nameOf(giver) });
      plan.offers.push([label, () => takeOverPrizes(giver)]);
    }
    if (list && listFate === "offered") plan.offerList(list);
  }
  plan.carryOut(offer);
}

const replacing = (files, olds) => files.map((file) => ({ ...file, replaces: olds }));

// The files as no newer versions: they replace none, and inherit no answers or corrections.
const unrelated = (files) =>
  replacing(files, []).map((file) => ({
    ...file,
    reading: without(file.reading, ["answers", "corrections"]),
  }));

// An event as some files will make it, and the notice that will say so. It is one step to undo.
class Plan {
  sentences = [];
  offers = [];
  leftBehind = null; // the changes to the event in hand, where another begins

  constructor(files, event = state) {
    this.files = files;
    this.event = { ...event };
  }

  // Gives each file its place, by its role.
  placeAll() {
    const added = [];
    for (const file of crosstables(this)) {
      const olds = file.replaces.filter((old) => this.event.files.includes(old));
      if (olds.length) this.replace(olds, file);
      else added.push(file);
    }
    if (added.length) this.add(added);

    // Beside a crosstable, a list is used only if it names its players.
    let list = lists(this).find(({ belongs }) => belongs === "yes");
    if (!crosstables(this).length) list ??= lists(this)[0];
    if (list) this.useList(list);
    for (const other of lists(this).filter((one) => one !== list)) {
      this.sentences.push(say("{name} is not used as the starting list.", other));
      this.offerList(other);
    }

    for (const file of this.files) {
      if (file.role === "prizes") this.usePrizes(file);
      if (file.role === "matches") this.useMatches(file);
    }
  }

  replace(olds, file) {
    const { event } = this;
    const [first, ...others] = olds;
    const { worded, ...wasSet } = first.reading ?? {};
    const newer = toBeKept({ ...file, reading: changed(file.reading, { worded }) });
    event.files = event.files
      .filter((one) => !others.includes(one))
      .map((one) => (one === first ? newer : one));
    if (crosstables(event).length === 1) event.options = without(event.options, ["several"]);
    const said = { name: file.name, old: named(olds) };
    this.sentences.push(
      said.name === said.old
        ? say("{name} is read anew.", said)
        : say("{name} replaces {old}.", said),
    );
    if (Object.keys(wasSet).some((key) => !file.reading[key]))
      this.sentences.push(say("What was set for reading the earlier file no longer applies."));
  }

  add(files) {
    const { event } = this;
    const before = crosstables(event).length;
    event.files = [...event.files, ...files.map(toBeKept)];
    if (!before) return;
    this.sentences.push(say("Added {names}.", { names: named(files) }));
    if (files.every(({ isRound }) => isRound)) {
      event.options = { ...event.options, several: "one-event" };
      return;
    }
    // What was one event is now several, and its name is not theirs.
    if (event.options.several === "one-event") event.options = without(event.options, ["several"]);
    if (before === 1) event.regulations = without(event.regulations, ["title"]);
  }

  useList(file) {
    this.event.files = [...crosstables(this.event), toBeKept({ ...file, role: "list" })];
    this.sentences.push(say("{name} is the starting list.", file));
  }

  offerList(file) {
    this.offers.push([say("Use {name}", file), () => useList(file)]);
  }

  usePrizes({ name, settings }) {
    Object.assign(this.event, fromPrizeFile(settings, this.event.regulations.title));
    this.sentences.push(say("The rules and prizes are now those of {name}.", { name }));
  }

  useMatches({ name, settings }) {
    this.event.matches = settings;
    this.sentences.push(say("The matches are now those of {name}.", { name }));
  }

  carryOut(lastOffer) {
    const label = say("bring {name}", { name: named(this.files) });
    const visit = this.leftBehind && this; // which makes the two changes one step
    if (this.leftBehind) change(label, this.leftBehind, visit);
    change(label, { ...this.event, files: withOwnNames(this.event.files) }, visit);
    if (lastOffer) this.offers.push(lastOffer);
    if (this.sentences.length || this.offers.length)
      announceChange(this.sentences.join(" "), this.offers);
  }
}

// A brought file as the state has it: without the verdict, and with only a few of its players.
function toBeKept({ players = [], ...file }) {
  const every = Math.ceil(players.length / NAMES_KEPT);
  return {
    ...without(file, ["belongs", "replaces", "refusal", "isRound", "settings"]),
    players: players.filter((_, at) => at % every === 0),
  };
}

// Messages name a file, so no two may be called the same: the second is "open (2).csv".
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
