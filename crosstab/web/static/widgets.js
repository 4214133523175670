// The widgets for a key with one value, or a list of them.
import { labelOf, offer, set, valueOf } from "./control.js";
import { choicesFor, facts } from "./facts.js";
import { KINDS } from "./kinds.js";
import { pick } from "./picker.js";
import { each, fold, isSame, parts } from "./values.js";

const UNANSWERED = "?"; // the choice that stands for null
const MOST_NAMED = 8; // on a button

function read(control) {
  const text = control.value.trim();
  return text ? KINDS[control.dataset.kind].read(text) : undefined;
}

const shown = (control, value) =>
  value === undefined ? "" : KINDS[control.dataset.kind].show(value);

export const typed = {
  listen: (input) => (input.oninput = () => set(input, read(input))),
  draw(input, value) {
    // What is half typed, such as "500/", stays as long as it means what the state holds.
    const text = shown(input, value);
    const isCurrent = isSame(read(input), value) || shown(input, read(input)) === text;
    const isBeingTyped = input === document.activeElement && isCurrent;
    if (!isBeingTyped) input.value = text;
    if (input.list) offer(input.list, choicesFor(input));
  },
};

export const choice = {
  listen: (select) => (select.onchange = () => set(select, read(select))),
  draw(select, value) {
    const choices = choicesFor(select);
    if (value === null) choices.unshift([UNANSWERED, say("Choose…")]);
    const text = value === null ? UNANSWERED : shown(select, value);
    const same = choices.find(([offered]) => fold(offered) === fold(text));
    const known = text ? same : (same ?? choices[0]);
    offer(select, known ? choices : [...choices, [text, text]]);
    select.value = known?.[0] ?? text;
  },
};

// A tick for a key that is true, for one member of a key's list, or for one of its values.
export const flag = {
  listen: (box) => (box.onchange = () => set(box, box.checked || undefined)),
  draw: (box, value) => (box.checked = value === true),
};

export const member = {
  listen(box) {
    box.onchange = () => {
      const others = each(valueOf(box)).filter((one) => fold(one) !== box.value);
      set(box, box.checked ? [...others, box.value] : others);
    };
  },
  draw: (box, value) => (box.checked = each(value).map(fold).includes(box.value)),
};

export const radio = {
  listen: (box) => (box.onchange = () => set(box, box.value)),
  draw: (box, value) => (box.checked = (value ?? facts.takenFor) === box.value),
};

// A button that shows what is ticked, and opens the dialog.
function ticked(control, value) {
  const isParted = control.dataset.key === "tie_breaks" && typeof value === "string";
  return isParted ? parts(value, ",") : each(value);
}

export const picks = {
  listen(control) {
    control.onclick = () => {
      const already = ticked(control, valueOf(control));
      pick(labelOf(control), choicesFor(control), already, (values) => set(control, values));
    };
  },
  draw(control, value) {
    const labels = new Map(JSON.parse(control.dataset.fixed ?? "[]"));
    const names = ticked(control, value).map((one) => labels.get(one) ?? one);
    if (names.length > MOST_NAMED) names.splice(MOST_NAMED, Infinity, `… (${names.length})`);
    control.textContent = names.join(control.dataset.joiner) || say("Choose…");
    control.ariaLabel = `${labelOf(control)}: ${control.textContent}`;
  },
};
