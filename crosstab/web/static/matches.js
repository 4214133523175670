// A season's doubts about who is one person, and the decisions taken on them.
import { $, button, element } from "./dom.js";
import { change, state } from "./state.js";
import { changed, isSame } from "./values.js";

const VERDICTS = { same: say("One person"), different: say("Two people") };

const decided = (verdict) => state.matches[verdict] ?? [];

function decide(label, verdict, groups) {
  change(label, { matches: changed(state.matches, { [verdict]: groups }) });
}

function settle(verdict, pair) {
  const isSettled = Object.keys(VERDICTS)
    .flatMap(decided)
    .some((group) => isSame(group, pair));
  if (!isSettled)
    decide(say("settle {names}", { names: pair.join(say(" and ")) }), verdict, [
      ...decided(verdict),
      pair,
    ]);
}

export function doubt({ text, pair }) {
  const buttons = Object.entries(VERDICTS).map(([verdict, label]) =>
    button(label, () => settle(verdict, pair), { className: "quiet once" }),
  );
  return element("p", { className: "alert note" }, `${text} `, ...buttons);
}

function decision(verdict, group) {
  const names = group.join(say(" and "));
  const others = decided(verdict).filter((other) => other !== group);
  const takeBack = () => decide(say("take back {names}", { names }), verdict, others);
  const properties = { className: "quiet once", ariaLabel: say("Take back {names}", { names }) };
  return element(
    "li",
    {},
    `${VERDICTS[verdict]}: ${names} `,
    button(say("Take back"), takeBack, properties),
  );
}

export function drawMatches() {
  const rows = Object.keys(VERDICTS).flatMap((verdict) =>
    decided(verdict).map((group) => decision(verdict, group)),
  );
  $("decisions").replaceChildren(...rows);
  $("matches").hidden = !rows.length;
}
