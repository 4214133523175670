// The events in this browser: each one's address and name, and the list of recent ones.
import { $, fromTemplate, offer } from "./dom.js";
import { keep, kept, moveEarlierWork, recent, startKeeping } from "./keeping.js";
import { announce, announceChange, clearNotice, task } from "./messages.js";
import {
  EMPTY,
  change,
  crosstables,
  isBlank,
  newId,
  restore,
  state,
  whenChanged,
} from "./state.js";
import { changed, idsOf, without } from "./values.js";

let records = []; // as `recent` last gave them
let shown = EMPTY; // the state before the last change

// "a.csv and b.csv", or "3 files".
export const named = (files) =>
  files.length > 2
    ? say("{n} files", { n: files.length })
    : files.map(({ name }) => name).join(say(" and "));

// What an event is called: as the arbiter typed it, or after its files.
export function nameOf({ files, regulations }) {
  const tables = crosstables({ files });
  if (regulations.title) return String(regulations.title);
  if (tables.length > 2)
    return say("{name} and {n} more files", { name: tables[0].name, n: tables.length - 1 });
  if (tables.length === 1) return tables[0].event ?? tables[0].name;
  return named(tables.length ? tables : files) || say("Prizes without a crosstable");
}

// The kept events other than the one in hand, the last changed first. Their files have no bytes.
export const otherEvents = () =>
  records.map(({ event }) => event).filter(({ id }) => id !== state.id);

export function takeOverPrizes(event) {
  const name = nameOf(event);
  change(say("take over the prizes"), {
    prizes: event.prizes,
    regulations: changed(event.regulations, { title: state.regulations.title }),
    options: { ...without(event.options, ["several"]), ...state.options },
  });
  announceChange(say("The rules and prizes are now those of {name}.", { name }));
}

async function remove(ids, sentence) {
  const events = (await Promise.all(ids.map(kept))).filter(Boolean);
  await Promise.all(ids.map((id) => keep({ ...EMPTY, id })));
  const bringBack = async () => {
    await Promise.all(events.toReversed().map(keep));
    clearNotice();
  };
  announce(sentence, [[say("Undo"), task(bringBack)]]);
  $("notice").querySelector("button").focus();
}

function row({ event, changed: time }) {
  const [made, name] = [fromTemplate("event"), nameOf(event)];
  const when = { dateStyle: "medium", timeStyle: "short" };
  const about = [named(event.files), time.toLocaleString(document.documentElement.lang, when)];
  Object.assign(made.querySelector("a"), { href: `#${event.id}`, textContent: name });
  made.querySelector(".soft").textContent = about.filter((one) => one && one !== name).join(" · ");
  Object.assign(made.querySelector("button"), {
    ariaLabel: say("Remove {name}", { name }),
    onclick: task(() => remove([event.id], say("{name} is removed.", { name }))),
  });
  return made;
}

export function drawEvents() {
  document.title = isBlank() ? "crosstab" : `${nameOf(state)} – crosstab`;
  const others = records.filter(({ event }) => event.id !== state.id);
  $("recent").hidden = !others.length;
  $("events").replaceChildren(...(isBlank() ? others.map(row) : []));
  const givers = otherEvents().filter(({ prizes }) => prizes.length);
  $("take-over").parentElement.hidden = Boolean(state.prizes.length) || !givers.length;
  offer($("take-over"), [
    ["", say("another event…")],
    ...givers.map((event) => [event.id, nameOf(event)]),
  ]);
}

async function listEvents() {
  records = await recent();
  drawEvents();
}

// Turns to a kept event. With an id that is not kept, the page is blank.
export async function openEvent(id) {
  const event = id && (await kept(id));
  restore(event || { id: newId() });
  for (const fold of $("settings").querySelectorAll("details:not(.card)")) fold.open = false;
  $("settings").scrollTop = 0;
  if (id && !event) announce(say("That event is not kept in this browser."));
}

// After each change, the address names the event in hand, and that is kept.
function follow(cause) {
  const address = isBlank() ? "/" : `/#${state.id}`;
  if (address !== location.pathname + location.hash) {
    const isOnward = !isBlank() && cause !== "undone";
    history[isOnward ? "pushState" : "replaceState"](null, "", address);
  }
  // An event whose beginning is undone was a slip, unless another tab has worked on it.
  if (cause === "undone" && shown.id !== state.id && !shown.prizes.length)
    keep({ ...EMPTY, id: shown.id });
  // What is entered in a dialog is meant for the event in which it was opened.
  if (shown.id !== state.id) document.querySelector("dialog[open]")?.close();
  shown = state;
  keep(state);
}

export async function setUpEvents() {
  const onKept = (isKept) => ($("not-kept").hidden = isKept);
  const onRemoved = () => {
    change(say("remove {name}", { name: nameOf(state) }), EMPTY);
    announceChange(say("This event was removed in another tab."));
  };
  const earlier = await startKeeping({ onKept, onRemoved, onWritten: listEvents })
    .then(moveEarlierWork)
    .catch(() => null); // which `onKept` tells at the first try to write
  whenChanged(follow);
  await listEvents();
  await openEvent(location.hash.slice(1) || earlier);
  addEventListener("hashchange", () => openEvent(location.hash.slice(1)));
  $("take-over").onchange = ({ target }) => {
    takeOverPrizes(otherEvents().find(({ id }) => id === target.value));
    target.value = "";
  };
  $("remove-all").onclick = task(() =>
    remove(idsOf(otherEvents()), say("All events are removed from this browser.")),
  );
}
