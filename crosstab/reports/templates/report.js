// The sheets open by their links alone. This adds focus, Escape, and each player's picture.
(() => {
  let opener = null, open = null;
  document.body.classList.add("scripted");

  function drawCourse(sheet) {
    const rows = [...sheet.querySelector("tbody").rows].filter((row) => row.cells[6]?.textContent);
    if (rows.length < 2 || sheet.querySelector("figure")) return;
    const tprs = rows.map((row) => +row.cells[6].textContent), own = +sheet.dataset.rating;
    const ranges = sheet.dataset.likely.split(" ").map((pair) => pair.split(",").map(parseFloat));
    const known = [...tprs, ...ranges.flat(), own || NaN].filter(Number.isFinite);
    const step = Math.max(...known) - Math.min(...known) > 900 ? 400 : 200;
    const low = Math.floor(Math.min(...known) / step) * step, high = Math.ceil((Math.max(...known) + 1) / step) * step;
    const x = (n) => Math.round(52 + (n * 368) / (rows.length - 1));
    const y = (value) => Math.round(180 - (170 * (value - low)) / (high - low));
    const edge = (end, open) => ranges.map((range, n) => `${x(n)},${y(Number.isNaN(range[end]) ? open : range[end])}`);
    let marks = `<polygon class="band" points="${[...edge(1, high), ...edge(0, low).reverse()].join(" ")}"/>`;
    for (let tick = low; tick <= high; tick += step) {
      marks += `<path class="grid" d="M46 ${y(tick)}H426"/><text x="40" y="${y(tick) + 4}" text-anchor="end">${tick}</text>`;
    }
    if (own) marks += `<path class="diagonal" d="M46 ${y(own)}H426"/><text x="430" y="${y(own) + 4}">rating</text>`;
    marks += `<g class="course"><polyline points="${tprs.map((tpr, n) => `${x(n)},${y(tpr)}`).join(" ")}"/>`;
    marks += `${tprs.map((tpr, n) => `<circle cx="${x(n)}" cy="${y(tpr)}" r="2.5"/>`).join("")}</g>`;
    rows.forEach((row, n) => {
      if (n % Math.ceil(rows.length / 15) === 0) marks += `<text x="${x(n)}" y="200" text-anchor="middle">${+row.cells[0].textContent || n + 1}</text>`;
    });
    // Only numbers have gone into the markup.
    sheet.querySelector("table").insertAdjacentHTML("afterend",
      `<figure><svg viewBox="0 0 470 206" role="img" aria-label="The TPR after each game, as in the table">${marks}</svg>` +
      "<figcaption>The TPR after each game, within its likely range.</figcaption></figure>");
  }

  // What lies under an open sheet is out of the keyboard's reach.
  function cover(sheet, covered) {
    for (let node = sheet; node !== document.body; node = node.parentNode) {
      for (const other of node.parentNode.children) if (other !== node && !other.matches(".sheet")) other.inert = covered;
    }
  }

  function follow() {
    const calculator = document.getElementById("calculator");
    calculator.classList.toggle("open", calculators.isAddressed());
    const sheet = calculators.isAddressed() ? calculator : document.querySelector(".sheet:target");
    if (open) cover(open, false);
    if (sheet) {
      if (sheet !== calculator) drawCourse(sheet);
      Object.assign(sheet, { role: "dialog", ariaLabel: sheet.querySelector("h2").textContent, tabIndex: -1 });
      cover(sheet, true);
      sheet.focus({ preventScroll: true });
    } else if (open) opener?.focus({ preventScroll: true });
    open = sheet;
  }

  const close = () => (location.hash = "-"); // names nothing, so the page stays where it is
  addEventListener("click", (event) => {
    if (!open) opener = event.target.closest("a");
    else if (event.target === open.firstElementChild || (event.target.isConnected && !open.contains(event.target))) {
      event.preventDefault();
      close();
    }
  });
  addEventListener("keydown", (event) => event.key === "Escape" && open && close());
  addEventListener("hashchange", follow);
  addEventListener("load", follow);

  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = [...document.querySelectorAll(":is(.fold, .prize > details):not([open], .screen)")];
    for (const fold of unfolded) fold.open = true;
  });
  addEventListener("afterprint", () => unfolded.forEach((fold) => (fold.open = false)));
})();
