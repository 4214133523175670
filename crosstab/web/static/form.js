// The fields of the form: joined to their settings, shown when they matter, and led to.
import { $, asChoices, offer } from "./dom.js";
import { facts } from "./server.js";
import {
  change,
  changeReading,
  crosstableNamed,
  crosstableNames,
  crosstables,
  state,
} from "./state.js";
import { changed } from "./values.js";
import { attach, drawControl, fieldOf, settingOf } from "./widgets.js";

// Gives the function that draws these controls. A field with `data-when` is shown only where
// that holds, or where it has a value: nothing hidden has a say in the result.
export function connect(holder, scope, selector = "[data-widget]") {
  const controls = [...holder.querySelectorAll(selector)];
  for (const control of controls) attach(control, scope);
  return (holds) => {
    for (const control of controls) {
      const { when } = fieldOf(control).dataset;
      const isSet = settingOf(control) !== undefined;
      const isInUse = isSet || control === document.activeElement;
      control.classList.toggle("set", isSet);
      fieldOf(control).hidden = Boolean(when) && !holds[when] && !isInUse;
      drawControl(control);
    }
  };
}

function unfold(control) {
  for (let around = control; around; around = around.parentElement) {
    if (around.matches("details")) around.open = true;
    if (around.matches(".field")) around.hidden = false;
  }
}

// Says under a control what is wrong with it. Without one, nothing is wrong any more.
export function markSlip(control, text) {
  const marked = document.querySelector('[aria-describedby="slip"]');
  for (const name of ["aria-describedby", "aria-invalid"]) marked?.removeAttribute(name);
  $("slip")?.remove();
  if (!control) return;
  unfold(control);
  control.setAttribute("aria-describedby", "slip");
  if (control.matches("input, select")) control.ariaInvalid = "true";
  const row = control.closest(".fields") ?? fieldOf(control) ?? control.parentElement;
  row.after(element("p", { id: "slip" }, text));
  if (row.contains(document.activeElement)) $("slip").scrollIntoView({ block: "nearest" });
}

// Brings a control into view, wherever it is folded away. A `mark` to be settled is filled in.
export function leadTo(control, mark) {
  unfold(control);
  let target = control.matches("fieldset") ? control.querySelector("input, select") : control;
  if (mark) {
    control.querySelector(".adder input").value = mark;
    target = control.querySelector(".adder select");
  }
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}

// The controls under "If the file is misread", which set how one file is read.

const misread = () => crosstableNamed($("misread").value);

const ofTheFile = {
  table: () => misread()?.reading ?? {},
  set: (label, changes, visit) => changeReading(label, [misread().name], () => changes, visit),
};

export function setFileMisread(name) {
  if (!crosstableNamed(name)) return;
  $("misread").value = name;
  drawForm();
}

// Reads every file as the chosen one. Corrections stay with the file whose cells they are about.
function readAllAlike() {
  const alike = (file) => ({
    ...file,
    reading: changed(ofTheFile.table(), { corrections: file.reading?.corrections }),
  });
  const files = state.files.map((file) => (file.role === "list" ? file : alike(file)));
  change(say("read all files alike"), { files });
}

// The rules and the other settings outside the prizes.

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
  connect(document, ofTheFile, '[data-part="reading"]'),
];

// What a field's `data-when` can name.
export function circumstances() {
  const several = crosstables().length > 1;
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

export function setUpForm() {
  $("misread").onchange = drawForm;
  $("all-alike").onclick = readAllAlike;
}

export function drawForm() {
  offer($("misread"), asChoices(crosstableNames()));
  $("of-several").hidden = !circumstances().several;
  for (const draw of drawers) draw(circumstances());
}
