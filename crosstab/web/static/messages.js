// What the page tells: findings and refusals, each with buttons that lead to what settles it.
import { $, button, setBusy } from "./dom.js";
import { leadTo, markSlip, setFileMisread } from "./form.js";
import { cardsOf } from "./prizes.js";
import { giveAnswer } from "./settled.js";
import { crosstableNamed, crosstableNames, undo } from "./state.js";
import { showTable } from "./table.js";

// A key is first sought in the prize that the message is about; an option never is.
function controlFor({ name, isKey }, prize) {
  const selector = `[data-key="${name}"], [data-also="${name}"]`;
  const inCards = (cards) => cards.flatMap((card) => [...card.querySelectorAll(selector)]);
  const own = isKey && prize ? inCards(cardsOf(prize)) : [];
  const general = [...document.querySelectorAll(selector)].filter((one) => !one.closest("#prizes"));
  return [...own, ...general, ...inCards([...$("prizes").children])][0];
}

// Buttons that lead to the controls that a message names, or else to its prize.
function buttonsToControls({ controls = [], prize, file }) {
  const buttons = [];
  for (const control of controls) {
    const target = controlFor(control, prize);
    if (!target || control.name === "columns") continue; // those are chosen in the table
    if (target.dataset.download) {
      buttons.push(button(control.label, () => target.click()));
      continue;
    }
    const go = () => {
      setFileMisread(file);
      leadTo(controlFor(control, prize), control.mark);
    };
    const label = control.mark ? say("Settle “{mark}”", control) : say("Go to {label}", control);
    buttons.push(button(label, go));
  }
  if (buttons.length || !nameField(prize)) return buttons;
  return [button(say("Go to the prize"), () => leadTo(nameField(prize)))];
}

const nameField = (prize) => prize && cardsOf(prize)[0]?.querySelector("input");

// A refusal of the form stands at the first control that it names, or else at its prize's name.
export function showSlip({ controls = [], prize, brief } = {}) {
  const named = controls.map((control) => controlFor(control, prize));
  markSlip(named.find((control) => control?.closest(".field")) ?? nameField(prize), brief);
}

// The places that a message names, each with its file. With only one, a message need not say it.
export function placesOf({ places = [], file }) {
  const names = crosstableNames();
  const own = names.length === 1 ? names[0] : file;
  return places
    .map((one) => ({ ...one, file: one.file || own }))
    .filter((one) => crosstableNamed(one.file));
}

// Buttons that open the file's table: at each cell that is named, or else to choose its columns.
function buttonsToCells(said) {
  const opener = (label, file, place) => button(label, () => task(showTable)(file, place));
  const places = placesOf(said);
  const isAboutColumns = said.isUnread || said.controls?.some(({ name }) => name === "columns");
  if (!places.length) return isAboutColumns ? [opener(say("Show the table"), said.file)] : [];
  if (places.length === 1) return [opener(say("Go to the cell"), places[0].file, places[0])];
  return places.map((place) => opener(say("Go to {label}", place), place.file, place));
}

const SEVERITIES = { error: say("Error: "), warning: say("Warning: "), note: say("Note: ") };

// A finding or a refusal, as overview.py gives it. One with answers is a question.
export function message(said) {
  const buttons = [...buttonsToCells(said), ...buttonsToControls(said)];
  if (!said.answers?.length) {
    const lead = said.severity ? element("b", {}, SEVERITIES[said.severity]) : "";
    const className = `alert ${said.severity ?? "error"}`;
    return element("p", { className }, lead, `${said.text} `, ...buttons);
  }
  const answers = said.answers.map((one) =>
    button(one.meaning, () => giveAnswer(one, said.file), { className: "once" }),
  );
  return element(
    "div",
    { className: `alert question ${said.severity}` },
    element("b", {}, say("Question: ")),
    said.text,
    element("p", { className: "buttons answers" }, ...answers, ...buttons),
  );
}

// What to say of an error: crosstab's own words, if it is a refusal.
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

// `offers` become buttons. Each is a label and an action.
export function announce(text, offers = [], severity = "note") {
  const buttons = offers.map(([label, action]) =>
    button(label, action, { className: "quiet once" }),
  );
  showNotice(`alert ${severity}`, `${text} `, ...buttons);
}

export const announceChange = (text, offers = []) =>
  announce(text, [...offers, [say("Undo"), undo]]);
