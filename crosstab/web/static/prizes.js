// A card for each prize, and the prize file as a whole.
import { $, fromTemplate, keepChildren } from "./dom.js";
import { circumstances, connect } from "./form.js";
import { announce, announceChange, task } from "./messages.js";
import { askFor, facts } from "./server.js";
import { change, newId, state } from "./state.js";
import { changed, fold, idsOf } from "./values.js";
import { KINDS } from "./widgets.js";

const MOST_UNFOLDED = 2; // with more prizes than this, their cards begin folded
const drawers = new WeakMap(); // by card

let inHand = null; // the id of the prize that is being changed

// Besides its `keys`, a prize lists as `drafted` those of them that the arbiter has not chosen.
const withId = (keys, drafted = []) => ({ id: newId(), keys, drafted });

// The usual prize has a card too, and enters the state when it is first changed.
const placeholder = (keys, at) => ({ id: `usual-${at}`, keys, drafted: ["by"], isUntouched: true });
export const shownPrizes = () =>
  state.prizes.length ? state.prizes : facts.usual.map(placeholder);
const realPrizes = () => state.prizes.filter((prize) => !prize.isUntouched);

const prizeWith = (id) => shownPrizes().find((prize) => prize.id === id);
const prizeName = (id) => KINDS.name.show(prizeWith(id).keys.name ?? say("No name"));

function remove(id) {
  const name = prizeName(id);
  change(say("remove “{name}”", { name }), {
    prizes: state.prizes.filter((prize) => prize.id !== id),
  });
  announceChange(say("The prize “{name}” is removed.", { name }));
  $("add").focus({ preventScroll: true });
}

function raise(id) {
  const prizes = [...state.prizes];
  const at = prizes.indexOf(prizeWith(id));
  prizes.splice(at - 1, 2, prizes[at], prizes[at - 1]);
  change(say("move “{name}”", { name: prizeName(id) }), { prizes });
}

// "Under 1800", from a prize's limits. It is in English, as a prize file has it.
function bandName({ rating_from: low, rating_under: high }) {
  if (![low, high].every((limit) => limit === undefined || Number.isInteger(limit))) return "";
  if (low && high) return `${low} to ${high - 1}`;
  return high ? `Under ${high}` : low && `${low} and over`;
}

function freeName() {
  const name = (count) => say("Prize {name}", { name: count });
  let count = realPrizes().length + 1;
  while (state.prizes.some(({ keys }) => keys.name === name(count))) count += 1;
  return name(count);
}

// A prize with some keys changed, and with what follows from that for the others.
function edited({ id, keys: before, drafted = [] }, changes) {
  const keys = changed(before, changes);
  const following = {};
  const isBandChanged = "rating_from" in changes || "rating_under" in changes;
  if (isBandChanged && drafted.includes("name")) following.name = bandName(keys) || freeName();
  if (drafted.includes("places") && (keys.amounts || keys.labels?.length > keys.places)) {
    following.places = changes.places;
  }
  // Under another name, the usual prize is a new one.
  if ("name" in changes && drafted.includes("by")) following.by = null;
  // Names take the place of a sex that the file does not give.
  if (changes.only && !facts.hasSexes) following.where = changed(keys.where ?? {}, { sex: "" });
  return {
    id,
    keys: changed(keys, following),
    drafted: drafted.filter((key) => !(key in changes)),
  };
}

function newCard(id) {
  const card = fromTemplate("prize");
  const set = (label, changes, visit) => {
    inHand = id;
    const prizes = shownPrizes().map((prize) => (prize.id === id ? edited(prize, changes) : prize));
    change(label, { prizes }, visit);
  };
  drawers.set(card, connect(card, { table: () => prizeWith(id).keys, set }));
  card.querySelector(".remove").onclick = () => remove(id);
  card.querySelector(".raise").onclick = () => raise(id);
  card.open = shownPrizes().length <= MOST_UNFOLDED;
  return card;
}

export function drawPrizes() {
  const prizes = shownPrizes();
  const cards = keepChildren($("prizes"), idsOf(prizes), newCard);
  $("draft").hidden = circumstances().season;
  cards.forEach((card, at) => {
    const [name, { amounts, section, by }] = [prizeName(prizes[at].id), prizes[at].keys];
    card.ariaLabel = say("Prize {name}", { name });
    card.querySelector(".name").textContent = section ? `${name} (${section})` : name;
    card.querySelector(".amounts").textContent = KINDS.amounts.show(amounts);
    card.querySelector(".remove").hidden = !state.prizes.length;
    card.querySelector(".raise").hidden = at === 0;
    // A key may be for one measure alone.
    drawers.get(card)({ ...circumstances(), [fold(by)]: true });
  });
}

// Whether a name that crosstab wrote is that of a card. One of several is "Name (U12)".
function isNamed(written, typed) {
  const name = String(typed).replace(/\s+/g, " ");
  return written === name || written.startsWith(`${name} (`);
}

// The cards that a message may mean, the likeliest first. A prize without a name goes by its number.
export function cardsOf({ name, section }) {
  const isMeant = ({ keys }, at) =>
    isNamed(name, keys.name ?? at + 1) && (!section || fold(section) === fold(keys.section));
  const ids = idsOf(shownPrizes().filter(isMeant));
  const cards = [...$("prizes").children].filter((card) => ids.includes(card.dataset.id));
  return cards.sort((one, other) => (other.dataset.id === inHand) - (one.dataset.id === inHand));
}

// `onTurn` is called when the arbiter turns to a prize.
export function setUpPrizes(onTurn) {
  $("add").onclick = addPrize;
  $("draft").onclick = task(addUsualPrizes);
  $("settings").addEventListener("focusin", ({ target }) => {
    inHand = target.closest("#prizes > .card")?.dataset.id;
    if (inHand) onTurn();
  });
}

// Where a report shows the prize that is being changed: perhaps once in each section.
export function placesInReport(report) {
  const keys = prizeWith(inHand)?.keys;
  const isMeant = ({ name, section } = {}) =>
    name && isNamed(name, keys.name) && fold(section ?? "") === fold(keys.section ?? "");
  return [...report.querySelectorAll(".prize")].filter(
    (_, at) => keys && isMeant(facts.listed[at]),
  );
}

// A `by` of null asks what it goes by: no default suits both main prizes and special ones.
function addPrize() {
  const added = withId({ name: freeName(), by: null }, ["name"]);
  change(say("add a prize"), { prizes: [...realPrizes(), added] });
  const card = $("prizes").lastElementChild;
  card.open = true;
  card.querySelector("input").focus();
  card.querySelector("input").select();
  card.scrollIntoView({ block: "nearest" });
}

async function addUsualPrizes() {
  const { prize } = await askFor("prizes/draft");
  const label = (keys) => `${keys.name}|${keys.section ?? ""}`;
  const offered = new Set(realPrizes().map(({ keys }) => label(keys)));
  const added = prize
    .filter((keys) => !offered.has(label(keys)))
    .map((keys) => withId(keys, keys.name === bandName(keys) ? ["name", "places"] : ["places"]));
  if (added.length) change(say("add the usual prizes"), { prizes: [...realPrizes(), ...added] });
  else announce(say("The usual prizes are all there."));
}

// The changes that a loaded prize file makes. The event's title and the report's language outlast
// a file without them.
export function fromPrizeFile({ prize = [], ...regulations }, title) {
  const lasting = changed({}, { title, lang: state.regulations.lang });
  return { regulations: { ...lasting, ...regulations }, prizes: prize.map((keys) => withId(keys)) };
}
