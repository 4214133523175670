// The report and its findings, asked for again whenever the state changes.
import { $, button, setBusy } from "./dom.js";
import { circumstances } from "./form.js";
import { announce, message, placesOf, saidOf, showSlip, task } from "./messages.js";
import { placesInReport, shownPrizes } from "./prizes.js";
import { NoAnswer, ask, askFor, learn, prizeFile } from "./server.js";
import { doubt } from "./settled.js";
import { change, crosstableNames, crosstables, state } from "./state.js";
import { followResult } from "./table.js";
import { isSame } from "./values.js";

const TYPING_PAUSE = 300; // milliseconds
const RETRY_PAUSE = 1500;
const DOWNLOAD_TIME = 60_000; // that the browser is given to take a file
const NO_CROSSTABLE = say("Now drop the crosstable on the page, choose it, or paste it.");

let timer;
let isAsking = false;
let scrolled = { top: 0 }; // how far the report of the files with these `names` is
let reported; // the files of the report that is shown
let hooks;

function howRead({ name, summary, lines }) {
  const heading = element("summary", {}, element("b", {}, name), `: ${summary}`);
  return element("details", {}, heading, labelledList(lines));
}

function notesFold(notes) {
  const wasOpen = Boolean($("notes")?.open);
  const heading = element(
    "summary",
    {},
    notes.length === 1 ? say("1 note") : say("{n} notes", { n: notes.length }),
  );
  return element("details", { id: "notes", open: wasOpen }, heading, ...notes.map(message));
}

function showFindings({ readings, findings, doubts, leftOut, tally }) {
  const notes = findings.filter(({ severity }) => severity === "note");
  const graver = findings.filter(({ severity }) => severity !== "note");
  const questions = graver.filter(({ answers }) => answers?.length);
  const faults = graver.filter(({ answers }) => !answers?.length);
  const rest = leftOut
    ? [message({ severity: "note", text: say("{n} more are in the report.", { n: leftOut }) })]
    : [];
  const fold = notes.length ? [notesFold(notes)] : [];
  $("questions").replaceChildren(...questions.map(message));
  $("findings").replaceChildren(...faults.map(message), ...doubts.map(doubt), ...fold, ...rest);
  $("tally").textContent = tally;
  $("readings").replaceChildren(...readings.map(howRead));
}

export function followThePrize() {
  if ($("report")) showPrize($("report").contentWindow);
}

// The prize that is being changed is brought into view, and in a new report the first.
function showPrize(view, isNew) {
  const distance = (prize) => Math.abs(prize.closest("article, main").getBoundingClientRect().top);
  const [nearest] = placesInReport(view.document).sort(
    (one, other) => distance(one) - distance(other),
  );
  const wanted = nearest ?? (isNew && view.document.querySelector(".prize"));
  if (!wanted) return;
  const { top, bottom } = wanted.getBoundingClientRect();
  const below = Math.max(0, bottom - view.innerHeight);
  view.scrollBy({ top: Math.min(top, below), behavior: "instant" });
}

// A report that has loaded takes the old one's place, scrolled as far as that was.
function showFrame(frame) {
  const names = crosstableNames().join();
  const isNew = scrolled.names !== names;
  if (isNew) scrolled = { names, top: 0 };
  discard($("report"));
  Object.assign(frame, { id: "report", className: "" });
  const view = frame.contentWindow;
  view.scrollTo({ top: scrolled.top, behavior: "instant" });
  view.addEventListener("scroll", () => $("answer").hidden || (scrolled.top = view.scrollY));
  showPrize(view, isNew);
  hooks.onFrame(view);
}

const hint = (text) => element("p", { className: "soft" }, text);

function oneEventOrSeason() {
  const answer = (label, several) => {
    const choose = () =>
      change(say("choose “{label}”", { label }), { options: { ...state.options, several } });
    return button(label, choose, { className: "once" });
  };
  const buttons = [answer(say("One event"), "one-event"), answer(say("A season"), "season")];
  return element(
    "div",
    { className: "alert note" },
    element("p", {}, say("Each of these files holds one round. Are they one event, or a season?")),
    element("p", { className: "buttons" }, ...buttons),
  );
}

// Figures that no longer follow from the files go. After a slip in the form they stay, marked.
function showInstead(content, isSlip = false) {
  $("answer").hidden ||= !(isSlip && isSame(reported, state.files));
  $("answer").classList.add("outdated");
  $("report")?.contentDocument.querySelector(".printing")?.remove();
  if ($("error").textContent !== content.textContent) $("error").replaceChildren(content);
}

