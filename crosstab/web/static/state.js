// The state of the event in hand. The form, the report and every saved file are drawn from it.
// It is replaced, never altered, so undoing is going back to an earlier one.
import { changed, merged } from "./values.js";

const MOST_STEPS = 200;

// Besides these parts, an event has an `id`, which is its address.
export const EMPTY = {
  // { id, name, role: "crosstable" or "list", bytes, isPasted, reading }. Other bytes, another id.
  // A file's `event` is the name that it gives, and `players` are a few of its names.
  files: [],
  options: {}, // what a prize file cannot hold: what several files are, the season, the style
  regulations: {}, // the keys above the prizes in a prize file
  prizes: [], // { id, keys }; with none, the usual prize is given
  matches: {}, // who is one person in a season, as in a matches file
};

export let state = EMPTY;
let past = [];
let future = [];
let lastVisit = null;
const listeners = [];

export const newId = () => crypto.randomUUID();

// The listener is told the cause: "typed", "changed", "undone" or "restored".
export const whenChanged = (listener) => listeners.push(listener);

function become(next, cause) {
  state = next;
  for (const listener of listeners) listener(cause);
}

// Replaces some parts of the state. The `label` is what Undo calls the step. Changes that follow
// each other with the same `visit`, which is any object, are one step: so is all typing in a field.
export function change(label, changes, visit = null) {
  if (!visit || visit !== lastVisit) past = [...past, { label, state }].slice(-MOST_STEPS);
  future = [];
  lastVisit = visit;
  become({ ...state, ...changes }, visit ? "typed" : "changed");
}

// Changes how the files with these names are read. `changes` gives, for a file's `reading`, the
// keys that change: (reading) => ({ marks: { ...reading.marks, x: "draw" } }). An emptied key goes.
export function changeReading(label, names, changes, visit = null) {
  const edited = ({ reading = {}, ...file }) => ({
    ...file,
    reading: changed(reading, changes(reading)),
  });
  const files = state.files.map((file) => (names.includes(file.name) ? edited(file) : file));
  change(label, { files }, visit);
}

// Takes the last step off one pile and goes to its state. The present one goes on the other pile.
function travel(from, to, cause) {
  const step = from.pop();
  if (!step) return;
  to.push({ label: step.label, state });
  lastVisit = null;
  become(step.state, cause);
}

export const undo = () => travel(past, future, "undone");
export const redo = () => travel(future, past, "changed");
export const steps = () => ({ undo: past.at(-1)?.label, redo: future.at(-1)?.label });

// Takes in what another tab has changed, in every step too, so that Undo leaves it alone.
export function absorb(before, after) {
  const taken = (own) => (own.id === after.id ? merged(before, own, after) : own);
  for (const step of [...past, ...future]) step.state = taken(step.state);
  if (state.id === after.id) become(taken(state), "changed");
}

// Turns to another event, with nothing to undo.
export function restore(kept) {
  [past, future, lastVisit] = [[], [], null];
  become({ ...EMPTY, ...kept }, "restored");
}

// The files of one role, of the event in hand or of anything else that has `files`.
export const crosstables = ({ files } = state) => files.filter(({ role }) => role === "crosstable");
export const lists = ({ files } = state) => files.filter(({ role }) => role === "list");

export const crosstableNames = () => crosstables().map(({ name }) => name);
export const crosstableNamed = (name) => crosstables().find((file) => file.name === name);

export const isBlank = (event = state) =>
  Object.keys(EMPTY).every((part) => !Object.keys(event[part]).length);
