// A file's table, shown in place of the report, with what each column was taken for.
// It is fetched only while it is in view, and a long one is drawn a part at a time.
import { $, asChoices, fromTemplate, offer } from "./dom.js";
import { task } from "./messages.js";
import { askFor } from "./server.js";
import { correctionOf, withCorrection, withEntry } from "./settled.js";
import { changeReading, crosstableNamed, crosstableNames, state } from "./state.js";
import { fold, isSame } from "./values.js";

const ROWS = 100; // at a time
const SHARED_ROLES = ["", "round", "result", "rating", "tie-break", "other"]; // by several columns
const DETAILS = ["rating", "sex", "born", "club"]; // that can be added to a player
const MARGIN = 8; // pixels between a cell and its dialog
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let wantedIn = null; // the id of the event whose table the arbiter has asked for
let isUnread = false; // then it is shown unasked
let faults = []; // the places of errors and warnings
let fetched = { tables: [] }; // with the `file` that they are of, and perhaps `why` there are none
let first = 0; // of the rows that are drawn
let cursor = [0, 0]; // the row and the column that Tab stops at

const file = () => crosstableNamed($("table-file").value);
const table = () => fetched.tables[$("table-part").value];
const cellAt = ([row, column]) => $("cells").querySelector(`[data-at="${row},${column}"]`);
// A cell's row and column in the whole table.
const spotOf = (cell) => cell.dataset.at.split(",").map(Number);

// The row and the column of a finding's place, if this table has it. A whole line is its result.
function spotIn({ sheet, number, columns, rows }, place) {
  if (sheet !== place.sheet || number !== place.table) return null;
  const isItsLine = (line) => isSame(line, [place.page, place.row]);
  const row = rows.findIndex(({ lines }) => lines.some(isItsLine));
  if (row < 0) return null;
  const line = rows[row].lines.findIndex(isItsLine);
  const key = ["column", "character"].find((one) => place[one]);
  const isMeant = (one) =>
    key ? one[key] === place[key] && one.line === line : one.role === "result";
  return [row, Math.max(columns.findIndex(isMeant), 0)];
}

function setRole({ header, name }, role) {
  wantedIn = state.id;
  changeReading(say("change “{label}”", { label: header || name }), [file().name], (reading) => {
    // A second thought takes the role from the column that was chosen first.
    for (const [other, its] of Object.entries(reading.columns ?? {})) {
      if (its === role && !SHARED_ROLES.includes(role))
        reading = withEntry(reading, "columns", other, "");
    }
    return withEntry(reading, "columns", name, role || "other");
  });
}

function heading(column, at) {
  const select = fromTemplate("role");
  const fitting = [...select.options].filter(({ value }) => value === column.role);
  fitting.at(table().isList ? -1 : 0).selected = true;
  select.ariaLabel = say("Role of {name}", { name: column.header || column.name });
  select.disabled = table().isFixed;
  select.dataset.at = `head,${at}`;
  select.onchange = () => setRole(column, select.value);
  const className = `role-${column.role || "none"}`;
  return element("th", { className }, element("div", {}, column.header || "\u00a0"), select);
}

function bodyRow(row, at) {
  const cells = row.cells.map((text, column) => {
    const cell = element(
      "td",
      { tabIndex: -1, className: `role-${table().columns[column].role}` },
      text,
    );
    const given = (detail) => correctionOf(file().reading ?? {}, row.players[column], detail)?.[2];
    const details = DETAILS.map(given).filter(Boolean);
    if (row.was && row.was[column] !== text) cell.append(" ", element("del", {}, row.was[column]));
    if (details.length) cell.append(" ", element("ins", {}, details.join(", ")));
    cell.dataset.at = [at, column];
    return cell;
  });
  return element("tr", {}, ...cells);
}

function hint() {
  if (!table()) return fetched.why ?? say("No table was found in this file.");
  if (table().isFixed) return say("Click a cell to correct it, or a name to add to it.");
  return say("Choose what a column holds. Click a cell to correct it, or a name to add to it.");
}

function draw() {
  const { columns = [], rows = [] } = table() ?? {};
  const sought = fold($("table-search").value.trim());
  const found = [...rows.keys()].filter((at) => fold(rows[at].cells.join(" ")).includes(sought));
  if (first >= found.length) first = 0;
  const drawn = found.slice(first, first + ROWS);
  const focused = document.activeElement.closest("#cells [data-at]")?.dataset.at;
  $("cells").replaceChildren(
    element("thead", {}, element("tr", {}, ...columns.map(heading))),
    element("tbody", {}, ...drawn.map((at) => bodyRow(rows[at], at))),
  );
  for (const place of table() ? faults : []) {
    const spot = place.file === file().name && spotIn(table(), place);
    if (spot) cellAt(spot)?.classList.add("faulty");
  }
  const stop = cellAt(cursor) ?? $("cells").querySelector("td");
  if (stop) stop.tabIndex = 0;
  if (focused) cellAt(focused.split(","))?.focus({ preventScroll: true });
  $("cells").hidden = $("table-search").hidden = !table();
  $("table-hint").textContent = hint();
  $("table-pages").hidden = found.length <= ROWS;
  $("table-earlier").disabled = first === 0;
  $("table-later").disabled = first + ROWS >= found.length;
  const values = { first: first + 1, last: first + drawn.length, all: found.length };
  $("table-count").textContent = say("{first} to {last} of {all}", values);
}

