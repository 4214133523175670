// What the files hold, as crosstab last told it: the form offers its choices from this.
import { asChoices } from "./dom.js";
import { fold } from "./values.js";

const NONE = {
  players: [], // pairs of a name, and the name with its title
  women: [], // those who are known to be
  sections: [],
  columns: [], // { name, label, values }
  ratings: [],
  listed: [], // { name, section } of each prize in the report
  usual: [{ name: "Best performance" }], // the prizes that are given where none is set
  names: { "Best performance": say("Best performance") }, // of prizes, in the page's language
};

export let facts = NONE;

export function learn(found) {
  const { usual, names, ranking, listed } = facts; // which only a report tells
  facts = { ...NONE, usual, names, ranking, listed, ...found };
}

export const columnNamed = (name) => facts.columns.find((one) => fold(one.name) === fold(name));

const asRanking = () =>
  facts.ranking
    ? say("as the ranking: {figure}", { figure: facts.ranking })
    : say("as the ranking");

const CHOICES = {
  players: () => facts.players,
  ranking: () => [["", asRanking()]],
  sections: () => asChoices(facts.sections),
  ratings: () => asChoices(facts.ratings),
  columns: () => facts.columns.map(({ name, label }) => [name, label]),
  values: (control) => asChoices(columnNamed(control.dataset.key)?.values ?? []),
};

// Pairs of value and label: those that the page came with, then those from the files.
export function choicesFor(control) {
  const { fixed = "[]", choices } = control.dataset;
  return [...JSON.parse(fixed), ...(CHOICES[choices]?.(control) ?? [])];
}
