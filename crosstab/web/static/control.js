// A control stands for one key of a scope, which is a table of settings:
// { table(), set(label, changes, visit) }. Its widget reads and draws it: { listen, draw }.
import { isSame } from "./values.js";

const attached = new WeakMap(); // each control's scope and widget

export function attach(control, scope, widget) {
  attached.set(control, { scope, widget });
  widget.listen(control);
}

export const scopeOf = (control) => attached.get(control).scope;
export const drawControl = (control) =>
  attached.get(control).widget.draw(control, valueOf(control));
export const fieldOf = (control) => control.closest(".field");
export const labelOf = (control) => fieldOf(control).querySelector(".label").textContent;
export const valueOf = (control) => scopeOf(control).table()[control.dataset.key];

// All that is done in one visit to a control, and to its dialog, is one step to undo.
let visit = null;
addEventListener("focusin", ({ target }) => target.closest?.("#picker") || (visit = null));

export function setKeys(control, changes) {
  if (visit?.control !== control) visit = { control };
  scopeOf(control).set(say("change “{label}”", { label: labelOf(control) }), changes, visit);
}

export const set = (control, value) => setKeys(control, { [control.dataset.key]: value });

export function offer(holder, choices) {
  const present = [...holder.options].map((option) => [option.value, option.text]);
  if (isSame(present, choices)) return;
  holder.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
}
