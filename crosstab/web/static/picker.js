// The dialog in which names, values or tie-breaks are ticked. They keep the order of ticking.
import { $, asChoices, element } from "./dom.js";
import { fold, parts } from "./values.js";

const MOST_SHOWN = 300;

export function pick(title, choices, already, tell) {
  let ticked = already.map(String);
  const known = new Set(choices.map(([value]) => value));
  const strangers = asChoices(ticked.filter((value) => !known.has(value)));
  // A few ticks come first, where they are seen. Among many, the gaps would be lost.
  const isFirst = ([value]) => ticked.includes(value) && ticked.length < choices.length / 2;
  const offered = [...strangers, ...choices].sort((one, other) => isFirst(other) - isFirst(one));
  const search = $("picker-search");

  function row([value, label]) {
    const box = element("input", { type: "checkbox", checked: ticked.includes(value) });
    box.onchange = () => {
      ticked = box.checked ? [...ticked, value] : ticked.filter((other) => other !== value);
      if (!offered.some(([other]) => other === value)) offered.unshift([value, value]);
      tell(ticked);
    };
    return element("label", { className: "tick" }, box, label);
  }

  function draw() {
    const typed = search.value.trim();
    const wanted = parts(fold(typed), /[\s,]+/);
    const found = offered.filter(([, label]) => wanted.every((word) => fold(label).includes(word)));
    const shown = found.length || !typed ? found : [[typed, say("“{typed}”, as typed", { typed })]];
    const isShown = ([value], at) => at < MOST_SHOWN || ticked.includes(value);
    $("picker-choices").replaceChildren(...shown.filter(isShown).map(row));
    $("picker-more").hidden = shown.length <= MOST_SHOWN;
  }

  $("picker-title").textContent = title;
  search.value = "";
  search.oninput = draw;
  $("picker-done").onclick = () => $("picker").close();
  draw();
  $("picker").showModal();
}
