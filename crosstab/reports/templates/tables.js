// Sorting, searching and filtering, for each table inside [data-table].
for (const holder of document.querySelectorAll("[data-table]")) {
  const body = holder.querySelector("tbody"), rows = [...body.rows];
  const headers = [...holder.querySelectorAll("thead th")];
  const [search, group, tally] = ["input", "select", "output"].map((tag) => holder.querySelector(`.tools ${tag}`));
  const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[øłđ]/g, (c) => ({ ø: "o", ł: "l", đ: "d" })[c]);
  const names = new Map(rows.map((row) => [row, fold(row.cells[1].querySelector("a, summary").textContent)]));
  const figure = (cell) => parseFloat(cell.textContent.replace("−", "-").replace("½", ".5").replace("=", ""));

  function sort(header, column) {
    holder.style.minHeight = `${holder.offsetHeight}px`;
    const rising = header.ariaSort ? header.ariaSort === "descending" : "rising" in header.dataset;
    for (const each of headers) each.ariaSort = null;
    header.ariaSort = rising ? "ascending" : "descending";
    const keyed = rows.map((row) => [column === 1 ? names.get(row) : figure(row.cells[column]), row]);
    // Whoever has no figure comes last either way.
    keyed.sort(([a], [b]) => Number.isNaN(a) - Number.isNaN(b) || (rising ? 1 : -1) * ((a > b) - (a < b)));
    body.replaceChildren();
    waiting = keyed.map(([, row]) => row);
    fill();
  }

  // Laying out a thousand rows takes a moment, so the top ones are shown first.
  let waiting = [];
  function fill() {
    body.append(...waiting.splice(0, Math.max(150, 4 * body.rows.length)));
    if (waiting.length) requestAnimationFrame(() => setTimeout(fill));
    else holder.style.minHeight = "";
  }

  function narrow() {
    const parts = fold(search.value).split(/[\s,]+/);
    const members = group?.value ? new Set(group.value.split(" ")) : null;
    for (const row of rows) {
      row.hidden = !parts.every((part) => names.get(row).includes(part)) || (members && !members.has(row.dataset.at));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    tally.value = shown < rows.length ? `${shown} of ${rows.length} players` : "";
  }

  headers.forEach((header, column) => {
    if ("unsorted" in header.dataset) return;
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...header.childNodes);
    header.append(button);
    header.addEventListener("click", () => sort(header, column));
  });
  headers[0].ariaSort = "ascending";
  holder.querySelector(".tools").hidden = false;
  holder.querySelector(".tools").addEventListener("input", narrow);
}
