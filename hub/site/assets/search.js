// Search as you type. A served site asks the server. In a static one, words and the file that holds
// each are found as in screens/search_data.py.
"use strict";

(() => {
  const RESULTS_A_STEP = 20;
  const LONGEST_WORD = 40;
  const UNSPACED = "\\u0e01-\\u0e5b\\u3040-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff";
  const UNSPACED_START = new RegExp(`^[${UNSPACED}]`);
  const PIECE = 3;
  const WORD = new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");

  const [input, panel, results, count, more] =
    ["search", "found", "results", "found-count", "found-more"].map((id) => document.getElementById(id));
  let selected = 0;
  let limit = RESULTS_A_STEP;
  let searching = Promise.resolve();

  const wordsOf = (text) =>
    (hub.fold(text).match(WORD) ?? []).map((word) => [...word].slice(0, LONGEST_WORD).join(""));

  /** Text without spaces is looked up in overlapping pieces, which keeps its characters in order. */
  const piecesOf = (word) => UNSPACED_START.test(word)
    ? Array.from({ length: Math.max(1, word.length - PIECE + 1) }, (_, at) => word.slice(at, at + PIECE))
    : [word];
  const isIn = (word, term) => (UNSPACED_START.test(term) ? word.includes(term) : word.startsWith(term));

  /** From each page that has a word starting with this term, to how much that tells. */
  async function matches(term, { pages, wordFiles }) {
    const [first, second = 0] = [...term].slice(0, UNSPACED_START.test(term) ? 1 : 2).map((letter) => letter.codePointAt(0));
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
      if (page.words.some((word) => isIn(word, term))) {
        found.set(page, (found.get(page) ?? 0) + 4 + 4 / page.words.length);
      }
    }
    return found;
  }

  /** The pages that have every term, best first, and the newest first among equals. */
  async function find(terms) {
    const catalog = await hub.loadCatalog();
    const each = await Promise.all(terms.flatMap(piecesOf).map((term) => matches(term, catalog)));
    const score = (page) => each.reduce((sum, found) => sum + found.get(page), page.open ? 0.5 : 0);
    return catalog.pages
      .filter((page) => each.every((found) => found.has(page)))
      .sort((one, other) => score(other) - score(one));
  }

  function highlighted(text, terms) {
    const isHit = (part) => terms.some((term) => hub.fold(part).startsWith(term));
    const unspaced = terms.filter((term) => UNSPACED_START.test(term));
    const word = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`;
    return text.split(new RegExp(`(${[...unspaced, word].join("|")})`, "u")).map((part) => (isHit(part) ? hub.make("mark", {}, part) : part));
  }

  /** The best results from the site's own data. */
  async function findHere(query) {
    const terms = wordsOf(query);
    const pages = await find(terms);
    const rows = pages.slice(0, limit).map((page) =>
      ({ ...page, title: highlighted(page.title, terms), passage: highlighted(page.excerpt, terms) }));
    return { rows, hasMore: pages.length > limit, said: summary(pages.length) };
  }

  /** What `hub search` finds. One request runs at a time, and only for what is still in the box. */
  async function findServed(query) {
    await searching;
    if (query !== input.value) return null;
    const patience = setTimeout(() => {
      count.textContent = "Searching. The first time, hub reads the project’s documents.";
      show(document.activeElement === input);
    }, 1000);
    const answer = await fetch(`/search.json?${new URLSearchParams({ q: query.slice(0, 1000), limit })}`)
      .then((response) => response.json()).finally(() => clearTimeout(patience));
    const marked = (parts) => parts.map(([text, isMatch]) => (isMatch ? hub.make("mark", {}, text) : text));
    const rows = (answer.results ?? []).map((row) => ({ ...row, title: marked(row.title), passage: marked(row.passage) }));
    const number = answer.more ? `The best ${rows.length}` : ["Nothing", "1 result"][rows.length] ?? `${rows.length} results`;
    return { rows, hasMore: answer.more, said: answer.error ?? `${number} in the hub, documents and commits` };
  }

  function option(page, place) {
    const mark = hub.make("span", { className: `mark ${page.layer}`, ariaHidden: true }, page.symbol);
    mark.dataset.type = page.type;
    return hub.make(
      "a",
      { href: page.url ?? hub.root + page.href, id: `result-${place}`, role: "option", tabIndex: -1 },
      mark,
      hub.make("span", {}, ...page.title),
      hub.make("small", { className: page.place ? "place" : "" }, page.place ?? `${page.type}, ${page.status}`),
      hub.make("small", {}, ...page.passage),
    );
  }

  /** Lists the first `limit` results, and selects the one at `place`. */
  async function search(place = 0) {
    const query = input.value;
    if (!wordsOf(query).length) return show(false);
    const found = await (document.documentElement.dataset.revision ? findServed : findHere)(query).catch(() => null);
    if (query !== input.value) return;
    results.replaceChildren(...(found?.rows ?? []).map(option));
    count.textContent = found?.said ?? "The search's data did not load.";
    more.hidden = !found?.hasMore;
    show(document.activeElement === input);
    select(place);
  }

  function showMore() {
    limit += RESULTS_A_STEP;
    searching = search(results.children.length);
  }

  function summary(total) {
    if (total > limit) return `The best ${limit} of ${total.toLocaleString("en")} pages`;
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
    ArrowDown: () => (selected === results.children.length - 1 && !more.hidden ? showMore() : select(selected + 1)),
    ArrowUp: () => select(selected - 1),
    Enter: () => searching.then(() => panel.hidden || results.children[selected]?.click()),
    Escape: () => { input.value = ""; show(false); },
  };
  for (const cause of ["input", "focus"]) {
    input.addEventListener(cause, () => {
      limit = RESULTS_A_STEP;
      searching = search();
    });
  }
  more.addEventListener("click", showMore);
  input.addEventListener("blur", () => show(false));
  // Pressing on a result must not take the focus, which would close the list before the click.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.isComposing) return;
    event.preventDefault();
    keys[event.key]();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input[type=search], input[type=text], textarea, select")) return;
    event.preventDefault();
    input.select();
  });
})();
