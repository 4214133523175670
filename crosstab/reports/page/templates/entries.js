// The address says which panel is open: a player's entry, the calculators, or none.
(() => {
  const entryPanel = document.getElementById("entry");
  const calculatorPanel = document.getElementById("calculator");
  const missing = document.getElementById("missing"); // says that a link names nobody
  const packed = document.getElementById("packed");
  const panels = [entryPanel, calculatorPanel];
  const OF_A_PLAYER = /^(p-|e\d+-p\d+$)/;
  let unpacked; // the HTML of all entries
  let opener; // the link in the page that gets the focus back

  function unpack() {
    const bytes = Uint8Array.from(atob(packed.textContent), (letter) => letter.charCodeAt(0));
    return new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
    ).text();
  }

  // The entry that holds this id. In a large event they are packed: see entries.py.
  async function entryWith(id) {
    unpacked ??= packed ? unpack() : document.getElementById("entries").textContent;
    const all = await unpacked;
    const at = all.indexOf(` id="${id}"`);
    if (at < 0) return null;
    const holder = document.createElement("template");
    holder.innerHTML = all.slice(all.lastIndexOf("<section", at), all.indexOf("</section>", at));
    return holder.content.firstElementChild;
  }

  async function copy(button, link) {
    const answer = button.parentNode.querySelector("output");
    try {
      await navigator.clipboard.writeText(link);
      answer.replaceChildren(say("Link copied"));
    } catch {
      const field = element("input", { value: link, readOnly: true });
      answer.replaceChildren(element("label", {}, say("Copy this link:"), field));
      field.select();
    }
  }

  function fill(entry) {
    const link = addressed(`#${entry.id}`);
    const heading = entry.querySelector("h2");
    for (const named of [entry, ...entry.querySelectorAll("[id]")]) named.removeAttribute("id");
    heading.after(document.getElementById("entry-tools").content.cloneNode(true));
    const button = entry.querySelector(".copy");
    button.hidden = !/^(file|https?):/.test(link); // the local page's preview has no lasting address
    button.addEventListener("click", () => copy(button, link));
    drawCourse(entry);
    entryPanel.ariaLabel = heading.textContent;
    entryPanel.replaceChildren(entry);
  }

  function show(wanted) {
    for (const panel of panels) if (panel !== wanted) panel.close();
    if (!wanted) return;
    if (!wanted.open) wanted.showModal();
    wanted.scrollTop = 0;
    wanted.focus({ preventScroll: true });
  }

  function idInAddress() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return "";
    }
  }

  // Opens what the address names.
  async function follow() {
    if (calculators.isAddressed()) return show(calculatorPanel);
    const id = idInAddress();
    const entry = OF_A_PLAYER.test(id) && (await entryWith(id));
    if (id !== idInAddress()) return;
    missing.hidden = Boolean(entry) || !OF_A_PLAYER.test(id);
    if (entry) {
      fill(entry);
      show(entryPanel);
      entry.querySelectorAll("a")[history.state?.leftBy]?.focus();
      return;
    }
    if (panels.some((panel) => panel.open)) backToThePage();
    // What is linked to may be folded away.
    document.getElementById(id)?.closest("details")?.setAttribute("open", "");
  }

  function close(event) {
    event.preventDefault();
    history.pushState(null, "", addressed(""));
    backToThePage();
  }

  function backToThePage() {
    show(null);
    // Whoever came by a player's link has no place in the page yet, so it is that player's row.
    if (!opener && missing.hidden) {
      opener = document.querySelector(entryPanel.querySelector("a")?.hash)?.querySelector("a");
      opener?.scrollIntoView({ block: "center" });
    }
    opener?.focus({ preventScroll: true });
  }

  for (const panel of panels) {
    // A selection that is dragged out of the panel ends in a click too, but did not begin outside.
    let beganOutside = false;
    const isOutside = (event) =>
      event.target === panel && event.clientX < panel.getBoundingClientRect().left;
    panel.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
    panel.addEventListener("click", (event) => {
      if (event.target === panel.querySelector("a") || (beganOutside && isOutside(event)))
        close(event);
    });
    panel.addEventListener("keydown", (event) => event.key === "Escape" && close(event));
    panel.addEventListener("cancel", close);
  }
  // In a notebook the page has no address of its own, and "#…" would lead to the notebook's.
  if (location.protocol === "about:")
    document.head.append(element("base", { href: addressed("") }));
  document
    .querySelector("main")
    .addEventListener("click", ({ target }) => (opener = target.closest("a")));
  // Back to an entry leads to the link by which it was left. The first link only closes it.
  entryPanel.addEventListener("click", ({ target }) => {
    const leftBy = [...entryPanel.querySelectorAll("a")].indexOf(target);
    if (leftBy > 0) history.replaceState({ leftBy }, "");
  });
  addEventListener("hashchange", follow);
  follow();
})();
