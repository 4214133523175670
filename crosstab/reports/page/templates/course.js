// The picture of a player's TPR round by round, from the figures in their entry.
function drawCourse(entry) {
  if (!entry.dataset.likely) return; // there is no TPR, and the last column is the result
  const table = entry.querySelector(".rounds");
  const lastColumn = table.rows[0].cells.length - 1;
  const tprIn = (row) => +row.cells[lastColumn]?.textContent;
  const rows = [...table.tBodies[0].rows].filter(tprIn);
  if (rows.length < 2) return;

  const tprs = rows.map(tprIn);
  const own = +entry.dataset.rating;
  // Each is its low and its high end, or NaN where that is open.
  const ranges = entry.dataset.likely.split(" ").map((pair) => pair.split(",").map(parseFloat));
  const known = [...tprs, ...ranges.flat(), own || NaN].filter(Number.isFinite);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const step = most - least > 900 ? 400 : 200;
  const low = Math.floor(least / step) * step;
  const high = Math.ceil((most + 1) / step) * step;
  const x = (n) => Math.round(52 + (n * 368) / (rows.length - 1));
  const y = (value) => Math.round(180 - (170 * (value - low)) / (high - low));

  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  function draw(tag, attributes, text = "") {
    const mark = picture.appendChild(document.createElementNS(picture.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) mark.setAttribute(name, value);
    mark.textContent = text;
  }
  const edge = (end, open) =>
    ranges.map((range, n) => [x(n), y(Number.isNaN(range[end]) ? open : range[end])]);

  draw("polygon", {
    class: "band",
    points: [...edge(1, high), ...edge(0, low).reverse()].join(" "),
  });
  for (let tick = low; tick <= high; tick += step) {
    draw("path", { class: "grid", d: `M46 ${y(tick)}H426` });
    draw("text", { x: 40, y: y(tick) + 4, "text-anchor": "end" }, tick);
  }
  if (own) {
    draw("path", { class: "diagonal", d: `M46 ${y(own)}H426` });
    draw("text", { x: 430, y: y(own) + 4 }, say("rating"));
  }
  draw("polyline", { class: "course", points: tprs.map((tpr, n) => [x(n), y(tpr)]).join(" ") });
  rows.forEach((row, n) => {
    draw("circle", { class: "course", cx: x(n), cy: y(tprs[n]), r: 2.5 });
    if (n % Math.ceil(rows.length / 15)) return;
    draw("text", { x: x(n), y: 200, "text-anchor": "middle" }, +row.cells[0].textContent || n + 1);
  });
  picture.setAttribute("viewBox", "0 0 505 206");
  picture.ariaHidden = "true"; // the table has the same figures
  const caption = element(
    "figcaption",
    {},
    say("The TPR after each game, within its likely range."),
  );
  table.after(element("figure", {}, picture, caption));
}
