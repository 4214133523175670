// What the arbiter has settled: a file's corrections, answers, marks and columns, which are in its
// `reading`, and who is one person in a season. All is listed, each with a way to take it back.
import { $, button } from "./dom.js";
import {
  change,
  changeReading,
  crosstableNamed,
  crosstableNames,
  crosstables,
  state,
} from "./state.js";
import { changed, isSame } from "./values.js";

// The options whose value is SUBJECT=WORD, with how the list tells an entry.
const TOLD = {
  answers: (subject, word) => `${subject}: ${word}`,
  marks: (mark, meaning) => say("The mark “{mark}”: {meaning}", { mark, meaning }),
  columns: (column, role) => say("The column “{column}”: {role}", { column, role }),
};
const LABELS = JSON.parse($("settled").dataset.labels); // by option, of each word
const VERDICTS = { same: say("One person"), different: say("Two people") };

// A correction is [row, column, text, the cell's old text], or [player, detail, text].
export const correctionOf = ({ corrections = [] }, row, column) =>
  corrections.find((one) => one[0] === row && one[1] === column);

// The reading with that correction. Without a text, it is taken back.
export function withCorrection(reading, row, column, ...texts) {
  const old = correctionOf(reading, row, column);
  const others = (reading.corrections ?? []).filter((one) => one !== old);
  return { ...reading, corrections: texts.length ? [...others, [row, column, ...texts]] : others };
}

// The reading with one entry of an option. Without a word, it is taken back.
export const withEntry = (reading, option, subject, word) => ({
  ...reading,
  [option]: changed(reading[option] ?? {}, { [subject]: word }),
});

// An answer's options are added to those of its file, or else of all that make the event.
// The words on its button are kept for the list, since crosstab does not ask again.
export function giveAnswer({ meaning, settings }, file) {
  const answered = (reading, [option, value]) => {
    const worded = { ...reading.worded, [`${option} ${value}`]: meaning };
    if (!(option in TOLD)) return { ...reading, worded, [option]: value };
    const at = value.lastIndexOf("=");
    return withEntry({ ...reading, worded }, option, value.slice(0, at), value.slice(at + 1));
  };
  const names = crosstableNamed(file) ? [file] : crosstableNames();
  changeReading(say("answer “{meaning}”", { meaning }), names, (reading) =>
    settings.reduce(answered, reading),
  );
}

// Each thing that was said of a file: its words, and what gives a reading without it.
function* saidOfFile({ corrections = [], worded = {}, ...options }) {
  for (const [option, value] of Object.entries(options)) {
    const answered = worded[`${option} ${value}`];
    if (answered) yield [answered, (now) => ({ ...now, [option]: undefined })];
    for (const [subject, word] of option in TOLD ? Object.entries(value) : []) {
      const asked = option === "answers" && worded[`answers ${subject}=${word}`];
      yield [
        asked || TOLD[option](subject, LABELS[option][word] ?? word),
        (now) => withEntry(now, option, subject, ""),
      ];
    }
  }
  for (const [row, column, text, was] of corrections) {
    const words =
      was === undefined
        ? say("{row}, {column}: {text}", { row, column: LABELS.details[column], text })
        : say("{row}, {column}: “{text}” in place of “{was}”", { row, column, text, was });
    yield [words, (now) => withCorrection(now, row, column)];
  }
}

// Pairs of words and what takes them back. What was said of every file is listed once.
function aboutFiles() {
  const files = crosstables();
  const all = files.flatMap(({ name, reading = {} }) =>
    [...saidOfFile(reading)].map(([words, without]) => ({ name, words, without })),
  );
  return [...Map.groupBy(all, ({ words }) => words)].map(([words, alike]) => {
    const names = [...new Set(alike.map(({ name }) => name))];
    const withoutAll = (reading) => alike.reduce((now, { without }) => without(now), reading);
    return [
      names.length < files.length ? `${names.join(", ")}: ${words}` : words,
      (label) => changeReading(label, names, withoutAll),
    ];
  });
}

const decided = (verdict) => state.matches[verdict] ?? [];
const together = (group) => group.join(say(" and "));

const decide = (label, verdict, groups) =>
  change(label, { matches: changed(state.matches, { [verdict]: groups }) });

// A season's doubt about two names, with a button for each verdict.
export function doubt({ text, pair }) {
  const settle = (verdict) => {
    const groups = Object.keys(VERDICTS).flatMap(decided);
    if (groups.some((group) => isSame(group, pair))) return;
    decide(say("settle {names}", { names: together(pair) }), verdict, [...decided(verdict), pair]);
  };
  const buttons = Object.entries(VERDICTS).map(([verdict, label]) =>
    button(label, () => settle(verdict), { className: "quiet once" }),
  );
  return element("p", { className: "alert note" }, `${text} `, ...buttons);
}

const aboutPeople = () =>
  Object.entries(VERDICTS).flatMap(([verdict, words]) =>
    decided(verdict).map((group, at) => [
      `${words}: ${together(group)}`,
      (label) => decide(label, verdict, decided(verdict).toSpliced(at, 1)),
    ]),
  );

function item([words, takeBack]) {
  const onClick = () => {
    takeBack(say("take back {names}", { names: words }));
    ($("settled").hidden ? $("undo") : $("settled")).focus({ preventScroll: true });
  };
  const ariaLabel = say("Take back {names}", { names: words });
  const undoer = button(say("Take back"), onClick, { className: "quiet once", ariaLabel });
  return element("li", {}, `${words} `, undoer);
}

let drawnFrom;

export function drawSettled() {
  if (isSame(drawnFrom, [state.files, state.matches])) return; // or a button goes mid-click
  drawnFrom = [state.files, state.matches];
  const [ofFiles, ofPeople] = [aboutFiles(), aboutPeople()];
  const items = [...ofFiles, ...ofPeople].map(item);
  $("settled-list").replaceChildren(...items);
  $("settled").hidden = !items.length;
  $("save-matches").hidden = !ofPeople.length;
}
