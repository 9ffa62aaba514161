// Looks through `findable`, which the files in search/ fill. Players' words only ever become text nodes.
const MOST = 50, BEFORE = 70, SHOWN = 240;
const PAST = ["repealed", "adopted", "rejected", "withdrawn", "void", "undone"];
const form = document.querySelector("#search"), list = document.querySelector("#results");
const count = document.querySelector("#count"), more = document.querySelector("#more");

// Without case, accents or curly quotes. Each character keeps its place, so that a match can be marked.
const fold = text => text.replace(/[‘’]/g, "'").replace(/[^\0-\x7f]/g, letter => {
  const plain = letter.normalize("NFD");
  return (/^.\p{Mn}+$/u.test(plain) ? plain : letter).toLowerCase()[0];
}).toLowerCase();
const tidy = text => text.normalize().replace(/\s+/g, " ");

const items = (window.findable ?? []).map(([kind, page, anchor, name, title, status, text], order) => {
  const heading = tidy(title ? `${name}: ${title}` : name);
  text = tidy(text);
  return { kind, page, anchor, name: fold(name), heading, status, text, order, head: fold(heading), body: fold(text) };
});

// A word matches from its start, and a number only whole. "Rule 21" and words in quotes stay together.
function patterns(query) {
  const terms = query.match(/"[^"]+"|\b(?:rule|proposal|cfj|sitting|suggestion|entry|intent) \d+|[^\s"]+/g) ?? [];
  return terms.map(term => term.replace(/^["(]+|[",.;:?!)]+$/g, "").trim()).filter(Boolean).map(term => {
    const start = /^[a-z0-9]/.test(term) ? "\\b" : "", end = /\d$/.test(term) ? "(?!\\d)" : "";
    return new RegExp(start + term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + end);
  });
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function excerpt(item, wanted) {
  const any = new RegExp(wanted.map(pattern => pattern.source).join("|"), "g");
  const first = item.body.search(any);
  const start = first > BEFORE ? Math.min(item.body.indexOf(" ", first - BEFORE) + 1 || first, first) : 0;
  const text = item.text.slice(start, start + SHOWN), pieces = start ? ["…"] : [];
  let at = 0;
  for (const found of item.body.slice(start, start + SHOWN).matchAll(any)) {
    pieces.push(text.slice(at, found.index), element("mark", {}, text.substr(found.index, found[0].length)));
    at = found.index + found[0].length;
  }
  return [...pieces, text.slice(at), start + SHOWN < item.text.length ? "…" : ""];
}

function search(most = MOST) {
  const query = fold(tidy(form.q.value)).replace(/[“”]/g, '"').trim(), wanted = patterns(query);
  const pages = new Map();
  for (const item of wanted.length ? items : []) {
    if (form.kind.value && item.kind !== form.kind.value) continue;
    if (!wanted.every(pattern => pattern.test(item.head) || pattern.test(item.body))) continue;
    // The law as it stands comes first: an adopted proposal only repeats its rule.
    const past = item.anchor || PAST.includes(item.status);
    const rank = 8 * (item.name === query) + 2 * wanted.every(pattern => pattern.test(item.head)) - 3 * !!past;
    if (!(pages.get(item.page)?.rank >= rank)) pages.set(item.page, { ...item, rank });
  }
  const found = [...pages.values()].sort((one, other) => other.rank - one.rank || one.order - other.order);
  count.textContent = wanted.length ? `${found.length || "No"} result${found.length === 1 ? "" : "s"}.` : "";
  more.hidden = found.length <= most;
  list.replaceChildren(...found.slice(0, most).map(item => element("li", {},
    element("a", { href: item.page + item.anchor }, item.heading),
    item.status ? element("span", { className: `badge ${item.status.toLowerCase().replaceAll(" ", "-")}` }, item.status) : "",
    element("small", {}, ...excerpt(item, wanted)))));
}

const asked = new URLSearchParams(location.search);
form.q.value = asked.get("q") ?? "";
form.kind.value = asked.get("kind") ?? "";
form.addEventListener("input", () => {
  search();
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});
form.addEventListener("submit", event => { event.preventDefault(); form.q.blur(); });
more.addEventListener("click", () => search(Infinity));
form.hidden = false;
form.q.focus();
search();