// A select that leaves no choice is hidden.
function offerIfSeveral(select, choices) {
  offer(select, choices);
  select.hidden = choices.length < 2;
}

const offerFiles = () => offerIfSeveral($("table-file"), asChoices(crosstableNames()));

async function fetchTables(asked) {
  try {
    return { file: asked, tables: await askFor("tables", { held: [asked] }) };
  } catch (error) {
    return { tables: [], why: error.message };
  }
}

async function refresh() {
  offerFiles();
  if (!file()) wantedIn = null;
  const [asked, isShown] = [file(), Boolean(file()) && (wantedIn === state.id || isUnread)];
  $("table").hidden = !isShown;
  $("show-table").textContent = isShown ? say("Show the report") : say("Show the table");
  if (!isShown) return;
  if (fetched.file !== asked) {
    if (fetched.file?.id !== asked.id) {
      fetched = { tables: [], why: say("Reading…") };
      $("table-search").value = "";
      draw();
    }
    const answer = await fetchTables(asked);
    if (asked !== file()) return; // whatever changed it asks again
    fetched = answer;
  }
  offerIfSeveral(
    $("table-part"),
    fetched.tables.map(({ place }, at) => [String(at), place]),
  );
  draw();
}

// Follows the result: the places of its faults, and whether the files could not be read.
export function followResult(places, areUnread) {
  faults = places;
  isUnread = areUnread;
  return refresh();
}

function moveTo(cell) {
  if (!cell) return;
  for (const stop of $("cells").querySelectorAll('td[tabindex="0"]')) stop.tabIndex = -1;
  cursor = spotOf(cell);
  cell.tabIndex = 0;
  cell.focus();
}

// Shows a file's table, and in it the cell at a place, if one is given.
export async function showTable(name, place) {
  wantedIn = state.id;
  offerFiles();
  if (crosstableNamed(name)) $("table-file").value = name;
  await refresh();
  const part = fetched.tables.findIndex((one) => place && spotIn(one, place));
  if (part < 0) return $("cells").querySelector("select")?.focus();
  const spot = spotIn(fetched.tables[part], place);
  $("table-part").value = part;
  $("table-search").value = "";
  first = spot[0] - (spot[0] % ROWS);
  draw();
  moveTo(cellAt(spot));
  cellAt(spot).scrollIntoView({ block: "center", inline: "center" });
}

function edit(cell) {
  wantedIn = state.id;
  moveTo(cell);
  openDialog(cell);
}

function onKey(event) {
  const cell = event.target.closest("td");
  if (!cell || !(event.key in STEPS || event.key === "Enter")) return;
  event.preventDefault();
  if (event.key === "Enter") return edit(cell);
  const [down, right] = STEPS[event.key];
  const row = $("cells").tBodies[0].rows[cell.parentElement.sectionRowIndex + down];
  moveTo(row?.cells[cell.cellIndex + right]);
}

function turnTo(row) {
  first = row;
  draw();
  $("cells").parentElement.scrollTop = 0;
}

export function setUpTable() {
  $("show-table").onclick = task(() => {
    wantedIn = wantedIn === state.id ? null : state.id;
    return refresh();
  });
  $("table-file").onchange = task(refresh);
  $("table-part").onchange = $("table-search").oninput = () => turnTo(0);
  $("table-earlier").onclick = () => turnTo(first - ROWS);
  $("table-later").onclick = () => turnTo(first + ROWS);
  $("cells").onclick = ({ target }) => target.closest("td") && edit(target.closest("td"));
  $("cells").onkeydown = onKey;
}

// The dialog at a cell: its correction, the meaning of its mark, or its player's details.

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

function openDialog(cell) {
  const { name, reading = {} } = file();
  const { rows, columns, isList } = table();
  const [rowAt, at] = spotOf(cell);
  const [row, column] = [rows[rowAt], columns[at]];
  const [text, player] = [row.cells[at], row.players[at]];
  const was = (row.was ?? row.cells)[at];
  const mark = reading.marks?.[text] ? text : markIn(text, isList);
  const before = {
    text,
    mark,
    meaning: reading.marks?.[mark] ?? "",
    filler: reading.answers?.[player] ?? "",
  };
  for (const detail of DETAILS) before[detail] = correctionOf(reading, player, detail)?.[2] ?? "";
  for (const [field, value] of Object.entries(before)) fields[field].value = value;

  const title = `${Object.values(row.players).join(" – ") || row.name} · ${column.header || column.name}`;
  const holdsResults = ["", isList ? "result" : "round"].includes(column.role);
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
    const withEdit = (own, field) =>
      withField(own, field, now(field), { row, column, was, player });
    const label = say("change “{label}”", { label: title });
    if (edited.length) changeReading(label, [name], (own) => edited.reduce(withEdit, own));
  };
  $("cell").showModal();
  placeBeside(cell);
  fields.text.select();
}
