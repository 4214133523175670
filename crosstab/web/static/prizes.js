// The form over a prize file. Only the key of a changed control is rewritten, so nothing is lost.
const list = (text, by) => text.split(by).map((part) => part.trim()).filter(Boolean);
const each = (value) => [value ?? []].flat();
// What is not plainly a number stays text, and the server says what is wrong with it.
const number = (text) => (/^(0|[1-9]\d{0,11})(\.\d\d?)?$/.test(text) ? Number(text) : text);

const USUAL = { name: "Best performance" };

const KINDS = {
  text: { read: (text) => text },
  whole: { read: number },
  word: { read: (text) => ({ true: true, false: false })[text] ?? text },
  amounts: { read: (text) => list(text, /;|,(?:\s|$)/).map(number), show: (value) => each(value).join(", ") },
  list: { read: (text) => list(text, ";"), show: (value) => each(value).join("; ") },
  where: {
    read: (text) => text.includes("=")
      ? Object.fromEntries(list(text, ";").map((part) => part.split("=")).map(([column, cells]) => [column.trim(), list(cells ?? "", "|")]))
      : text,
    show: (value) => (typeof value === "string" ? value
      : Object.entries(value).map(([column, cells]) => `${column} = ${each(cells).join(" | ")}`).join("; ")),
  },
};

function fill(holder, table) {
  for (const control of holder.querySelectorAll("[data-key]")) {
    const { key, kind } = control.dataset, value = table[key];
    if (kind === "flag") control.checked = value === true;
    else if (kind === "member") control.checked = each(value).includes(control.value);
    else control.value = value === undefined ? "" : (KINDS[kind].show ?? String)(value);
  }
}

function take(control, table) {
  const { key, kind } = control.dataset, text = control.value.trim();
  let value;
  if (kind === "flag") value = control.checked || undefined;
  else if (kind === "member") value = [...each(table[key]).filter((one) => one !== text), ...(control.checked ? [text] : [])];
  else value = text ? KINDS[kind].read(text) : undefined;
  if (value === undefined || value.length === 0) delete table[key];
  else table[key] = value;
}

export class PrizeForm {
  constructor(changed) {
    this.changed = changed;
    this.rules = document.getElementById("rules");
    this.rules.addEventListener("input", ({ target }) => target.dataset.key && take(target, this.file));
    this.load({});
  }

  load(file) {
    this.file = { version: Number(document.body.dataset.version), ...file };
    if (!this.file.prize?.length) this.file.prize = [{ ...USUAL }];
    fill(this.rules, this.file);
    this.draw();
  }

  add(prizes) {
    const label = (prize) => `${prize.name}|${prize.section ?? ""}`;
    const offered = new Set(this.file.prize.map(label));
    this.file.prize.push(...prizes.filter((prize) => !offered.has(label(prize))));
    this.draw();
  }

  // The order decides between equal prizes, so the draft's order must not yield to the default.
  addDraft(prizes) {
    if (JSON.stringify(this.file.prize) === JSON.stringify([USUAL])) this.file.prize = [];
    this.add(prizes);
  }

  addBlank() {
    let count = this.file.prize.length + 1;
    while (this.file.prize.some((prize) => prize.name === `Prize ${count}`)) count += 1;
    this.add([{ name: `Prize ${count}` }]);
    document.querySelector("#prizes > :last-child input").select();
  }

  draw() {
    const prizes = this.file.prize;
    document.getElementById("prizes").replaceChildren(...prizes.map((prize, at) => {
      const card = document.getElementById("prize").content.firstElementChild.cloneNode(true);
      fill(card, prize);
      card.addEventListener("input", ({ target }) => take(target, prize));
      card.addEventListener("click", ({ target }) => {
        if (!target.dataset.does) return;
        prizes.splice(at, 1);
        if (target.dataset.does === "raise") prizes.splice(at - 1, 0, prize);
        this.draw();
        this.changed();
      });
      return card;
    }));
  }
}
