// The line that says what just happened, or why it did not.
import { $, button, element } from "./dom.js";
import { undo } from "./state.js";

export const clearNotice = () => $("notice").replaceChildren();

export function showNotice(className, ...content) {
  const close = button("×", clearNotice, {
    className: "quiet close",
    ariaLabel: say("Close this notice"),
  });
  $("notice").replaceChildren(element("p", { className }, ...content, close));
}

// `ways` are second thoughts: pairs of a label and an action.
export function announce(text, { ways = [], canUndo = true, severity = "note" } = {}) {
  const all = canUndo ? [...ways, [say("Undo"), undo]] : ways;
  const buttons = all.map(([label, action]) => button(label, action, { className: "quiet once" }));
  showNotice(`alert ${severity}`, `${text} `, ...buttons);
}
