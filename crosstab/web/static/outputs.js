// Downloading and printing. Each is made afresh from the state, never from what is on show.
import { $, element } from "./dom.js";
import { circumstances } from "./form.js";
import { announce, task } from "./messages.js";
import { shownPrizes } from "./prizes.js";
import { discard, loadFrame } from "./result.js";
import { ask, askFor, prizeFile } from "./server.js";
import { filesAs, state } from "./state.js";

const DOWNLOAD_TIME = 60_000; // milliseconds that the browser is given to take a file

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

function stem() {
  const [{ name }] = filesAs("crosstable");
  return (
    state.regulations.title ?? (circumstances().season ? "season" : name.replace(/\.\w+$/, ""))
  );
}

async function download(kind) {
  const name = kind === "table" ? `${stem()}-table.xlsx` : `${stem()}-report.${kind}`;
  save(await (await ask(`download/${kind}`)).blob(), name);
}

async function savePrizes() {
  const { text, caveat } = await askFor("prizes/save", { prizes: prizeFile(shownPrizes()) });
  save(new Blob([text], { type: "application/toml" }), "prizes.toml");
  if (caveat) announce(caveat, { canUndo: false });
}

async function saveMatches() {
  save(await (await ask("matches/save", { held: [] })).blob(), "matches.toml");
}

// `part` names one of the report's printed lists, or is empty for the whole of it.
async function print(part) {
  const options = part === "treasurer" ? { ...state.options, no_notes: false } : state.options;
  const html = await (await ask("download/html", { options })).text();
  discard($("printing").firstElementChild);
  const frame = await loadFrame($("printing"), html);
  const printer = frame.contentDocument.querySelector(`button[data-part="${part}"]`);
  if (printer) printer.click();
  else
    announce(say("There is no such list yet. Set the prizes first, with their amounts."), {
      canUndo: false,
    });
}

export function listenForOutputs() {
  for (const each of document.querySelectorAll("[data-download]")) {
    each.onclick = task(() => download(each.dataset.download));
  }
  for (const each of document.querySelectorAll("[data-print]")) {
    each.onclick = task(() => print(each.dataset.print));
  }
  $("save").onclick = task(savePrizes);
  $("save-matches").onclick = task(saveMatches);
  addEventListener(
    "click",
    ({ target }) => target.closest("#more summary") || ($("more").open = false),
  );
}
