// How what is typed becomes a setting, and back.
// What is not plainly understood stays text, and crosstab says what is wrong with it.
import { each, parts } from "./values.js";

const number = (text) => (/^(0|[1-9]\d{0,11})(\.\d\d?)?$/.test(text) ? Number(text) : text);

// A comma without a space may be a decimal comma, or part thousands, so it parts nothing.
const amounts = (text) => parts(text.replace(/\p{Sc}/gu, ""), /[/;]|,(?:\s|$)/).map(number);

// An age as an entry form has it: "U12" or "60+".
const age = { read: (text) => number(text.replace(/^[US][ -]?|\+$/gi, "")), show: String };

// The members of a team who count: "4", or by sex, "3m + 1w".
const OF_A_SEX = /^(\d+) ?([mw])$/i;
const best = {
  read(text) {
    const found = parts(text, /[+,;]/).map((part) => part.match(OF_A_SEX));
    if (!found.length || !found.every(Boolean)) return number(text);
    return Object.fromEntries(found.map(([, count, sex]) => [sex.toLowerCase(), Number(count)]));
  },
  show(value) {
    if (typeof value !== "object") return String(value);
    return Object.entries(value)
      .map(([sex, count]) => `${count}${sex}`)
      .join(" + ");
  },
};

const list = (separator) => ({
  read: (text) => parts(text, separator),
  show: (value) => each(value).join(`${separator} `),
});

export const KINDS = {
  text: { read: (text) => text, show: String },
  number: { read: number, show: String },
  points: { read: (text) => number(text.replace(",", ".").replace("½", ".5")), show: String },
  word: {
    read: (text) => (["true", "false"].includes(text) ? text === "true" : text),
    show: String,
  },
  amounts: { read: amounts, show: (value) => each(value).join("/") },
  labels: list(";"),
  headers: list(","),
  age,
  best,
};