// An error that comes with `facts` is a slip in the form, since the files could be read.
function show({ answer, error, frame }) {
  showSlip(error?.facts ? error.said : {});
  if (frame) {
    reported = state.files;
    $("error").replaceChildren();
    $("answer").classList.remove("outdated");
    $("answer").hidden = false;
    showFindings(answer);
    showFrame(frame);
  } else if (error) {
    showInstead(message(saidOf(error)), Boolean(error.facts));
  } else {
    showInstead(answer.isUnsure ? oneEventOrSeason() : hint(NO_CROSSTABLE));
  }
}

async function fetchResult() {
  if (!crosstables().length) return { answer: {} };
  try {
    const answer = await askFor("report");
    return { answer, frame: answer.html && (await loadFrame($("frames"), answer.html)) };
  } catch (error) {
    return { error };
  }
}

// One request at a time. An answer to a state that has passed is thrown away.
async function catchUp() {
  if (isAsking) return;
  isAsking = true;
  const asked = state;
  const result = await fetchResult();
  isAsking = false;
  if (asked !== state) {
    discard(result.frame);
    return catchUp();
  }
  const { answer, error } = result;
  if (error instanceof NoAnswer) timer = setTimeout(catchUp, RETRY_PAUSE);
  if (answer || error.facts) learn((answer ?? error).facts);
  hooks.onFacts();
  show(result);
  const faults = (answer?.findings ?? []).filter(({ severity }) => severity !== "note");
  const areUnread = error?.facts === null;
  await followResult(faults.flatMap(placesOf), areUnread);
  if (asked === state) setBusy("report", false);
}

// Asks for the report anew, after a pause if the arbiter is typing.
export function refreshResult(cause) {
  setBusy("report", true);
  const isEmpty = $("answer").hidden && !$("error").querySelector(".alert");
  if (isEmpty && crosstables().length) showInstead(hint(say("Reading…")));
  clearTimeout(timer);
  timer = setTimeout(catchUp, cause === "typed" ? TYPING_PAUSE : 0);
}

// Frames that hold a report. A new one each time keeps old reports out of the Back button.

// Resolves when the report has loaded, out of sight, inside `holder`.
function loadFrame(holder, html) {
  const src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  return new Promise((resolve) => {
    const onload = ({ target }) => resolve(target);
    holder.append(
      element("iframe", { title: say("The report"), className: "unready", src, onload }),
    );
  });
}

function discard(frame) {
  if (!frame) return;
  URL.revokeObjectURL(frame.src);
  frame.remove();
}

// Downloading and printing. Each is made afresh from the state, never from what is on show.

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

// What the names of downloads begin with.
function stem() {
  const [{ name }] = crosstables();
  return (
    state.regulations.title ?? (circumstances().season ? "season" : name.replace(/\.\w+$/, ""))
  );
}

async function download(kind) {
  const name = kind === "table" ? `${stem()}-table.xlsx` : `${stem()}-report.${kind}`;
  save(await (await ask(`download/${kind}`)).blob(), name);
}

async function savePrizes() {
  const { text, caveat } = await askFor("prizes/save", { prizes: prizeFile(shownPrizes()) });
  save(new Blob([text], { type: "application/toml" }), "prizes.toml");
  if (caveat) announce(caveat);
}

async function saveMatches() {
  save(await (await ask("matches/save", { held: [] })).blob(), "matches.toml");
}

// `part` names one of the report's printed lists, or is empty for the whole of it.
async function print(part) {
  const options = part === "treasurer" ? { ...state.options, no_notes: false } : state.options;
  const html = await (await ask("download/html", { options })).text();
  discard($("printing").firstElementChild);
  const frame = await loadFrame($("printing"), html);
  const printer = frame.contentDocument.querySelector(`button[data-part="${part}"]`);
  if (printer) printer.click();
  else announce(say("There is no such list yet. Set the prizes first, with their amounts."));
}

// `onFacts` is called when more is known of the files, and `onFrame` with each report's window.
export function setUpResult(given) {
  hooks = given;
  for (const each of document.querySelectorAll("[data-download]")) {
    each.onclick = task(() => download(each.dataset.download));
  }
  for (const each of document.querySelectorAll("[data-print]")) {
    each.onclick = task(() => print(each.dataset.print));
  }
  $("save").onclick = task(savePrizes);
  $("save-matches").onclick = task(saveMatches);
  addEventListener(
    "click",
    ({ target }) => target.closest("#more summary") || ($("more").open = false),
  );
}
