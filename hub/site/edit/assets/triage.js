// The Triage screen: one paste at a time. It never waits for the rest of the site to be rebuilt.
"use strict";

(() => {
  const QUIET_MS = 3000;
  const RANKED_AT_ONCE = 16;
  const [triage, card, body, queue] =
    ["triage", "card", "card-body", "queue"].map((id) => document.getElementById(id));
  const rows = () => [...queue.querySelectorAll("li:not([hidden]) button")];
  const boxes = () => [...card.querySelectorAll(".options label:not([hidden]) input")];
  const rankings = new Map();
  let current;
  let lastUsed = 0;

  /** The features that may fit a paste. If they are not known, the next pastes are ranked too. */
  function candidates(row) {
    if (!rankings.has(row.value)) {
      const pages = rows().slice(rows().indexOf(row)).map((next) => next.value)
        .filter((page) => !rankings.has(page)).slice(0, RANKED_AT_ONCE);
      const ranking = edit.post("rank", { pages });
      for (const page of pages) rankings.set(page, ranking);
      ranking.catch(() => pages.forEach((page) => rankings.delete(page)));
    }
    return rankings.get(row.value).then((ranking) => ranking[row.value] ?? []);
  }

  /** Shows a paste. One that was settled elsewhere leaves the queue. */
  async function open(row) {
    lastUsed = Date.now();
    const left = rows().length + Number(triage.dataset.unlisted);
    Object.assign(document.getElementById("triage-count"), { textContent: left.toLocaleString("en") })
      .classList.toggle("none", !left);
    if (!row && left) return location.reload();
    triage.hidden = !row;
    document.getElementById("triaged").hidden = Boolean(row);
    if (!row) return document.getElementById("triaged").focus();
    const answer = await edit.post("card", { page: row.value, candidates: await candidates(row) }).catch((error) => {
      if (error.code !== "not-found") throw error;
    });
    if (!answer) return leave(row);
    const ticked = row === current ? new FormData(card).getAll("features") : null;
    // The server escapes whatever came from the paste.
    edit.replace(body, hub.make("template", { innerHTML: answer.html }).content.childNodes);
    for (const box of ticked ? card.querySelectorAll("[name=features]") : []) {
      box.checked = ticked.includes(box.value);
      box.parentElement.hidden &&= !box.checked;
    }
    current = row;
    for (const other of rows()) other.ariaCurrent = other === row;
    document.getElementById("card-place").textContent = `· ${rows().indexOf(row) + 1} of ${left.toLocaleString("en")}`;
    queue.querySelector("ol").scrollTop = row.offsetTop - 120;
    const ahead = rows()[rows().indexOf(row) + RANKED_AT_ONCE / 2];
    if (ahead) candidates(ahead).catch(() => {});
    // A screen reader names the card only when the focus enters it.
    card.blur();
    card.focus({ preventScroll: true });
    if (card.getBoundingClientRect().top < 0) card.scrollIntoView();
  }

  function leave(row) {
    const place = rows().indexOf(row);
    row.parentElement.hidden = true;
    current = null;
    body.replaceChildren();
    return open(rows()[place] ?? rows()[0]);
  }

  const step = (by) => edit.run(card, () => open(rows().at((rows().indexOf(current) + by) % rows().length)));

  /** `button` is Save, No feature or Decline. */
  async function settle(button) {
    const page = { ...body.firstElementChild.dataset };
    const features = button.value === "none" ? [] : new FormData(card).getAll("features");
    if (button.value === "save" && !features.length) {
      throw new Error("Tick a feature first, or choose No feature.");
    }
    const declined = button.dataset.status ? [{ ...page, trigger: "set", values: { status: button.dataset.status } }] : [];
    const changes = [{ ...page, trigger: "triage", features }, ...edit.chosenValues(card), ...declined];
    edit.report(await edit.post("change", { changes }));
    await leave(current);
  }

  const press = (value) => card.querySelector(`button[value=${value}]`)?.click();
  const keys = {
    Enter: () => press("save"),
    n: () => press("none"),
    d: () => press("decline"),
    f: () => card.querySelector("[type=search]")?.focus(),
    s: () => card.querySelector("[name=severity]")?.focus(),
    j: () => step(1),
    k: () => step(-1),
    u: () => edit.undo(),
  };

  document.getElementById("main").addEventListener("keydown", (event) => {
    const { target } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isTaken = key === "Enter" ? "a, button, summary" : "select, [type=search]";
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || target.matches(isTaken)) return;
    const action = /^[1-9]$/.test(key) ? () => boxes()[key - 1]?.click() : keys[key];
    if (!action) return;
    event.preventDefault();
    // A held key may move through the queue, but must not settle it.
    if (!event.repeat || "jk".includes(key)) action();
  });
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    edit.run(card, () => settle(event.submitter));
  });
  card.addEventListener("click", (event) => event.target.matches("[data-step]") && step(1));
  queue.addEventListener("click", (event) => {
    const row = event.target.closest("button");
    if (row) edit.run(card, () => open(row));
  });

  /** Takes in the pastes that have arrived or left. The one on show stays as it is. */
  async function catchUp({ isNeeded = true } = {}) {
    const started = lastUsed;
    const fresh = (await edit.refresh("edit-bar")).getElementById("triage");
    const path = current?.value;
    // An answer given meanwhile has made the fresh list out of date.
    if (!isNeeded && (lastUsed !== started || card.ariaBusy === "true")) return;
    if (path && !fresh.querySelector(`[value="${CSS.escape(path)}"]`)) return;
    queue.replaceChildren(...fresh.querySelector("#queue").childNodes);
    triage.dataset.unlisted = fresh.dataset.unlisted;
    current = rows().find((row) => row.value === path);
    if (current) current.ariaCurrent = true;
  }

  edit.screen.refresh = async () => {
    await catchUp();
    await open(current ?? rows()[0]);
  };
  edit.screen.undone = async (path) => {
    const find = () => queue.querySelector(`[value="${CSS.escape(path)}"]`);
    if (!find()) await catchUp();
    if (find()) find().parentElement.hidden = false;
    await open(find() ?? current ?? rows()[0]);
  };
  addEventListener("hub:changed", (event) => {
    event.preventDefault();
    if (Date.now() - lastUsed < QUIET_MS) return;
    lastUsed = Date.now();
    catchUp({ isNeeded: false }).then(() => triage.hidden && rows().length && step(1)).catch(() => {});
  });
  if (rows().length) edit.run(card, () => open(rows()[0]));
})();
