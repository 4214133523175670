// The ways in which files arrive: dropped, pasted or chosen.
import { bring, loadPrizes, useList } from "./arrivals.js";
import { $ } from "./dom.js";
import { choose, copies, pasted } from "./files.js";
import { told } from "./messages.js";
import { Refusal } from "./server.js";
import { change, state } from "./state.js";

const bringFiles = told(async (files) => bring(await copies(files)));

// A page's HTML has its cells and headings, which its text has lost.
const bringText = told(async (text, html = "") => {
  // The mark says UTF-8, whatever a tag inside may claim.
  if (html.split(/<tr\b/i).length > 2) return bring([{ ...pasted(`\ufeff${html}`), isHtml: true }]);
  if (text.trim().includes("\n")) return bring([pasted(text)]);
  throw new Refusal({
    text: say("What was pasted is no table. Copy the whole crosstable, and paste again."),
  });
});

export const isForTyping = (target) =>
  target.matches?.('textarea, input:not([type="checkbox"], [type="radio"], [type="file"])');

function onPaste(event) {
  const text = event.clipboardData.getData("text/plain");
  const files = [...event.clipboardData.files];
  // A table does not belong in a one-line field, wherever the cursor happens to be.
  const isTable = /\t.*\n.*\t/.test(text) && !event.target.matches?.("textarea");
  if (isForTyping(event.target) && !isTable) return;
  event.preventDefault();
  // Spreadsheets copy a picture of the cells along with their text.
  if (files.length && !text.trim().includes("\n")) bringFiles(files);
  else bringText(text, event.clipboardData.getData("text/html"));
}

// Also for the report's frame, which would otherwise swallow a drop or a paste.
export function acceptFilesIn(view) {
  view.addEventListener("paste", onPaste);
  view.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  view.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  view.addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    bringFiles([...event.dataTransfer.files]);
  });
}

// The box shows a table that was pasted as text, which can be corrected there.
const lastPasted = () => state.files.findLast((file) => file.isPasted && !file.isHtml);
let inTheBox;

export function drawPasted() {
  const bytes = lastPasted()?.bytes;
  if (bytes !== inTheBox) $("pasted").value = bytes ? new TextDecoder().decode(bytes) : "";
  inTheBox = bytes;
  $("read-pasted").hidden = Boolean(bytes);
}

function correctPasted() {
  const old = lastPasted();
  if (!old) return;
  const { id, bytes } = pasted($("pasted").value);
  const files = state.files.map((file) => (file === old ? { ...old, id, bytes } : file));
  inTheBox = bytes;
  change(say("correct the pasted table"), { files }, $("pasted"));
}

async function trySample() {
  const sample = await (await fetch("/static/sample.csv")).blob();
  await bringFiles([new File([sample], "invented-open.csv")]);
}

function whenChosen(button, input, take) {
  button.onclick = () => input.click();
  input.onchange = told(async () => {
    const files = await copies([...input.files]);
    input.value = ""; // so that the same file, corrected, can be chosen again
    if (files.length) await take(files);
  });
}

export function listenForFiles() {
  acceptFilesIn(window);
  whenChosen($("choose"), $("files"), (files) => bring(files, { isAdded: true }));
  $("choose-list").onclick = told(async () => useList(...(await choose($("one-file")))));
  whenChosen($("load"), $("prize-file"), (files) => loadPrizes(...files));
  $("sample").onclick = told(trySample);
  $("pasted").oninput = correctPasted;
  $("read-pasted").onclick = () => bringText($("pasted").value);
}
