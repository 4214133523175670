// A control stands for one key of a scope, which is a table of settings:
// { table(), set(label, changes, typedIn) }. Its widget reads and draws it: { listen, draw }.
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

export function set(control, value, isTyped = false) {
  const changes = { [control.dataset.key]: value };
  scopeOf(control).set(
    say("change “{label}”", { label: labelOf(control) }),
    changes,
    isTyped ? control : null,
  );
}

export function offer(holder, choices) {
  const present = [...holder.options].map((option) => [option.value, option.text]);
  if (isSame(present, choices)) return;
  holder.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
}
