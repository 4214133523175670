// The page: whenever the state changes, everything is drawn from it again.
import { $, guardAgainstDoubleClicks } from "./dom.js";
import { drawEvents, startEvents } from "./events.js";
import { acceptFilesIn, drawFiles, isForTyping, listenForFiles } from "./files.js";
import { drawForm, readAllAlike } from "./form.js";
import { clearNotice, task } from "./messages.js";
import { listenForOutputs } from "./outputs.js";
import { addPrize, addUsualPrizes, drawPrizes } from "./prizes.js";
import { refreshResult, setUpResult } from "./result.js";
import { drawSettled } from "./settled.js";
import { isBlank, redo, steps, undo, whenChanged } from "./state.js";

function drawSteps() {
  for (const [way, label] of Object.entries(steps())) {
    $(way).disabled = !label;
    $(way).title = label ? `${$(way).textContent}: ${label}` : "";
  }
  $("steps").hidden = isBlank() && $("undo").disabled && $("redo").disabled;
}

function draw() {
  document.body.classList.toggle("working", !isBlank());
  drawSteps();
  drawEvents();
  drawFiles();
  drawForm();
  drawPrizes();
  drawSettled();
}

// In a field, Ctrl+Z is the browser's own.
function onKey(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!isShortcut || isForTyping(event.target) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
}

function onFrame(view) {
  acceptFilesIn(view);
  view.addEventListener("keydown", onKey);
}

whenChanged((cause) => {
  clearNotice();
  draw();
  refreshResult(cause);
});
setUpResult({ onFacts: draw, onFrame });
await startEvents();

guardAgainstDoubleClicks();
listenForFiles();
listenForOutputs();
addEventListener("keydown", onKey);
addEventListener(
  "beforeunload",
  (event) => $("not-kept").hidden || isBlank() || event.preventDefault(),
);
$("language").onchange = ({ target }) => {
  document.cookie = `crosstab-language=${target.value}; max-age=31536000; samesite=strict`;
  location.reload();
};
$("undo").onclick = undo;
$("redo").onclick = redo;
$("misread").onchange = drawForm;
$("all-alike").onclick = readAllAlike;
$("add").onclick = addPrize;
$("draft").onclick = task(addUsualPrizes);
document.querySelector("main").hidden = false;
