// Frames that hold a report. A new one each time keeps old reports out of the Back button.
import { element } from "./dom.js";

// Resolves when the report has loaded, out of sight, inside `holder`.
export function loadFrame(holder, html) {
  const src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  return new Promise((resolve) => {
    const onload = ({ target }) => resolve(target);
    holder.append(
      element("iframe", { title: say("The report"), className: "unready", src, onload }),
    );
  });
}

export function discard(frame) {
  if (!frame) return;
  URL.revokeObjectURL(frame.src);
  frame.remove();
}
