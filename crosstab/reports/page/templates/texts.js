// A text in the page's language. TEXTS is `script_texts` of templating.py, which finds each literal.
const say = (english, values = {}) =>
  (TEXTS[english] ?? english).replace(/\{(\w+)[^}]*\}/g, (_, name) => values[name]);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// A bare "#…" is refused in a page that another page made, as the local one does.
const addressed = (hash) => location.href.split("#")[0] + hash;
