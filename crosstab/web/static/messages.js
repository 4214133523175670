// Findings and refusals, each with buttons that lead to the controls that settle it.
import { $, button, element } from "./dom.js";
import { leadTo } from "./fields.js";
import { showNotice } from "./notices.js";
import { cardsOf } from "./prizes.js";
import { change, state } from "./state.js";

// A key is first sought in the prize that the message is about; an option never is.
function controlFor({ name, isKey }, prize) {
  const selector = `[data-key="${name}"]:not([data-kind="age"]), [data-also="${name}"]`;
  const inCards = (cards) => cards.flatMap((card) => [...card.querySelectorAll(selector)]);
  const own = isKey && prize ? inCards(cardsOf(prize)) : [];
  const general = [...document.querySelectorAll(selector)].filter((one) => !one.closest("#prizes"));
  return [...own, ...general, ...inCards([...$("prizes").children])][0];
}

function waysFor({ controls = [], prize }) {
  const usable = controls.filter((control) => controlFor(control, prize));
  const ways = usable.map((control) => {
    const target = controlFor(control, prize);
    if (target.dataset.download) return button(control.label, () => target.click());
    const lead = () => leadTo(controlFor(control, prize), control.entry);
    return button(control.entry ? `Settle “${control.entry}”` : `Go to ${control.label}`, lead);
  });
  if (ways.length || !prize || !cardsOf(prize).length) return ways;
  return [button("Go to the prize", () => leadTo(cardsOf(prize)[0].querySelector("input")))];
}

// An answer's options are added to those that the files are read with.
function answered({ meaning, settings }) {
  let { options } = state;
  for (const [name, value] of settings) {
    const at = value.lastIndexOf("=");
    const entry = { ...options[name], [value.slice(0, at)]: value.slice(at + 1) };
    options = { ...options, [name]: ["answers", "marks", "columns"].includes(name) ? entry : value };
  }
  change(`answer “${meaning}”`, { options });
}

const SEVERITIES = { error: "Error: ", warning: "Warning: ", note: "Note: " };

export function message(said) {
  const lead = said.severity ? element("b", {}, SEVERITIES[said.severity]) : "";
  const className = `alert ${said.severity ?? "error"}`;
  const answers = (said.answers ?? []).map((one) => button(one.meaning, () => answered(one)));
  return element("p", { className }, lead, `${said.text} `, ...answers, ...waysFor(said));
}

export const saidOf = (error) =>
  error.said ?? { text: `That did not work (${error.message}). Try it again.` };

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
