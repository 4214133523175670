// Requests to crosstab. Each carries the whole state, so none depends on an earlier one.
import { state } from "./state.js";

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

export function prizeFile(prizes = state.prizes) {
  const prize = prizes.map(({ keys }) => keys);
  return prize.length ? { ...state.regulations, prize } : state.regulations;
}

export async function ask(route, { brought = [], held = state.files, ...others } = {}) {
  const choices = {
    reading: held.filter(({ role }) => role === "crosstable").map(({ reading }) => reading ?? {}),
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
