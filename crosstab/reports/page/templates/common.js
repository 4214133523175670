// What the scripts of every page share, the local one's too.

// A text in the page's language. TEXTS is `script_texts` of templating.py, which finds each literal.
const say = (english, values = {}) =>
  (TEXTS[english] ?? english).replace(/\{(\w+)[^}]*\}/g, (_, name) => values[name]);

// A new element. A text among its children only ever becomes a text node.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Pairs of a label and a text, as a list.
function labelledList(pairs) {
  const row = ([label, text]) => [element("dt", {}, label), element("dd", {}, text)];
  return element("dl", {}, ...pairs.flatMap(row));
}

// A bare "#…" is refused in a page that another page made, as the local one does.
const addressed = (hash) => location.href.split("#")[0] + hash;
