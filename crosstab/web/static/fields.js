// The fields of the form: joined to their settings, shown when they matter, and led to.
import { attach, drawControl, fieldOf, valueOf } from "./control.js";
import { $, element } from "./dom.js";
import { conditions, meanings } from "./entries.js";
import { openTo } from "./open_to.js";
import * as plain from "./widgets.js";

const WIDGETS = { ...plain, conditions, meanings, openTo };

// Gives the function that draws these controls. A field with `data-when` is shown only where
// that holds, or where it has a value: nothing hidden has a say in the result.
export function connect(holder, scope, selector = "[data-widget]") {
  const controls = [...holder.querySelectorAll(selector)];
  for (const control of controls) attach(control, scope, WIDGETS[control.dataset.widget]);
  return (holds) => {
    for (const control of controls) {
      const { when } = fieldOf(control).dataset;
      const isSet = valueOf(control) !== undefined;
      const isInUse = isSet || control === document.activeElement;
      control.classList.toggle("set", isSet);
      fieldOf(control).hidden = Boolean(when) && !holds[when] && !isInUse;
      drawControl(control);
    }
  };
}

function unfold(control) {
  for (let around = control; around; around = around.parentElement) {
    if (around.matches("details")) around.open = true;
    if (around.matches(".field")) around.hidden = false;
  }
}

// Says under a control what is wrong with it. Without one, nothing is wrong any more.
export function markSlip(control, text) {
  const marked = document.querySelector('[aria-describedby="slip"]');
  for (const name of ["aria-describedby", "aria-invalid"]) marked?.removeAttribute(name);
  $("slip")?.remove();
  if (!control) return;
  unfold(control);
  control.setAttribute("aria-describedby", "slip");
  if (control.matches("input, select")) control.ariaInvalid = "true";
  const row = control.closest(".fields") ?? fieldOf(control) ?? control.parentElement;
  row.after(element("p", { id: "slip" }, text));
  if (row.contains(document.activeElement)) $("slip").scrollIntoView({ block: "nearest" });
}

// Brings a control into view, wherever it is folded away. `entry` begins a new row in it.
export function leadTo(control, entry) {
  unfold(control);
  let target = control.matches("fieldset") ? control.querySelector("input, select") : control;
  if (entry && control.dataset.widget === "meanings") {
    control.querySelector(".adder input").value = entry;
    target = control.querySelector(".adder select");
  }
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}
