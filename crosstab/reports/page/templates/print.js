// `data-print` on the root names the one part to be printed: see print.css.
(() => {
  const root = document.documentElement;
  for (const menu of document.querySelectorAll(".printing")) menu.hidden = false;

  addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-part]");
    for (const menu of document.querySelectorAll("details.printing")) {
      if (button || !menu.contains(target)) menu.open = false;
    }
    if (!button) return;
    if (button.dataset.part) root.dataset.print = button.dataset.part;
    else delete root.dataset.print;
    print();
  });

  let unfolded = [];
  addEventListener("beforeprint", () => {
    const closed = document.querySelectorAll(":is(.fold, .prize > details):not([open], .screen)");
    for (const fold of closed) fold.open = true;
    unfolded.push(...closed);
  });
  addEventListener("afterprint", () => {
    for (const fold of unfolded) fold.open = false;
    unfolded = [];
    delete root.dataset.print;
  });
})();
