"use strict";
// The arithmetic mirrors crosstab.rules, and a test holds the two equal.
const calculators = (() => {
  const form = document.getElementById("calculators");
  const rows = [...document.querySelectorAll("#dp li")].reverse();
  const FIELDS = ["ratings", "score", "rating", "opponent", "k", "result"];
  const RESULTS = { win: 1, draw: 0.5, loss: 0 };

  const halfUp = (above, below) => Math.floor((2 * above + below) / (2 * below));
  const rounded = (x, decimals) => (Math.sign(x) * Math.floor(Math.abs(x) * 10 ** decimals + 0.5)) / 10 ** decimals + 0;
  const signed = (x, decimals = 0) => (x > 0 ? "+" : x < 0 ? "−" : "") + Math.abs(x).toFixed(decimals);
  const asScore = (x) => (x % 1 ? `${Math.floor(x) || ""}½` : String(x));
  const quotient = (above, below) =>
    (100 * above) % below ? `${(Math.floor((100 * above) / below) / 100).toFixed(2)}…` : String(above / below);

  function rating(text) {
    if (/^\d{1,4}$/.test(text) && +text > 0 && +text <= +form.dataset.highest) return +text;
    throw new RangeError(`“${text}” is no rating. Give a whole number, such as 1850.`);
  }

  function halves(text, games) {
    if (games === 2 && text === "1/2") throw new RangeError("With two games, 1/2 may be one point or a half. Write 1 or 0.5.");
    const number = text.replace(/(^| )1\/2$/, "½").replace(/ ?½$/, ".5").replace(",", ".");
    const found = /^(\d+\.?\d*|\.\d+)$/.test(number) ? 2 * number : NaN;
    if (!Number.isInteger(found)) throw new RangeError(`“${text}” is no score. Give whole or half points, such as 4, 4.5 or 4½.`);
    if (found > 2 * games) throw new RangeError(`A score of ${asScore(found / 2)} is more than ${games} game${games > 1 ? "s" : ""} can give.`);
    return found;
  }

  function performance(ratings, score) {
    if (/\b\d,\d{3}\b/.test(ratings)) throw new RangeError("Write a rating as 1850, not 1,850: commas part the ratings.");
    const opponents = ratings.match(/[^\s,;]+/g).map(rating);
    const games = opponents.length, scored = halves(score, games), margin = scored - games;
    const total = opponents.reduce((sum, each) => sum + each);
    const ra = halfUp(total, games), percent = halfUp(50 * scored, games), dp = +rows[percent].dataset.dp;
    const linear = halfUp(10 * (total + 400 * margin), games) / 10, tpr = ra + dp;
    const notional = percent === 0 || percent === 100;
    const mean = quotient(total, games), share = quotient(50 * scored, games);
    const steps = [
      ["Ra", `${total} ÷ ${games} = ${mean}${mean === String(ra) ? "" : `, rounded ${ra}`}`],
      ["Score", `${asScore(scored / 2)} of ${games} = ${share}%${share === String(percent) ? "" : `, rounded ${percent}%`}`],
      ["dp", `${signed(dp)}, the table's row for ${percent}%`],
      ["TPR", `${ra} ${dp < 0 ? "−" : "+"} ${Math.abs(dp)} = ${tpr}${notional ? " (notional)" : ""}`],
      ["Linear", `${mean} ${margin < 0 ? "−" : "+"} 400 × ${Math.abs(margin)} ÷ ${games} = ${linear.toFixed(1)}`],
    ];
    const figures = [[String(tpr), "FIDE performance"], [linear.toFixed(1), "linear estimate"]];
    return { games, score: scored / 2, ra, percent, dp, tpr, notional, linear, steps, figures };
  }

  function elo(ownText, opponentText, kText, result) {
    const own = rating(ownText), opponent = rating(opponentText), k = +kText.replace(",", ".");
    if (!/^\d{1,4}([.,]\d{1,6})?$/.test(kText) || !k) throw new RangeError("Give K as a number, such as 20.");
    const exact = 1 / (1 + 10 ** ((opponent - own) / 400)), expected = rounded(exact, 3);
    const found = { expected, figures: [[expected.toFixed(3), "expected score"]] };
    found.steps = [["Expected score", `1 ÷ (1 + 10^((${opponent} − ${own}) ÷ 400)) = ${expected.toFixed(3)}`]];
    for (const name of result ? [result] : Object.keys(RESULTS)) {
      const change = (found[name] = rounded(k * (RESULTS[name] - exact), 1));
      const sum = `${k} × (${asScore(RESULTS[name])} − ${expected.toFixed(3)}) = ${signed(change, 1)}`;
      found.steps.push([name[0].toUpperCase() + name.slice(1), `${sum}, to ${(own + change).toFixed(1)}`]);
      if (result) found.figures.push([signed(change, 1), "rating change"]);
    }
    return found;
  }

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function answer(id, work) {
    const place = document.getElementById(id);
    place.replaceChildren();
    try {
      const found = work();
      if (found) place.append(
        element("p", "figures", ...found.figures.map(([figure, label]) => element("span", "", element("b", "", figure), label))),
        element("dl", "", ...found.steps.flatMap(([label, text]) => [element("dt", "", label), element("dd", "", text)])),
      );
      return found;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      place.append(element("p", "alert", error.message));
    }
  }

  const typed = (name) => form.elements[name].value.trim();

  function update() {
    const found = answer("performance", () => /[^\s,;]/.test(typed("ratings")) && typed("score") && performance(typed("ratings"), typed("score")));
    document.getElementById("notional").hidden = !found?.notional;
    rows.forEach((row, percent) => (row.ariaCurrent = found?.percent === percent ? "true" : null));
    answer("elo", () => typed("rating") && typed("opponent") && elo(typed("rating"), typed("opponent"), typed("k"), typed("result")));
  }

  const isAddressed = () => location.hash.includes("=");

  function restore() {
    if (!isAddressed()) return;
    const given = new URLSearchParams(location.hash.slice(1));
    form.reset();
    for (const name of FIELDS) if (given.has(name)) form.elements[name].value = given.get(name);
    update();
  }

  form.addEventListener("input", () => {
    update();
    const kept = FIELDS.filter((name) => name === "k" || typed(name)).map((name) => [name, typed(name)]);
    const hash = String(new URLSearchParams(kept)).replaceAll("%2C", ",");
    history.replaceState(null, "", `${location.href.split("#")[0]}#${hash}`);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", restore);
  restore();
  return { performance, elo, isAddressed };
})();
