// The dialog that opens at a cell: its correction, the meaning of its mark, or its player's details.
import { $ } from "./dom.js";
import { correctionOf, withCorrection, withEntry } from "./settled.js";
import { changeReading } from "./state.js";

export const DETAILS = ["rating", "sex", "born", "club"];
const MARGIN = 8; // pixels

const form = $("cell").querySelector("form");
const fields = form.elements;

// What is left of a crosstable's cell without the opponent's number.
function markIn(text, isList) {
  const [number = ""] = (text.match(/\d+/g) ?? []).toSorted((a, b) => b.length - a.length);
  return (!isList && text.replace(number, "").trim()) || text;
}

function placeBeside(cell) {
  const [at, own] = [cell, $("cell")].map((one) => one.getBoundingClientRect());
  const fitsRight = at.right + own.width + 2 * MARGIN < innerWidth;
  const left = fitsRight ? at.right + MARGIN : at.left - own.width - MARGIN;
  const top = Math.min(at.top, innerHeight - own.height - MARGIN);
  $("cell").style.margin = `${Math.max(top, 0)}px 0 0 ${Math.max(left, 0)}px`;
}

// The reading with one field's new value.
function withField(reading, name, value, { row, column, was, player }) {
  if (name === "text") {
    return withCorrection(reading, row.name, column.name, ...(value === was ? [] : [value, was]));
  }
  if (name === "filler") return withEntry(reading, "answers", player, value);
  if (DETAILS.includes(name))
    return withCorrection(reading, player, name, ...(value ? [value] : []));
  const [mark, meaning] = [fields.mark.value.trim(), fields.meaning.value];
  const isSaid = mark && (meaning || name === "meaning");
  return isSaid ? withEntry(reading, "marks", mark, meaning) : reading;
}

export function openCell(cell, { name, reading = {} }, table, row, at) {
  const [column, text, player] = [table.columns[at], row.cells[at], row.players[at]];
  const was = (row.was ?? row.cells)[at];
  const mark = reading.marks?.[text] ? text : markIn(text, table.isList);
  const before = {
    text,
    mark,
    meaning: reading.marks?.[mark] ?? "",
    filler: reading.answers?.[player] ?? "",
  };
  for (const detail of DETAILS) before[detail] = correctionOf(reading, player, detail)?.[2] ?? "";
  for (const [field, value] of Object.entries(before)) fields[field].value = value;

  const title = `${Object.values(row.players).join(" – ") || row.name} · ${column.header || column.name}`;
  const holdsResults = ["", table.isList ? "result" : "round"].includes(column.role);
  $("cell-title").textContent = title;
  $("cell-was").textContent = was === text ? "" : say("The file says “{was}”.", { was });
  $("cell-mark").hidden = !holdsResults || !text;
  $("cell-mark").open = Boolean(before.meaning);
  $("cell-mark").ontoggle = () => placeBeside(cell);
  $("cell-player").hidden = !player;
  $("cell-cancel").onclick = () => $("cell").close();
  form.onsubmit = (event) => {
    event.preventDefault();
    $("cell").close();
    const now = (field) => fields[field].value.trim();
    const edited = Object.keys(before).filter((field) => now(field) !== before[field]);
    const edit = (own, field) => withField(own, field, now(field), { row, column, was, player });
    const label = say("change “{label}”", { label: title });
    if (edited.length) changeReading(label, [name], (own) => edited.reduce(edit, own));
  };
  $("cell").showModal();
  placeBeside(cell);
  fields.text.select();
}
