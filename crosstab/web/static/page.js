// The page holds the files and the choices, and sends all of them with every request.
import { PrizeForm } from "./prizes.js";

const $ = (id) => document.getElementById(id);
const held = { files: [], players: null, matches: { same: [], different: [] } };
const prizes = new PrizeForm(refresh);
let latest = 0, waiting;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (label, onclick) => element("button", { type: "button", className: "quiet", onclick }, label);

class Refusal extends Error {
  constructor(said) {
    super(said.text);
    this.said = said;
  }
}

async function ask(route, extra = {}) {
  const body = new FormData(), choices = { prizes: prizes.file, matches: held.matches };
  for (const control of document.querySelectorAll("main [name]")) {
    choices[control.name] = control.type === "checkbox" ? control.checked : control.value;
  }
  body.append("choices", JSON.stringify(choices));
  for (const file of held.files) body.append("files", file);
  for (const [name, file] of Object.entries({ players: held.players, ...extra })) if (file) body.append(name, file);
  const response = await fetch(`/page/${route}`, { method: "POST", body }).catch(() => {
    throw new Refusal({ text: "crosstab does not answer. Start it again and leave its window open; what you typed is still here." });
  });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

function notice({ text, controls = [], severity = "" }) {
  const reveal = (id) => {
    for (let fold = $(id).closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
    $(id).focus();
  };
  const ways = controls.flatMap(({ id, label }) => [" ", button(`Go to ${label}`, () => reveal(id))]);
  const lead = severity ? [element("b", {}, `${severity[0].toUpperCase()}${severity.slice(1)}: `)] : [];
  return element("p", { className: `alert ${severity}` }, ...lead, text, ...ways);
}

function tell(error) {
  $("error").replaceChildren(notice(error.said ?? { text: `That did not work (${error.message}). Try it again.` }));
  $("error").scrollIntoView({ block: "nearest" });
}

const told = (action) => async (...given) => {
  try {
    await action(...given);
  } catch (error) {
    tell(error);
  }
};

function show({ season, several, readings, findings, doubts, html }) {
  $("prize-form").hidden = season;
  $("several").hidden = !several;
  $("readings").replaceChildren(...readings.map(({ name, summary, lines }) => element("details", {},
    element("summary", {}, element("b", {}, name), `: ${summary}`),
    element("dl", {}, ...lines.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)])))));
  const settle = (verdict, pair) => () => {
    held.matches[verdict].push(pair);
    refresh();
  };
  $("findings").replaceChildren(...findings.map(notice), ...doubts.map(({ text, pair }) => element("p", { className: "alert note" },
    `${text} `, button("One person", settle("same", pair)), button("Two people", settle("different", pair)))));
  $("findings").tabIndex = findings.length + doubts.length > 2 ? 0 : -1;
  // A new frame each time keeps the browser's Back button free of old reports.
  URL.revokeObjectURL($("report").src);
  const src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  const top = $("report").contentWindow.scrollY;
  const onload = ({ target }) => target.contentWindow.scrollTo({ top });
  $("report").replaceWith(element("iframe", { id: "report", title: "The report", src, onload }));
}

async function refresh() {
  if (!held.files.length) return;
  const mine = ++latest;
  $("result").ariaBusy = "true";
  const answer = await ask("report").then((response) => response.json()).catch((error) => error);
  if (mine !== latest) return;
  $("result").ariaBusy = "false";
  // Figures that no longer follow from the form must not stay in sight.
  $("answer").hidden = answer instanceof Error;
  $("error").replaceChildren();
  if (answer instanceof Error) tell(answer);
  else show(answer);
}

// Copied at once: a browser refuses to read a file again after it was saved anew.
async function copies(files) {
  const most = Number(document.body.dataset.mostBytes);
  if (files.reduce((sum, file) => sum + file.size, 0) > most * 0.99) {
    throw new Refusal({ text: `That is more than ${most / 2 ** 20} MB. Bring less at a time, or use the command line.` });
  }
  return Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name))).catch(() => {
    throw new Refusal({ text: "That cannot be read. If it is a folder, open it and drop its files." });
  });
}

const bring = told(async (files) => {
  for (const file of files.filter(({ name }) => /\.toml$/i.test(name))) await loadPrizes(file);
  const tables = files.filter(({ name }) => !/\.toml$/i.test(name));
  if (!tables.length) return;
  held.files = await copies(tables);
  held.matches = { same: [], different: [] };
  $("held").textContent = `${tables.length > 1 ? `${tables.length} files` : tables[0].name}. Drop a corrected file at any time; the settings stay.`;
  $("prize-form").hidden = false;
  document.body.classList.add("working");
  await refresh();
});

async function loadPrizes(file) {
  prizes.load(await (await ask("prizes/load", { prizes: file })).json());
  document.body.classList.add("working");
  await refresh();
}

async function setList(file) {
  held.players = file && (await copies([file]))[0];
  $("list-name").textContent = file?.name ?? "";
  $("no-list").hidden = !file;
  await refresh();
}

async function download(route, name) {
  const href = URL.createObjectURL(await (await ask(route)).blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function whenChosen(id, action) {
  $(id).addEventListener("change", told(async ({ target }) => {
    const files = [...target.files];
    target.value = ""; // so that the same file, corrected, can be chosen again
    if (files.length) await action(files);
  }));
}

whenChosen("files", bring);
whenChosen("list", ([file]) => setList(file));
whenChosen("prize-file", ([file]) => loadPrizes(file));
$("no-list").onclick = told(() => setList(null));
$("sample").onclick = told(async () => bring([new File([await (await fetch("/static/sample.csv")).blob()], "invented-open.csv")]));
$("save").onclick = told(async () => {
  await download("prizes/save", "prizes.toml");
  saved = JSON.stringify(prizes.file);
});
$("print").onclick = () => $("report").contentWindow.print();
$("add").onclick = () => {
  prizes.addBlank();
  refresh();
};
$("draft").onclick = told(async () => {
  prizes.addDraft((await (await ask("prizes/draft")).json()).prize);
  await refresh();
});
for (const opener of document.querySelectorAll("[data-opens]")) opener.onclick = () => $(opener.dataset.opens).click();
for (const each of document.querySelectorAll("[data-download]")) {
  each.onclick = told(() => {
    const kind = each.dataset.download, stem = $("prize-form").hidden ? "season" : held.files[0].name.replace(/\.\w+$/, "");
    return download(`download/${kind}`, kind === "table" ? `${stem}-table.xlsx` : `${stem}-report.${kind}`);
  });
}

document.querySelector("main").addEventListener("input", ({ target }) => {
  if (target.type === "file") return;
  const pasted = () => target.value.trim() && bring([new File([target.value], "pasted.txt")]);
  clearTimeout(waiting);
  waiting = setTimeout(target.id === "pasted" ? pasted : refresh, 350);
});

// Nothing is stored, so a reload would lose the prizes that were typed.
let saved = JSON.stringify(prizes.file);
addEventListener("beforeunload", (event) => JSON.stringify(prizes.file) !== saved && event.preventDefault());

// The report's frame would swallow a drop, and the browser would open the file in its place.
function acceptDrops(view) {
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
    bring([...event.dataTransfer.files]);
  });
}
acceptDrops(window);
$("answer").addEventListener("load", ({ target }) => acceptDrops(target.contentWindow), true);
