// The page: whenever the state changes, everything is drawn from it again.
//
// state.js has the event in hand, keeping.js keeps it in the browser, and server.js sends it to
// crosstab. Each part of the page has a script with a `setUp…` and most with a `draw…`:
//
//   events.js    recent events, and the address     prizes.js   a card for each prize
//   files.js     the held files, and new ones       settled.js  corrections and answers
//   form.js      the fields, made of widgets.js     result.js   findings, report and downloads
//   messages.js  what the page tells                table.js    a file's table and its cells
//
// arrivals.js decides where new files go.
import { $, guardAgainstDoubleClicks } from "./dom.js";
import { drawEvents, setUpEvents } from "./events.js";
import { acceptFilesIn, drawFiles, isForTyping, setUpFiles } from "./files.js";
import { drawForm, setUpForm } from "./form.js";
import { clearNotice } from "./messages.js";
import { drawPrizes, setUpPrizes } from "./prizes.js";
import { followThePrize, refreshResult, setUpResult } from "./result.js";
import { drawSettled } from "./settled.js";
import { isBlank, redo, steps, undo, whenChanged } from "./state.js";
import { setUpTable } from "./table.js";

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
setUpTable();
setUpForm();
setUpPrizes(followThePrize);
const opening = setUpEvents();
setUpFiles(opening);
await opening;

guardAgainstDoubleClicks();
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
document.querySelector("main").hidden = false;
