// What every page needs: the theme, loading data, and comparing text.
"use strict";

const hub = (() => {
  const page = document.documentElement;
  const { root } = page.dataset;
  const loads = new Map();
  const receivers = new Map();

  /** The value in data/NAME.js. A script tag works from disk, where fetch does not. */
  function load(name) {
    if (!loads.has(name)) {
      loads.set(name, new Promise((resolve, reject) => {
        receivers.set(name, resolve);
        const onerror = () => { loads.delete(name); reject(new Error(`${name} did not load`)); };
        document.head.append(make("script", { src: `${root}data/${name}.js`, onerror }));
      }));
    }
    return loads.get(name);
  }

  let catalog;
  /** Every page as an object, and how many files the search's words are split over. */
  async function loadCatalog() {
    const { keys, rows, wordFiles } = await load("pages");
    const toPage = (row) => Object.fromEntries(keys.map((key, at) => [key, row[at]]));
    return (catalog ??= { pages: rows.map(toPage), wordFiles });
  }

  /** An element. Children that are strings become text, never markup. */
  function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  /** Text as it is compared: case and accents make no difference. */
  const fold = (text) =>
    text.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]/g, "").normalize("NFC").toLowerCase();

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    page.dataset.theme = (page.dataset.theme || system) === "dark" ? "light" : "dark";
    // Going back to the system's theme means following it again.
    stored((storage) => (storage.hubTheme = page.dataset.theme === system ? "" : page.dataset.theme));
  }

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined; // The browser forbids storage here.
    }
  }

  page.dataset.theme = stored((storage) => storage.hubTheme) ?? "";
  addEventListener("click", (event) => event.target.closest("#theme") && switchTheme());

  return { root, load, loadCatalog, make, fold, provide: (name, value) => receivers.get(name)(value) };
})();
