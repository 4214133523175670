// How what is typed becomes a setting, and back.
// What is not plainly understood stays text, and crosstab says what is wrong with it.
import { facts } from "./facts.js";
import { each, parts } from "./values.js";

const number = (text) => (/^(0|[1-9]\d{0,11})(\.\d\d?)?$/.test(text) ? Number(text) : text);

// "cup, medal" or "gold/silver". With semicolons, a label may hold a comma or a slash itself.
const BETWEEN_LABELS = /(?<!\d)[,/]|[,/](?!\d)/;
const labels = {
  read: (text) => parts(text, text.includes(";") ? ";" : BETWEEN_LABELS),
  show(value) {
    const all = each(value);
    return all.some((one) => BETWEEN_LABELS.test(one)) ? `${all.join("; ")};` : all.join(", ");
  },
};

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

// A usual name of a prize is kept in English, so that a report in any language can translate it.
const name = {
  read: (text) => text,
  show: (value) => (Object.hasOwn(facts.names, value) ? facts.names[value] : String(value)),
};

export const KINDS = {
  text: { read: (text) => text, show: String },
  number: { read: number, show: String },
  points: { read: (text) => number(text.replace(",", ".").replace("½", ".5")), show: String },
  word: {
    read: (text) => (["true", "false"].includes(text) ? text === "true" : text),
    show: String,
  },
  amounts: { read: (text) => text, show: (value) => each(value).join("/") }, // crosstab reads them
  name,
  labels,
  headers: { read: (text) => parts(text, ","), show: (value) => each(value).join(", ") },
  age,
  best,
};
