// The files that the page holds, by name and role.
import { bring, loadPrizes, useList } from "./arrivals.js";
import { $, fromTemplate, keepChildren } from "./dom.js";
import { announceChange, task } from "./messages.js";
import { Refusal } from "./server.js";
import { change, crosstables, newId, state } from "./state.js";
import { idsOf, without } from "./values.js";

const MB = 2 ** 20;
const ROOM_FOR_SETTINGS = 2 * MB;

function checkSize(sizes) {
  const most = Number(document.body.dataset.mostBytes);
  if (sizes.reduce((sum, size) => sum + size, ROOM_FOR_SETTINGS) <= most) return;
  throw new Refusal({
    text: say("That is more than {megabytes} MB. Bring less, or use the command line.", {
      megabytes: most / MB,
    }),
  });
}

// Copied at once: a browser refuses to read a file again after it was saved anew.
async function copies(files) {
  checkSize([
    ...files.map(({ size }) => size),
    ...state.files.map(({ bytes }) => bytes.byteLength),
  ]);
  const copy = async (file) => ({ id: newId(), name: file.name, bytes: await file.arrayBuffer() });
  return Promise.all(files.map(copy)).catch(() => {
    throw new Refusal({
      text: say("That cannot be read. If it is a folder, open it and drop its files."),
    });
  });
}

function pasted(text) {
  return {
    id: newId(),
    name: say("Pasted table"),
    bytes: new TextEncoder().encode(text),
    isPasted: true,
  };
}

// `take` is given the files that are chosen in the browser's dialog, if any.
function whenChosen(input, take) {
  input.onchange = task(async () => {
    const chosen = [...input.files];
    input.value = ""; // so that the same file, corrected, can be chosen again
    if (chosen.length) await take(await copies(chosen));
  });
}

function chooseOne(input, take) {
  whenChosen(input, ([file]) => take(file));
  input.click();
}

const fileWith = (id) => state.files.find((file) => file.id === id);

function remove(file) {
  const files = state.files.filter((other) => other !== file);
  const left = crosstables({ files }).length;
  const options = left > 1 ? state.options : without(state.options, ["several"]);
  const isLast = !left && file.role === "crosstable"; // the next must not get its name
  const regulations = isLast ? without(state.regulations, ["title"]) : state.regulations;
  change(say("remove {name}", { name: file.name }), { files, options, regulations });
  announceChange(say("{name} is removed.", { name: file.name }));
  $("choose").focus({ preventScroll: true });
}

function setRole(file, role) {
  const isDisplaced = (other) => role === "list" && other.role === "list";
  const recast = (other) => (isDisplaced(other) ? { ...other, role: "crosstable" } : other);
  const files = state.files.map((other) => (other === file ? { ...file, role } : recast(other)));
  change(say("change the role of {name}", { name: file.name }), { files });
}

function replace(old) {
  const take = (file) => (old.role === "list" ? useList(file) : bring([file], { replaced: old }));
  chooseOne($("one-file"), take);
}

function newRow(id) {
  const row = fromTemplate("file");
  row.querySelector("select").onchange = ({ target }) => setRole(fileWith(id), target.value);
  row.querySelector(".replace").onclick = () => replace(fileWith(id));
  row.querySelector(".remove").onclick = () => remove(fileWith(id));
  return row;
}

export function drawFiles() {
  drawPasted();
  const rows = keepChildren($("held"), idsOf(state.files), newRow);
  rows.forEach((row, at) => {
    const { name, role } = state.files[at];
    row.querySelector(".name").textContent = name;
    Object.assign(row.querySelector("select"), {
      value: role,
      ariaLabel: say("Role of {name}", { name }),
    });
    row.querySelector(".replace").ariaLabel = say("Replace {name}", { name });
    row.querySelector(".remove").ariaLabel = say("Remove {name}", { name });
  });
}

// The ways in which files arrive: dropped, pasted or chosen.

let opening; // what comes while the page opens has to wait for the kept event

const bringFiles = task(async (files) => {
  await opening;
  await bring(await copies(files));
});

// A page's HTML has its cells and headings, which its text has lost.
const bringText = task(async (text, html = "") => {
  await opening;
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

function drawPasted() {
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

export function setUpFiles(whenOpen) {
  opening = whenOpen;
  acceptFilesIn(window);
  whenChosen($("files"), (files) => bring(files, { isAdded: true }));
  $("choose").onclick = () => $("files").click();
  $("choose-list").onclick = () => chooseOne($("one-file"), useList);
  $("load").onclick = () => chooseOne($("prize-file"), loadPrizes);
  $("sample").onclick = task(trySample);
  $("pasted").oninput = correctPasted;
  $("read-pasted").onclick = () => bringText($("pasted").value);
}
