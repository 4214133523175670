// What the arbiter has said of a file: corrections, answers, and the meanings of marks and columns.
// All are in the file's `reading`, and are listed, each with a way to take it back.
import { $, button, element } from "./dom.js";
import { changeReading, filesAs } from "./state.js";
import { changed } from "./values.js";

const TABLES = ["answers", "marks", "columns"]; // the options whose value is SUBJECT=WORD

// A correction is [row, column, text, the cell's old text], or [player, detail, text].
export const correctionOf = ({ corrections = [] }, row, column) =>
  corrections.find((one) => one[0] === row && one[1] === column);

// The reading with that correction. Without a text, it is taken back.
export function withCorrection(reading, row, column, ...texts) {
  const old = correctionOf(reading, row, column);
  const others = (reading.corrections ?? []).filter((one) => one !== old);
  return { ...reading, corrections: texts.length ? [...others, [row, column, ...texts]] : others };
}

// The reading with one entry of an option. `worded` is how the list is to tell it.
export const withEntry = (reading, option, subject, word, worded) => ({
  ...reading,
  [option]: changed(reading[option] ?? {}, { [subject]: word }),
  worded: changed(reading.worded ?? {}, { [`${option} ${subject}`]: word && [word, worded] }),
});

// An answer's options are added to those of its file, or else of all that make the event.
export function answer({ meaning, settings }, file) {
  const names = filesAs("crosstable").map(({ name }) => name);
  const answered = (reading, [option, value]) => {
    if (!TABLES.includes(option)) return { ...reading, [option]: value };
    const at = value.lastIndexOf("=");
    return withEntry(reading, option, value.slice(0, at), value.slice(at + 1), meaning);
  };
  const label = say("answer “{meaning}”", { meaning });
  changeReading(label, names.includes(file) ? [file] : names, (reading) =>
    settings.reduce(answered, reading),
  );
}

// Each thing that was said: its words, and what takes it back.
function* said(reading) {
  for (const option of TABLES) {
    for (const [subject, word] of Object.entries(reading[option] ?? {})) {
      const [then, worded] = reading.worded?.[`${option} ${subject}`] ?? [];
      yield [
        then === word ? worded : `${subject}: ${word}`,
        (now) => withEntry(now, option, subject, ""),
      ];
    }
  }
  for (const [row, column, text, was] of reading.corrections ?? []) {
    const isDetail = was === undefined;
    const label = isDetail ? $("cell").querySelector(`[name="${column}"]`).labels[0] : null;
    const values = { row, column: label?.firstChild.data.trim() ?? column, text, was };
    const worded = isDetail
      ? say("{row}, {column}: {text}", values)
      : say("{row}, {column}: “{text}” in place of “{was}”", values);
    yield [worded, (now) => withCorrection(now, row, column)];
  }
}

function item(name, worded, takenBack) {
  const takeBack = () => {
    changeReading(say("take back {names}", { names: worded }), [name], takenBack);
    ($("settled").hidden ? $("undo") : $("settled")).focus({ preventScroll: true });
  };
  const ariaLabel = say("Take back {names}", { names: worded });
  const way = button(say("Take back"), takeBack, { className: "quiet once", ariaLabel });
  return element("li", {}, `${worded} `, way);
}

let drawn;

export function drawSettled() {
  const files = filesAs("crosstable");
  const now = JSON.stringify(files.map(({ name, reading }) => [name, reading]));
  if (now === drawn) return; // a button must not go from under the pointer
  drawn = now;
  const items = files.flatMap(({ name, reading = {} }) =>
    [...said(reading)].map(([worded, takenBack]) =>
      item(name, files.length > 1 ? `${name}: ${worded}` : worded, takenBack),
    ),
  );
  $("settled")
    .querySelector("ul")
    .replaceChildren(...items);
  $("settled").hidden = !items.length;
}
