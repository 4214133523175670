// The one state. The form, the report and every saved file are drawn from it.
// It is replaced, never altered, so undoing is going back to an earlier one.
const MOST_STEPS = 200;

export const EMPTY = {
  files: [], // { id, name, role: "crosstable" or "list", bytes, isPasted }
  options: {}, // what a prize file cannot hold: how files are read, the season, the style
  regulations: {}, // the keys above the prizes in a prize file
  prizes: [], // { id, keys }; with none, the usual prize is given
  matches: {}, // who is one person in a season, as in a matches file
};

export let state = EMPTY;
let past = [];
let future = [];
let typingIn = null;
const listeners = [];

export const newId = () => crypto.randomUUID();

// The listener is told the cause: "typed", "changed" or "restored".
export const whenChanged = (listener) => listeners.push(listener);

function become(next, cause) {
  state = next;
  for (const listener of listeners) listener(cause);
}

// All that is typed into one control without a break is one step to undo.
export function change(label, changes, control = null) {
  if (!control || control !== typingIn) past = [...past, { label, state }].slice(-MOST_STEPS);
  future = [];
  typingIn = control;
  become({ ...state, ...changes }, control ? "typed" : "changed");
}

function travel(from, to) {
  const step = from.pop();
  if (!step) return;
  to.push({ label: step.label, state });
  typingIn = null;
  become(step.state, "changed");
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const steps = () => ({ undo: past.at(-1)?.label, redo: future.at(-1)?.label });

export function restore(kept) {
  [past, future, typingIn] = [[], [], null];
  become({ ...EMPTY, ...kept }, "restored");
}

export const filesAs = (role) => state.files.filter((file) => file.role === role);

export const isBlank = () => Object.values(state).every((part) => !Object.keys(part).length);
