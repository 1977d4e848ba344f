// A served page follows the hub's files. It reloads only when that would lose nothing.
"use strict";

(() => {
  const QUIET_MS = 1500;
  const PATIENCE_MS = 30000;

  const page = document.documentElement;
  const notice = hub.make("p", { id: "live", role: "status" });
  const edited = new Set();
  let lastAction = -Infinity;
  let isPressed = false;
  let leftAt = -Infinity; // A link such as mailto: starts to leave, and then the page stays.
  let failures = 0;

  /** Whether a reload would swallow a click that is under way, or stop a scroll. */
  const isActing = () =>
    isPressed || performance.now() < Math.max(lastAction + QUIET_MS, leftAt + PATIENCE_MS);

  /** Whether a reload would lose something that the reader typed, chose, selected or opened. */
  function hasWork() {
    const holdsInput = (field) => field.isConnected && (field.value || field.defaultValue);
    return [...edited].some(holdsInput)
      || document.activeElement.matches("input, textarea, select")
      || document.querySelector("dialog[open], [data-busy]")
      || !getSelection().isCollapsed;
  }

  function say(state, ...words) {
    if (notice.className === state) return;
    notice.className = state;
    notice.replaceChildren(...words);
  }

  async function ask(address) {
    return fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  }

  async function follow() {
    const shown = page.dataset.revision;
    const answer = await ask("/revision.txt");
    const revision = answer?.ok && (await answer.text().catch(() => ""));
    failures = revision ? 0 : failures + 1;
    if (!revision) {
      // One request may fail because the reader is leaving the page.
      if (failures > 1) say("stopped", "The server has stopped, so this page may be out of date. Run hub serve again.");
      return;
    }
    // A screen that updates itself sets a new revision, or cancels the event.
    if (revision === shown || shown !== page.dataset.revision) return say("");
    if (!dispatchEvent(new Event("hub:changed", { cancelable: true }))) return say("");
    // The change is the page's own, and the form that is saving it will set the new revision.
    if (document.querySelector("[data-busy]")) return;
    // The server rebuilds now, so that the reload leaves no time to start typing.
    if (!hasWork() && !isActing()) await ask(location.href);
    if (hasWork()) {
      const reload = hub.make("button", { type: "button", className: "button", onclick: () => location.reload() }, "Reload");
      say("changed", "The hub has changed. ", reload);
    } else if (!isActing()) {
      location.reload();
    }
  }

  async function poll() {
    const started = Date.now();
    if (!document.hidden) await follow();
    // A large hub takes longer to look through, and is asked less often.
    setTimeout(poll, Math.min(10000, Math.max(1000, 10 * (Date.now() - started))));
  }

  for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu", "keydown", "wheel"]) {
    addEventListener(type, () => {
      lastAction = performance.now();
      isPressed = type === "pointerdown";
    }, { capture: true, passive: true });
  }
  addEventListener("input", (event) => edited.add(event.target), true);
  addEventListener("beforeunload", () => { leftAt = performance.now(); });
  addEventListener("pageshow", () => { leftAt = -Infinity; });
  document.body.append(notice);
  setTimeout(poll, 1000);
})();
