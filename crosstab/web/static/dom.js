// Making and finding elements. Users' text only ever becomes text nodes.
export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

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

// After a click on such a button, something else moves under the pointer.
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
