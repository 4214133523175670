// Findings and refusals, each with buttons that lead to the controls that settle it.
import { $, button, element } from "./dom.js";
import { leadTo, markSlip } from "./fields.js";
import { turnTo } from "./misread.js";
import { showNotice } from "./notices.js";
import { cardsOf } from "./prizes.js";
import { answer } from "./settled.js";
import { filesAs } from "./state.js";
import { hasTable, showTable } from "./table.js";

// A key is first sought in the prize that the message is about; an option never is.
function controlFor({ name, isKey }, prize) {
  const selector = `[data-key="${name}"], [data-also="${name}"]`;
  const inCards = (cards) => cards.flatMap((card) => [...card.querySelectorAll(selector)]);
  const own = isKey && prize ? inCards(cardsOf(prize)) : [];
  const general = [...document.querySelectorAll(selector)].filter((one) => !one.closest("#prizes"));
  return [...own, ...general, ...inCards([...$("prizes").children])][0];
}

function waysFor({ controls = [], prize, file }) {
  const usable = controls.filter((control) => controlFor(control, prize));
  const ways = usable.map((control) => {
    const target = controlFor(control, prize);
    if (target.dataset.download) return button(control.label, () => target.click());
    const lead = () => {
      turnTo(file);
      leadTo(controlFor(control, prize), control.entry);
    };
    return button(
      control.entry
        ? say("Settle “{mark}”", { mark: control.entry })
        : say("Go to {label}", { label: control.label }),
      lead,
    );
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
  const own = hasTable(file) || other ? file : only?.name;
  return places
    .map((one) => ({ ...one, file: one.file || own }))
    .filter((one) => hasTable(one.file));
}

function waysToCells(said) {
  const places = placesOf(said);
  if (said.isUnread && !places.length && hasTable(said.file)) {
    return [button(say("Show the table"), () => showTable(said.file))];
  }
  const label = (place) =>
    places.length > 1 ? say("Go to {label}", place) : say("Go to the cell");
  return places.map((place) => button(label(place), () => showTable(place.file, place)));
}

const SEVERITIES = { error: say("Error: "), warning: say("Warning: "), note: say("Note: ") };

export function message(said) {
  const ways = [...waysToCells(said), ...waysFor(said)];
  if (!said.answers?.length) {
    const lead = said.severity ? element("b", {}, SEVERITIES[said.severity]) : "";
    const className = `alert ${said.severity ?? "error"}`;
    return element("p", { className }, lead, `${said.text} `, ...ways);
  }
  const answers = said.answers.map((one) =>
    button(one.meaning, () => answer(one, said.file), { className: "once" }),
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

// An action whose failure is told, and changes nothing.
export const told =
  (action) =>
  async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      showNotice("alert error", ...message(saidOf(error)).childNodes);
    }
  };
