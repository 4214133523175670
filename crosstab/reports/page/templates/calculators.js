// The two calculators. They repeat arithmetic.py and calculators.py, and a test holds them equal.
// What is typed wrongly is thrown as a RangeError, and shown in place of the answer.
const calculators = (() => {
  const form = document.getElementById("calculators");
  const dpRows = [...document.querySelectorAll("#dp li")].reverse(); // by percentage
  const FIELDS = ["ratings", "score", "rating", "opponent", "k", "result"];
  const RESULTS = { win: 1, draw: 0.5, loss: 0 };
  const RESULT = /^([½+=-]|0?\.5|[01]\.0|1\/2|[01½][-:][01½])$/;
  const LOWEST_ELO = 100;
  const SLIP = 5; // a rating so many times below another has lost a digit

  const halfUp = (above, below) => Math.floor((2 * above + below) / (2 * below));
  const rounded = (x, decimals) =>
    (Math.sign(x) * Math.floor(Math.abs(x) * 10 ** decimals + 0.5)) / 10 ** decimals + 0;
  const marked = (number) => String(number).replace(".", TEXTS.decimalMark);
  const fixed = (x, decimals) => marked(x.toFixed(decimals));
  const signed = (x, decimals = 0) =>
    (x > 0 ? "+" : x < 0 ? "−" : "") + fixed(Math.abs(x), decimals);
  const plus = (x) => `${x < 0 ? "−" : "+"} `;
  const asScore = (x) => (x % 1 ? `${Math.floor(x) || ""}½` : String(x));
  const quotient = (above, below) =>
    (100 * above) % below
      ? `${fixed(Math.floor((100 * above) / below) / 100, 2)}…`
      : marked(above / below);
  const withRounding = (exact, whole) =>
    exact === whole ? exact : say("{exact}, rounded {rounded}", { exact, rounded: whole });

  function rating(text) {
    if (/^\d{1,4}$/.test(text) && +text > 0 && +text <= +form.dataset.highest) return +text;
    throw new RangeError(
      say("“{text}” is no rating. Give a whole number, such as 1850.", { text }),
    );
  }

  // A pasted column often brings its round numbers or results along.
  function opponentsIn(text) {
    if (/\b\d,\d{3}\b/.test(text))
      throw new RangeError(say("Write a rating as 1850, not 1,850: commas part the ratings."));
    const parts = text.match(/[^\s,;]+/g);
    const result = parts.find((part) => RESULT.test(part));
    if (result)
      throw new RangeError(
        say(
          "“{text}” looks like a result, not a rating. Give only the opponents' ratings, and the total as the score.",
          { text: result },
        ),
      );
    const whole = parts.filter((part) => /^\d{1,4}$/.test(part)).map(Number);
    const small = [...new Set(whole.filter((number) => number < LOWEST_ELO))];
    if (small.some(Boolean) && Math.max(...whole) > SLIP * LOWEST_ELO) {
      throw new RangeError(
        say(
          "Among these ratings, {numbers} cannot be one. If round numbers or results came along, take them out: give only the opponents' ratings.",
          { numbers: small.join(", ") },
        ),
      );
    }
    return parts.map(rating);
  }

  // A score such as 4.5, 4,5 or 4½, in half points.
  function halves(text, games) {
    if (games === 2 && text === "1/2")
      throw new RangeError(say("With two games, 1/2 may be one point or a half. Write 1 or 0.5."));
    const number = text
      .replace(/(^| )1\/2$/, "½")
      .replace(/ ?½$/, ".5")
      .replace(",", ".");
    const found = /^(\d+\.?\d*|\.\d+)$/.test(number) ? 2 * number : NaN;
    if (!Number.isInteger(found))
      throw new RangeError(
        say("“{text}” is no score. Give whole or half points, such as 4, 4.5 or 4½.", { text }),
      );
    if (found <= 2 * games) return found;
    const values = { score: asScore(found / 2), games };
    throw new RangeError(
      games > 1
        ? say("A score of {score} is more than {games} games can give.", values)
        : say("A score of {score} is more than 1 game can give.", values),
    );
  }

  function performance(ratings, typedScore) {
    const opponents = opponentsIn(ratings);
    const games = opponents.length;
    const scored = halves(typedScore, games);
    const score = scored / 2;
    const margin = scored - games; // wins less losses
    const total = opponents.reduce((sum, each) => sum + each);
    const ra = halfUp(total, games);
    const percent = halfUp(50 * scored, games);
    const dp = +dpRows[percent].dataset.dp;
    const tpr = ra + dp;
    const linear = halfUp(10 * (total + 400 * margin), games) / 10;
    const notional = percent === 0 || percent === 100;

    const mean = quotient(total, games);
    const outOf = say("{score:score} of {games}", { score: asScore(score), games });
    const share = say("{share}%", { share: quotient(50 * scored, games) });
    const row = say("{share}%", { share: percent });
    const shownTpr = notional ? say("{figure} (notional)", { figure: tpr }) : tpr;
    const steps = [
      [say("Ra"), `${total} ÷ ${games} = ${withRounding(mean, String(ra))}`],
      [say("Score"), `${outOf} = ${withRounding(share, row)}`],
      [say("dp"), say("{dp}, the table's row for {row}", { dp: signed(dp), row })],
      [say("TPR"), `${ra} ${plus(dp)}${Math.abs(dp)} = ${shownTpr}`],
      [
        say("Linear"),
        `${mean} ${plus(margin)}400 × ${Math.abs(margin)} ÷ ${games} = ${fixed(linear, 1)}`,
      ],
    ];
    const figures = [
      [String(tpr), say("FIDE performance")],
      [fixed(linear, 1), say("linear estimate")],
    ];
    const lowest = Math.min(...opponents);
    const doubt =
      lowest * SLIP < Math.max(...opponents)
        ? say("{rating} is far below the other ratings. Check for a slip.", { rating: lowest })
        : "";
    return { games, score, ra, percent, dp, tpr, notional, linear, steps, figures, doubt };
  }

  function elo(ownText, opponentText, kText, result) {
    const [own, opponent] = [ownText, opponentText].map(rating);
    const k = +kText.replace(",", ".");
    if (!/^\d{1,4}([.,]\d{1,6})?$/.test(kText) || !k)
      throw new RangeError(say("Give K as a number, such as 20."));
    const exact = 1 / (1 + 10 ** ((opponent - own) / 400));
    const expected = rounded(exact, 3);
    const shown = fixed(expected, 3);
    const found = { expected, figures: [[shown, say("expected score")]] };
    found.steps = [
      [say("Expected score"), `1 ÷ (1 + 10^((${opponent} − ${own}) ÷ 400)) = ${shown}`],
    ];
    for (const name of result ? [result] : Object.keys(RESULTS)) {
      const change = rounded(k * (RESULTS[name] - exact), 1);
      found[name] = change;
      const outcome = say("{change}, to {rating}", {
        change: signed(change, 1),
        rating: fixed(own + change, 1),
      });
      const label = { win: say("Win"), draw: say("Draw"), loss: say("Loss") }[name];
      found.steps.push([
        label,
        `${marked(k)} × (${asScore(RESULTS[name])} − ${shown}) = ${outcome}`,
      ]);
      if (result) found.figures.push([signed(change, 1), say("rating change")]);
    }
    return found;
  }

  // Shows in a place what `work` gives, if anything, and gives that too.
  function answer(id, work) {
    const place = document.getElementById(id);
    const alert = (text) => element("p", { className: "alert" }, text);
    const large = ([figure, label]) => element("span", {}, element("b", {}, figure), label);
    place.replaceChildren();
    try {
      const found = work();
      if (!found) return null;
      if (found.doubt) place.append(alert(found.doubt));
      place.append(element("p", { className: "figures" }, ...found.figures.map(large)));
      place.append(labelledList(found.steps));
      return found;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      place.append(alert(error.message));
    }
  }

  const typed = (name) => form.elements[name].value.trim();

  function update() {
    const [ratings, score, own, opponent, k, result] = FIELDS.map(typed);
    const found = answer(
      "performance",
      () => /[^\s,;]/.test(ratings) && score && performance(ratings, score),
    );
    document.getElementById("notional").hidden = !found?.notional;
    dpRows.forEach(
      (row, percent) => (row.ariaCurrent = found?.percent === percent ? "true" : null),
    );
    answer("elo", () => own && opponent && elo(own, opponent, k, result));
  }

  // The address holds what is typed, so that it can be saved or shared.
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
    const kept = FIELDS.filter((name) => name === "k" || typed(name)).map((name) => [
      name,
      typed(name),
    ]);
    const hash = String(new URLSearchParams(kept)).replaceAll("%2C", ",");
    history.replaceState(null, "", addressed(`#${hash}`));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", restore);
  restore();
  return { performance, elo, isAddressed };
})();
