// How what is typed becomes a setting, and back.
// What is not plainly understood stays text, and crosstab says what is wrong with it.
import { eventYear } from "./facts.js";
import { each, parts } from "./values.js";

const number = (text) => (/^(0|[1-9]\d{0,11})(\.\d\d?)?$/.test(text) ? Number(text) : text);

// A comma without a space may be a decimal comma, or part thousands, so it parts nothing.
const amounts = (text) => parts(text.replace(/\p{Sc}/gu, ""), /[/;]|,(?:\s|$)/).map(number);

// An age is a second way to give a year of birth, counted from the year of the event.
const AGE = /^[US]?(\d{1,3})\+?$/i;
const age = {
  read: (text) => (AGE.test(text) ? eventYear() - Number(text.match(AGE)[1]) : text),
  show: (born) => (/^\d{4}$/.test(born) ? String(eventYear() - born) : ""),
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
};
