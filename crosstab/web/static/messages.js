// What the page tells: findings and refusals, each with buttons that lead to what settles it.
import { $, button, element, setBusy } from "./dom.js";
import { leadTo, markSlip, setFileMisread } from "./form.js";
import { cardsOf } from "./prizes.js";
import { giveAnswer } from "./settled.js";
import { crosstableNamed, filesAs, undo } from "./state.js";
import { showTable } from "./table.js";

// A key is first sought in the prize that the message is about; an option never is.
function controlFor({ name, isKey }, prize) {
  const selector = `[data-key="${name}"], [data-also="${name}"]`;
  const inCards = (cards) => cards.flatMap((card) => [...card.querySelectorAll(selector)]);
  const own = isKey && prize ? inCards(cardsOf(prize)) : [];
  const general = [...document.querySelectorAll(selector)].filter((one) => !one.closest("#prizes"));
  return [...own, ...general, ...inCards([...$("prizes").children])][0];
}

function waysToControls({ controls = [], prize, file }) {
  const usable = controls.filter((one) => one.name !== "columns" && controlFor(one, prize));
  const ways = usable.map((control) => {
    const target = controlFor(control, prize);
    if (target.dataset.download) return button(control.label, () => target.click());
    const label = control.mark ? say("Settle “{mark}”", control) : say("Go to {label}", control);
    return button(label, () => {
      setFileMisread(file);
      leadTo(controlFor(control, prize), control.mark);
    });
  });
  if (ways.length || !prize || !cardsOf(prize).length) return ways;
  return [button(say("Go to the prize"), () => leadTo(cardsOf(prize)[0].querySelector("input")))];
}

// A refusal of the form stands at the first control that it names, or else at its prize's name.
export function showSlip({ controls = [], prize, brief } = {}) {
  const named = controls.map((control) => controlFor(control, prize));
  const name = prize && cardsOf(prize)[0]?.querySelector("input");
  markSlip(named.find((control) => control?.closest(".field")) ?? name, brief);
}

// The places that a message names, each with its file. With only one, a message need not say it.
export function placesOf({ places = [], file }) {
  const [only, other] = filesAs("crosstable");
  const own = crosstableNamed(file) || other ? file : only?.name;
  return places
    .map((one) => ({ ...one, file: one.file || own }))
    .filter((one) => crosstableNamed(one.file));
}

// Buttons that open the file's table: at each cell that is named, or else to choose its columns.
function waysToCells(said) {
  const way = (label, file, place) => button(label, () => task(showTable)(file, place));
  const places = placesOf(said);
  const isAboutColumns = said.isUnread || said.controls?.some(({ name }) => name === "columns");
  if (!places.length) return isAboutColumns ? [way(say("Show the table"), said.file)] : [];
  if (places.length === 1) return [way(say("Go to the cell"), places[0].file, places[0])];
  return places.map((place) => way(say("Go to {label}", place), place.file, place));
}

const SEVERITIES = { error: say("Error: "), warning: say("Warning: "), note: say("Note: ") };

export function message(said) {
  const ways = [...waysToCells(said), ...waysToControls(said)];
  if (!said.answers?.length) {
    const lead = said.severity ? element("b", {}, SEVERITIES[said.severity]) : "";
    const className = `alert ${said.severity ?? "error"}`;
    return element("p", { className }, lead, `${said.text} `, ...ways);
  }
  const answers = said.answers.map((one) =>
    button(one.meaning, () => giveAnswer(one, said.file), { className: "once" }),
  );
  return element(
    "div",
    { className: `alert question ${said.severity}` },
    element("b", {}, say("Question: ")),
    said.text,
    element("p", { className: "buttons answers" }, ...answers, ...ways),
  );
}

export const saidOf = (error) =>
  error.said ?? {
    text: say("That did not work ({cause}). Try it again.", { cause: error.message }),
  };

// An action that takes a while: the page is busy until it ends, and its failure is told.
export function task(action) {
  return async (...given) => {
    setBusy(given, true);
    try {
      await action(...given);
    } catch (error) {
      showNotice("alert error", ...message(saidOf(error)).childNodes);
    }
    setBusy(given, false);
  };
}

// The line that says what just happened, or why it did not.

export const clearNotice = () => $("notice").replaceChildren();

function showNotice(className, ...content) {
  const close = button("×", clearNotice, {
    className: "quiet close",
    ariaLabel: say("Close this notice"),
  });
  $("notice").replaceChildren(element("p", { className }, ...content, close));
}

// `ways` are second thoughts: pairs of a label and an action.
export function announce(text, { ways = [], canUndo = true, severity = "note" } = {}) {
  const all = canUndo ? [...ways, [say("Undo"), undo]] : ways;
  const buttons = all.map(([label, action]) => button(label, action, { className: "quiet once" }));
  showNotice(`alert ${severity}`, `${text} `, ...buttons);
}
