// A card for each prize, and the prize file as a whole.
import { $, fromTemplate, keepChildren } from "./dom.js";
import { facts } from "./facts.js";
import { connect } from "./fields.js";
import { circumstances } from "./form.js";
import { KINDS } from "./kinds.js";
import { announce } from "./notices.js";
import { askFor } from "./server.js";
import { change, newId, state } from "./state.js";
import { changed, fold } from "./values.js";

const MOST_UNFOLDED = 2; // with more prizes than this, their cards begin folded
const drawers = new WeakMap(); // by card

const withId = (keys) => ({ id: newId(), keys });

// The usual prize has a card too, and enters the state when it is first changed.
export const shownPrizes = () =>
  state.prizes.length ? state.prizes : facts.usual.map((keys, at) => ({ id: `usual-${at}`, keys }));

const prizeWith = (id) => shownPrizes().find((prize) => prize.id === id);
const nameOf = (id) => prizeWith(id).keys.name ?? "";

function remove(id) {
  const name = nameOf(id);
  change(say("remove “{name}”", { name }), {
    prizes: state.prizes.filter((prize) => prize.id !== id),
  });
  announce(say("The prize “{name}” is removed.", { name }));
  $("add").focus({ preventScroll: true });
}

function raise(id) {
  const prizes = [...state.prizes];
  const at = prizes.indexOf(prizeWith(id));
  prizes.splice(at - 1, 2, prizes[at], prizes[at - 1]);
  change(say("move “{name}”", { name: nameOf(id) }), { prizes });
}

// "€500" names the currency too.
function withCurrencyOf(typed) {
  const [symbol] = typed.match(/\p{Sc}/u) ?? [];
  return symbol ? { ...state.regulations, currency: symbol } : state.regulations;
}

function newCard(id) {
  const card = fromTemplate("prize");
  const set = (label, changes, typedIn) => {
    const edited = (prize) =>
      prize.id === id ? { id, keys: changed(prize.keys, changes) } : prize;
    const regulations = "amounts" in changes ? withCurrencyOf(typedIn.value) : state.regulations;
    change(label, { prizes: shownPrizes().map(edited), regulations }, typedIn);
  };
  drawers.set(card, connect(card, { table: () => prizeWith(id).keys, set }));
  card.querySelector(".remove").onclick = () => remove(id);
  card.querySelector(".raise").onclick = () => raise(id);
  card.open = shownPrizes().length <= MOST_UNFOLDED;
  return card;
}

export function drawPrizes() {
  const prizes = shownPrizes();
  const cards = keepChildren(
    $("prizes"),
    prizes.map(({ id }) => id),
    newCard,
  );
  $("draft").hidden = circumstances().season;
  cards.forEach((card, at) => {
    const { name = say("No name"), amounts, section, by } = prizes[at].keys;
    card.ariaLabel = say("Prize {name}", { name });
    card.querySelector(".name").textContent = section ? `${name} (${section})` : name;
    card.querySelector(".amounts").textContent = KINDS.amounts.show(amounts);
    card.querySelector(".remove").hidden = !state.prizes.length;
    card.querySelector(".raise").hidden = at === 0;
    // A key may be for one measure alone.
    drawers.get(card)({ ...circumstances(), [fold(by)]: true });
  });
}

// crosstab writes "Name (U12)" for one of several, and "Name (provisional)".
export function isNamed(written, typed) {
  const name = typed.replace(/\s+/g, " ");
  return written === name || written.startsWith(`${name} (`);
}

// A message names a prize, or gives the number of one without a name.
export function cardsOf(prize) {
  const isMeant = ({ keys }, at) => isNamed(prize, String(keys.name ?? at + 1));
  const prizes = shownPrizes();
  return [...$("prizes").children].filter((card, at) => isMeant(prizes[at], at));
}

// The name of the prize that is being changed, if one is.
export function prizeInHand() {
  const card = document.activeElement.closest("#prizes > .card");
  return card && String(nameOf(card.dataset.id));
}

export function addPrize() {
  const prizes = shownPrizes();
  let count = prizes.length + 1;
  while (prizes.some(({ keys }) => keys.name === say("Prize {name}", { name: count }))) count += 1;
  change(say("add a prize"), {
    prizes: [...prizes, withId({ name: say("Prize {name}", { name: count }) })],
  });
  const card = $("prizes").lastElementChild;
  card.open = true;
  card.querySelector("input").select();
  card.scrollIntoView({ block: "nearest" });
}

export async function addUsualPrizes() {
  const { prize } = await askFor("prizes/draft");
  const label = (keys) => `${keys.name}|${keys.section ?? ""}`;
  const offered = new Set(state.prizes.map(({ keys }) => label(keys)));
  const added = prize.filter((keys) => !offered.has(label(keys))).map(withId);
  if (added.length) change(say("add the usual prizes"), { prizes: [...state.prizes, ...added] });
  else announce(say("The usual prizes are all there."), { canUndo: false });
}

// The changes that a loaded prize file makes. A typed name and language outlast a file without them.
export function loaded({ prize = [], ...regulations }) {
  const { title, lang } = state.regulations;
  const lasting = changed({}, { title, lang });
  return { regulations: { ...lasting, ...regulations }, prizes: prize.map(withId) };
}
