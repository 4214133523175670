// The rules and the other settings outside the prizes.
import { facts } from "./facts.js";
import { connect } from "./fields.js";
import { reading } from "./misread.js";
import { change, filesAs, state } from "./state.js";
import { changed } from "./values.js";

function part(name) {
  const scope = {
    table: () => state[name],
    set: (label, changes, visit) => change(label, { [name]: changed(state[name], changes) }, visit),
  };
  return connect(document, scope, `[data-part="${name}"]`);
}

const drawers = [
  part("regulations"),
  part("options"),
  connect(document, reading, '[data-part="reading"]'),
];

// What a field's `data-when` can name.
export function circumstances() {
  const several = filesAs("crosstable").length > 1;
  const together = state.options.several ?? "season";
  const season = several && together === "season";
  return {
    several,
    season,
    circuit: season && state.options.season_by === "points",
    named: !several || together !== "apart",
    sections: facts.sections.length > 1,
    ratings: facts.ratings.length > 1,
    teams: facts.hasTeams,
    "tie-breaks": Boolean(state.regulations.tie_breaks),
  };
}

export function drawForm() {
  for (const draw of drawers) draw(circumstances());
}
