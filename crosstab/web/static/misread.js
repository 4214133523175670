// The controls under "If the file is misread", which set how one file is read.
import { offer } from "./control.js";
import { $ } from "./dom.js";
import { change, changeReading, filesAs, state } from "./state.js";
import { changed } from "./values.js";

const misread = () => filesAs("crosstable").find(({ name }) => name === $("misread").value);

// Their scope.
export const reading = {
  table: () => misread()?.reading ?? {},
  set: (label, changes, typedIn) =>
    changeReading(label, [$("misread").value], () => changes, typedIn),
};

// Turns them to a file, if there is one of that name.
export function turnTo(name) {
  if (!filesAs("crosstable").some((file) => file.name === name)) return;
  $("misread").value = name;
  $("misread").onchange();
}

// Corrections stay with the file whose cells they are about.
export function readAllAlike() {
  const alike = (file) => ({
    ...file,
    reading: changed(reading.table(), { corrections: file.reading?.corrections }),
  });
  const files = state.files.map((file) => (file.role === "list" ? file : alike(file)));
  change(say("read all files alike"), { files });
}

export function drawMisread() {
  const [names, chosen] = [filesAs("crosstable").map(({ name }) => name), $("misread").value];
  offer(
    $("misread"),
    names.map((name) => [name, name]),
  );
  if (names.includes(chosen)) $("misread").value = chosen;
  $("of-several").hidden = names.length < 2;
}
