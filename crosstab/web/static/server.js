// Requests to crosstab. Each carries the whole state, so none depends on an earlier one.
import { crosstables, state } from "./state.js";

const NO_ANSWER = say(
  "crosstab does not answer. Start it again and leave its window open. Your work is still here.",
);

export class Refusal extends Error {
  // `said` is a sentence with the controls that settle it; `facts` is what could still be read.
  constructor(said, facts) {
    super(said.text);
    Object.assign(this, { said, facts });
  }
}

export class NoAnswer extends Refusal {}

// The rules and the prizes, as a prize file holds them.
export function prizeFile(prizes = state.prizes) {
  const prize = prizes.map(({ keys }) => keys);
  return prize.length ? { ...state.regulations, prize } : state.regulations;
}

// Posts the state to a route of app.py, with any newly `brought` files. `held` and `others` are
// sent in place of the state's own files, options, prizes or matches.
export async function ask(route, { brought = [], held = state.files, ...others } = {}) {
  const choices = {
    reading: crosstables({ files: held }).map(({ reading }) => reading ?? {}),
    options: state.options,
    prizes: prizeFile(),
    matches: state.matches,
    ...others,
  };
  const body = new FormData();
  const attach = (field, file) => body.append(field, new Blob([file.bytes]), file.name);
  body.append("choices", JSON.stringify(choices));
  for (const file of held) attach(file.role === "list" ? "players" : "files", file);
  for (const file of brought) attach("brought", file);
  const response = await fetch(`/page/${route}`, { method: "POST", body }).catch(() => {
    throw new NoAnswer({ text: NO_ANSWER });
  });
  if (response.ok) return response;
  const { error, facts } = await response.json();
  throw new Refusal(error, facts);
}

export const askFor = async (route, more) => (await ask(route, more)).json();

// What the files hold, as crosstab last told it (facts.py). The form offers its choices from this.
const NO_FACTS = {
  players: [], // pairs of a name, and the name with its title
  women: [], // those who are known to be
  sections: [],
  columns: [], // { name, label, values }
  ratings: [],
  listed: [], // { name, section } of each prize in the report
  usual: [{ name: "Best performance" }], // the prizes that are given where none is set
  names: { "Best performance": say("Best performance") }, // of prizes, in the page's language
};

export let facts = NO_FACTS;

export function learn(found) {
  const { usual, names, ranking, listed } = facts; // which only a report tells
  facts = { ...NO_FACTS, usual, names, ranking, listed, ...found };
}
