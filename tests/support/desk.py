"""The local page, used as an arbiter uses it. Each step waits until the page has caught up."""

import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 90_000  # milliseconds; only a test that fails waits so long
_TRANSFER = """({files, text}) => {
    const data = new DataTransfer();
    for (const [name, content] of Object.entries(files)) data.items.add(new File([content], name));
    if (text) data.setData("text/plain", text);
    return data;
}"""
_SETTLED = """(patience) => new Promise((resolve, reject) => {
    const result = document.getElementById("result");
    const look = () => result.ariaBusy === "false" && resolve();
    new MutationObserver(look).observe(result, {attributes: true});
    setTimeout(() => reject(new Error("The page is still busy.")), patience);
    look();
})"""
# Until the browser has written what it was given, and so what a reload would find.
_KEPT = """() => new Promise((resolve) => {
    indexedDB.open("crosstab events").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction(["events", "contents"]);
        const counts = ["events", "contents"].map((name) => transaction.objectStore(name).count());
        transaction.oncomplete = () => resolve(counts.map((count) => count.result));
    };
})"""


@contextmanager
def serving(port=0):
    command = [sys.executable, "-m", "crosstab", "serve", "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        try:
            yield running.stderr.readline().split()[-1]
        finally:
            running.terminate()


class Desk:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE)
        self.report = page.frame_locator("#report")
        self.error, self.notice = page.locator("#error"), page.locator("#notice")
        self.findings, self.readings = page.locator("#findings"), page.locator("#readings")
        self.files = page.locator("#held .name")
        self.prizes, self.settled = page.locator("#prizes > .card"), page.locator("#settled li")
        self.best = self.prize("Best performance")
        self.settle()

    def settle(self):
        self.page.evaluate(_SETTLED, PATIENCE)

    def reload(self):
        self.page.reload()
        self.settle()

    def another_tab(self, address):
        page = self.page.context.new_page()
        page.goto(address)
        return Desk(page)

    def recent(self):
        """Goes to the list of recent events, and gives their links."""
        self.page.get_by_role("link", name="New or recent event").click()
        return self.page.locator("#events a")

    def kept(self):
        """How many events the browser holds, and how many files."""
        return self.page.evaluate(_KEPT)

    def drop(self, files=None, **tables):
        """Files by name, or CSV files by their stems."""
        files = (files or {}) | {f"{stem}.csv": text for stem, text in tables.items()}
        transfer = self.page.evaluate_handle(_TRANSFER, {"files": files})
        self.page.dispatch_event("body", "drop", {"dataTransfer": transfer})
        self.settle()

    def choose(self, button, name, text):
        content = text if isinstance(text, bytes) else text.encode()
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})
        self.settle()

    def paste(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")
        self.settle()

    def speak(self, code):
        with self.page.expect_navigation():
            self.page.locator("#language").select_option(code)
        self.settle()

    def unfold_all(self):
        self.page.locator("details").evaluate_all("all => all.forEach((one) => (one.open = true))")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True).first

    def press(self, name, within=None):
        self.button(name, within).click()
        self.settle()

    def field(self, label, within=None):
        """Its control, with the folds around it opened."""
        named = self.page.locator(".label").get_by_text(label, exact=True)
        field = (within or self.page.locator("#settings")).locator(".field", has=named).last
        field.evaluate(
            "f => { for (; f; f = f.parentElement) if (f.matches('details')) f.open = true }"
        )
        return field.locator("input, select, button").first

    def set(self, label, value, within=None):
        self._enter(label, value, within)
        self.settle()

    def _enter(self, label, value, within):
        control = self.field(label, within)
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.matches('select')"):
            control.select_option(label=value)
        else:
            control.fill(value)

    def tick(self, *labels):
        """In the dialog that is open."""
        for label in labels:
            self.page.get_by_role("dialog").get_by_label(label, exact=True).check()
        self.press("Done")

    def add_prize(self, name, **fields):
        self.page.locator("#add").click()
        card = self.prizes.nth(self.prizes.count() - 1)
        self.field("Goes by", card).select_option("")  # as the ranking, unless the fields say
        for label, value in {"Name": name, **fields}.items():
            self._enter(label.replace("_", " "), value, card)
        self.settle()
        return card

    def prize(self, name):
        return self.report.locator(".prize", has=self.report.get_by_role("heading", name=name))

    def winners(self, name):
        return self.prize(name).locator(".who")

    def download(self, button):
        with self.page.expect_download() as download:
            self.button(button).click()
        return Path(download.value.path()).read_bytes()

    def saved(self):
        return tomllib.loads(self.download("Save prize file").decode())
