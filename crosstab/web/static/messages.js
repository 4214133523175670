// Findings and refusals, each with buttons that lead to the controls that settle it.
import { $, button, element } from "./dom.js";
import { leadTo } from "./fields.js";
import { turnTo } from "./misread.js";
import { showNotice } from "./notices.js";
import { cardsOf } from "./prizes.js";
import { changeReading, filesAs } from "./state.js";

// A key is first sought in the prize that the message is about; an option never is.
function controlFor({ name, isKey }, prize) {
  const selector = `[data-key="${name}"]:not([data-kind="age"]), [data-also="${name}"]`;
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

// An answer's options are added to those of its file, or else of all that make the event.
function answered({ meaning, settings }, file) {
  const names = filesAs("crosstable").map(({ name }) => name);
  changeReading(
    say("answer “{meaning}”", { meaning }),
    names.includes(file) ? [file] : names,
    (reading) => {
      for (const [name, value] of settings) {
        const at = value.lastIndexOf("=");
        const entry = { ...reading[name], [value.slice(0, at)]: value.slice(at + 1) };
        const isTable = ["answers", "marks", "columns"].includes(name);
        reading = { ...reading, [name]: isTable ? entry : value };
      }
      return reading;
    },
  );
}

const SEVERITIES = { error: say("Error: "), warning: say("Warning: "), note: say("Note: ") };

export function message(said) {
  const lead = said.severity ? element("b", {}, SEVERITIES[said.severity]) : "";
  const className = `alert ${said.severity ?? "error"}`;
  const answers = (said.answers ?? []).map((one) =>
    button(one.meaning, () => answered(one, said.file)),
  );
  return element("p", { className }, lead, `${said.text} `, ...answers, ...waysFor(said));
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
