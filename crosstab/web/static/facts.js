// What the files hold, as crosstab last told it: the form offers its choices from this.
import { fold } from "./values.js";

const NONE = {
  players: [], // pairs of a name, and the name with its title
  women: [], // those who are known to be
  sections: [],
  columns: [], // { name, label, values }
  headers: [],
  ratings: [],
  listed: [], // { name, section } of each prize in the report
  usual: [{ name: say("Best performance") }],
};

export let facts = NONE;

export function learn(found) {
  const { usual, ranking, listed } = facts; // which only a report tells
  facts = { ...NONE, usual, ranking, listed, ...found };
}

export const columnNamed = (name) => facts.columns.find((one) => fold(one.name) === fold(name));

const plain = (values) => values.map((value) => [value, value]);

const CHOICES = {
  players: () => facts.players,
  ranking: () => [["", say("as the ranking: {figure}", { figure: facts.ranking ?? "…" })]],
  sections: () => plain(facts.sections),
  ratings: () => plain(facts.ratings),
  headers: () => plain(facts.headers),
  columns: () => facts.columns.map(({ name, label }) => [name, label]),
  values: (control) => plain(columnNamed(control.dataset.key)?.values ?? []),
};

// Pairs of value and label: those that the page came with, then those from the files.
export function choicesFor(control) {
  const { fixed = "[]", choices } = control.dataset;
  return [...JSON.parse(fixed), ...(CHOICES[choices]?.(control) ?? [])];
}
