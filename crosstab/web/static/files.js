// The files that the page holds, by name and role.
import { bring, useList } from "./arrivals.js";
import { $, fromTemplate, keepChildren } from "./dom.js";
import { told } from "./messages.js";
import { announce } from "./notices.js";
import { Refusal } from "./server.js";
import { change, newId, state } from "./state.js";
import { without } from "./values.js";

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
export async function copies(files) {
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

export function pasted(text) {
  return {
    id: newId(),
    name: say("Pasted table"),
    bytes: new TextEncoder().encode(text),
    isPasted: true,
  };
}

export function choose(input) {
  return new Promise((resolve) => {
    input.value = ""; // so that the same file, corrected, can be chosen again
    input.onchange = () => resolve(copies([...input.files]));
    input.click();
  });
}

const fileWith = (id) => state.files.find((file) => file.id === id);

function remove(file) {
  const files = state.files.filter((other) => other !== file);
  const left = files.filter(({ role }) => role === "crosstable").length;
  const options = left > 1 ? state.options : without(state.options, ["several"]);
  const isLast = !left && file.role === "crosstable"; // the next must not get its name
  const regulations = isLast ? without(state.regulations, ["title"]) : state.regulations;
  change(say("remove {name}", { name: file.name }), { files, options, regulations });
  announce(say("{name} is removed.", { name: file.name }));
  $("choose").focus({ preventScroll: true });
}

function setRole(file, role) {
  const isDisplaced = (other) => role === "list" && other.role === "list";
  const recast = (other) => (isDisplaced(other) ? { ...other, role: "crosstable" } : other);
  const files = state.files.map((other) => (other === file ? { ...file, role } : recast(other)));
  change(say("change the role of {name}", { name: file.name }), { files });
}

async function replace(id) {
  const [file] = await choose($("one-file"));
  if (fileWith(id).role === "list") useList(file);
  else await bring([file], { replaced: fileWith(id) });
}

function newRow(id) {
  const row = fromTemplate("file");
  row.querySelector("select").onchange = ({ target }) => setRole(fileWith(id), target.value);
  row.querySelector(".replace").onclick = told(() => replace(id));
  row.querySelector(".remove").onclick = () => remove(fileWith(id));
  return row;
}

export function drawFiles() {
  const rows = keepChildren(
    $("held"),
    state.files.map(({ id }) => id),
    newRow,
  );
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
