// Sorting, searching and filtering, for each table inside [data-table].
(() => {
  const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ß: "ss", æ: "ae", œ: "oe", ı: "i" };
  const FIRST_ROWS = 150; // laying out a thousand takes a moment, so the top ones are shown first

  const folded = (text) =>
    text
      .toLowerCase()
      .normalize("NFKD")
      .replace(/[\p{M}'’]/gu, "")
      .replace(/./g, (c) => LETTERS[c] ?? c);
  // Müller, Mueller and Muller are one name.
  const shortened = (text) => text.replace(/([aou])e/g, "$1");
  const holds = (text, part) => text.includes(part) || shortened(text).includes(shortened(part));
  const textOf = (node, selector) =>
    [...node.querySelectorAll(selector)].map((each) => each.textContent).join(" ");

  const figure = (cell) =>
    parseFloat(
      cell.textContent.replace("−", "-").replace("½", ".5").replace(/[=(]/, "").replace(",", "."),
    );

  function sortable(holder, rows) {
    const body = holder.querySelector("tbody");
    const headers = [...holder.querySelectorAll("thead th")];
    let waiting = [];

    // Puts the sorted rows back, more with each frame.
    function fill() {
      body.append(...waiting.splice(0, Math.max(FIRST_ROWS, 4 * body.rows.length)));
      if (waiting.length) requestAnimationFrame(() => setTimeout(fill));
      else holder.style.minHeight = "";
    }

    // What a cell is sorted by. The second column has the names.
    function key(cell) {
      if (cell.cellIndex === 1) return folded(textOf(cell, "a, summary"));
      return cell.matches(".text") ? folded(cell.textContent) : figure(cell);
    }

    // The heading above names the ranking's own order, which paper would otherwise seem to have.
    function nameTheOrder(header, rising) {
      const table = body.parentNode,
        column = header.textContent;
      if (header === headers[0] && rising) return table.deleteCaption();
      table.createCaption().textContent = rising
        ? say("Sorted by {column}, ascending.", { column })
        : say("Sorted by {column}, descending.", { column });
    }

    function sort(header) {
      holder.style.minHeight = `${holder.offsetHeight}px`;
      const rising = header.ariaSort
        ? header.ariaSort === "descending"
        : "rising" in header.dataset;
      for (const each of headers) each.ariaSort = null;
      header.ariaSort = rising ? "ascending" : "descending";
      nameTheOrder(header, rising);
      const keyed = rows.map((row) => [key(row.cells[header.cellIndex]), row]);
      // Whoever has no figure comes last either way.
      keyed.sort(
        ([a], [b]) => Number.isNaN(a) - Number.isNaN(b) || (rising ? 1 : -1) * ((a > b) - (a < b)),
      );
      body.replaceChildren();
      waiting = keyed.map(([, row]) => row);
      fill();
    }

    for (const header of headers.filter((each) => !("unsorted" in each.dataset))) {
      header.replaceChildren(element("button", { type: "button" }, header.textContent.trim()));
      header.addEventListener("click", () => sort(header));
    }
    headers[0].ariaSort = "ascending";
  }

  // Whether each player is in a group, by their `data-at`. Its value is `runs` of ranking.py.
  const membersOf = (group) =>
    group?.value && group.value.split(" ").flatMap((run, n) => Array(+run).fill(n % 2 === 1));

  function searchable(holder, rows) {
    const [search, group, tally] = ["[type=search]", "select", "output"].map((each) =>
      holder.querySelector(each),
    );
    let names;

    function narrow() {
      names ??= new Map(rows.map((row) => [row, folded(textOf(row, "i, a, summary, .text"))]));
      const parts = folded(search.value).split(/[\s,.]+/);
      const members = membersOf(group);
      for (const row of rows) {
        const isMember = !members || members[row.dataset.at];
        row.hidden = !(isMember && parts.every((part) => holds(names.get(row), part)));
      }
      const shown = rows.filter((row) => !row.hidden).length;
      tally.value =
        shown < rows.length ? say("{shown} of {all} players", { shown, all: rows.length }) : "";
    }

    for (const control of holder.querySelectorAll(".tools [hidden]")) control.hidden = false;
    for (const control of [search, group]) control?.addEventListener("input", narrow);
    // After Back, a browser may put the old choices into the controls without telling anyone.
    addEventListener("pageshow", () =>
      setTimeout(() => (search.value || group?.value) && narrow()),
    );
  }

  // A large table that is folded away stays text until it is wanted, so that the page opens sooner.
  for (const waiting of document.querySelectorAll("details noscript")) {
    const unfold = () => (waiting.outerHTML = waiting.textContent);
    waiting.closest("details").addEventListener("toggle", unfold, { once: true });
  }

  for (const holder of document.querySelectorAll("[data-table]")) {
    const rows = [...holder.querySelector("tbody").rows];
    sortable(holder, rows);
    searchable(holder, rows);
  }
})();
