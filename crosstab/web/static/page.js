// The page: whenever the state changes, everything is drawn from it again.
import { $, guardAgainstDoubleClicks } from "./dom.js";
import { drawFiles } from "./files.js";
import { drawForm } from "./form.js";
import { acceptFilesIn, drawPasted, isForTyping, listenForFiles } from "./intake.js";
import { keepInBrowser } from "./keeping.js";
import { drawMatches } from "./matches.js";
import { told } from "./messages.js";
import { drawMisread, readAllAlike } from "./misread.js";
import { announce, clearNotice } from "./notices.js";
import { listenForOutputs } from "./outputs.js";
import { addPrize, addUsualPrizes, drawPrizes } from "./prizes.js";
import { refreshResult, setUpResult } from "./result.js";
import { EMPTY, change, isBlank, redo, steps, undo, whenChanged } from "./state.js";

function drawSteps() {
  for (const [way, label] of Object.entries(steps())) {
    $(way).disabled = !label;
    $(way).title = label ? `${$(way).textContent}: ${label}` : "";
  }
  $("steps").hidden = isBlank() && $("undo").disabled && $("redo").disabled;
  $("afresh").disabled = isBlank();
}

function draw() {
  document.body.classList.toggle("working", !isBlank());
  drawSteps();
  drawFiles();
  drawPasted();
  drawMisread();
  drawForm();
  drawPrizes();
  drawMatches();
}

function startAfresh() {
  change(say("start afresh"), EMPTY);
  for (const fold of $("settings").querySelectorAll("details:not(.card)")) fold.open = false;
  $("settings").scrollTop = 0;
  announce(say("The files, rules and prizes are removed from this browser."));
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
await keepInBrowser((isKept) => ($("not-kept").hidden = isKept));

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
$("afresh").onclick = startAfresh;
$("misread").onchange = drawForm;
$("all-alike").onclick = readAllAlike;
$("add").onclick = addPrize;
$("draft").onclick = told(addUsualPrizes);
document.querySelector("main").hidden = false;
