// Search as you type. Words, and the file that holds each, are found as in screens/search_data.py.
"use strict";

(() => {
  const MOST_RESULTS = 20;
  const LONGEST_WORD = 40;
  const UNSPACED = "\\u3040-\\u30ff\\u3400-\\u9fff";
  const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");

  const [input, panel, results, count] =
    ["search", "found", "results", "found-count"].map((id) => document.getElementById(id));
  let selected = 0;
  let searching = Promise.resolve();

  const wordsOf = (text) =>
    (hub.fold(text).match(WORD) ?? []).map((word) => [...word].slice(0, LONGEST_WORD).join(""));

  /** From each page that has a word starting with this term, to how much that tells. */
  async function matches(term, { pages, wordFiles }) {
    const [first, second = 0] = [...term].map((letter) => letter.codePointAt(0));
    const found = new Map();
    for (const [word, gaps] of await hub.load(`words-${(first * 31 + second) % wordFiles}`)) {
      if (!word.startsWith(term)) continue;
      let place = 0;
      for (const gap of gaps) {
        const page = pages[(place += gap)];
        found.set(page, Math.max(found.get(page) ?? 0, word === term ? 2 : 1));
      }
    }
    for (const page of second ? found.keys() : pages) {
      page.words ??= wordsOf(page.title);
      // A short title that has the word is mostly about it.
      if (page.words.some((word) => word.startsWith(term))) {
        found.set(page, (found.get(page) ?? 0) + 4 + 4 / page.words.length);
      }
    }
    return found;
  }

  /** The pages that have every term, best first, and the newest first among equals. */
  async function find(terms) {
    const catalog = await hub.loadCatalog();
    const each = await Promise.all(terms.map((term) => matches(term, catalog)));
    const score = (page) => each.reduce((sum, found) => sum + found.get(page), page.open ? 0.5 : 0);
    return catalog.pages
      .filter((page) => each.every((found) => found.has(page)))
      .sort((one, other) => score(other) - score(one));
  }

  function highlighted(text, terms) {
    const isHit = (part) => terms.some((term) => hub.fold(part).startsWith(term));
    return text.split(/([\p{L}\p{N}]+)/u).map((part) => (isHit(part) ? hub.make("mark", {}, part) : part));
  }

  function option(page, place, terms) {
    const mark = hub.make("span", { className: `mark ${page.layer}`, ariaHidden: true }, page.symbol);
    mark.dataset.type = page.type;
    return hub.make(
      "a",
      { href: hub.root + page.href, id: `result-${place}`, role: "option", tabIndex: -1 },
      mark,
      hub.make("span", {}, ...highlighted(page.title, terms)),
      hub.make("small", {}, `${page.type}, ${page.status}`),
      hub.make("small", {}, ...highlighted(page.excerpt, terms)),
    );
  }

  async function search() {
    const query = input.value;
    const terms = wordsOf(query);
    if (!terms.length) return show(false);
    const pages = await find(terms).catch(() => null);
    if (query !== input.value) return;
    const best = pages?.slice(0, MOST_RESULTS) ?? [];
    results.replaceChildren(...best.map((page, place) => option(page, place, terms)));
    count.textContent = pages ? summary(pages.length) : "The search's data did not load.";
    show(document.activeElement === input);
    select(0);
  }

  function summary(total) {
    if (total > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${total.toLocaleString("en")} pages`;
    return ["No page has these words", "1 page"][total] ?? `${total} pages`;
  }

  function show(open) {
    panel.hidden = !open;
    input.ariaExpanded = open;
  }

  function select(place) {
    const options = [...results.children];
    selected = (place + options.length) % options.length;
    options.forEach((option, at) => (option.ariaSelected = at === selected));
    input.setAttribute("aria-activedescendant", options[selected]?.id ?? "");
    options[selected]?.scrollIntoView({ block: "nearest" });
  }

  const keys = {
    ArrowDown: () => select(selected + 1),
    ArrowUp: () => select(selected - 1),
    Enter: () => searching.then(() => panel.hidden || results.children[selected]?.click()),
    Escape: () => { input.value = ""; show(false); },
  };
  for (const cause of ["input", "focus"]) input.addEventListener(cause, () => (searching = search()));
  input.addEventListener("blur", () => show(false));
  // Pressing on a result must not take the focus, which would close the list before the click.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input[type=search]")) return;
    event.preventDefault();
    input.select();
  });
})();
