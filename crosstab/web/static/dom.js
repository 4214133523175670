// Finding, making and updating elements.
import { isSame } from "./values.js";

export const $ = (id) => document.getElementById(id);

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", className: "quiet", onclick, ...properties }, label);

export const fromTemplate = (id) => $(id).content.firstElementChild.cloneNode(true);

// One child for each key. Children that stay are not touched, so they keep their focus and folds.
export function keepChildren(holder, keys, make) {
  const old = new Map([...holder.children].map((child) => [child.dataset.id, child]));
  for (const [key, child] of old) if (!keys.includes(key)) child.remove();
  return keys.map((key, at) => {
    const child = old.get(key) ?? make(key);
    child.dataset.id = key;
    if (holder.children[at] !== child) holder.insertBefore(child, holder.children[at] ?? null);
    return child;
  });
}

// Gives a select or a datalist these pairs of value and label. What was chosen stays, if it can.
export function offer(holder, choices) {
  const present = [...holder.options].map((option) => [option.value, option.text]);
  if (isSame(present, choices)) return;
  const chosen = holder.value;
  const option = ([value, label]) => new Option(label, value, false, value === chosen);
  holder.replaceChildren(...choices.map(option));
}

export const asChoices = (values) => values.map((value) => [value, value]);

const underWay = new Set();

// The page is busy while any job is. `job` is anything that tells one from the others.
export function setBusy(job, isBusy) {
  if (isBusy) underWay.add(job);
  else underWay.delete(job);
  $("result").ariaBusy = String(underWay.size > 0);
}

// After a click on a button of the class "once", something else moves under the pointer.
// The second half of a double click must not hit that.
export function guardAgainstDoubleClicks() {
  let isGuarded = false;
  const onClick = (event) => {
    if (event.detail <= 1) {
      isGuarded = Boolean(event.target.closest(".once"));
    } else if (isGuarded) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", onClick, { capture: true });
}
