// Sends the forms of `hub serve --edit`, says what happened, and brings the screen up to date.
"use strict";

const edit = (() => {
  const TOAST_MS = 10000;
  const byId = (id) => document.getElementById(id);
  const token = document.querySelector("meta[name=hub-token]");
  const main = byId("main");
  const attempts = {};
  const busy = new Set();
  let lastWork = Promise.resolve();

  /** The server's answer. A refusal is thrown, with the `code` that the server gave it. */
  async function post(action, values) {
    let response, answer;
    try {
      response = await fetch(`/edit/${action}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-Hub-Token": token.content },
        // Under the page's own policy, some browsers would send no origin.
        referrerPolicy: "same-origin",
        body: JSON.stringify({ ...values, attempt: (attempts[action] ??= crypto.randomUUID()) }),
      });
      answer = await response.json();
    } catch {
      // The attempt keeps its id, so a write that did arrive is not made again.
      throw new Error("hub did not answer. Check that “hub serve --edit” is running, then try again.");
    }
    delete attempts[action];
    if (!response.ok) throw Object.assign(new Error(answer.error), { code: answer.code });
    return answer;
  }

  /** Does the work for a form, after any other form's. An error is shown in the form. */
  function enqueue(form, work) {
    if (busy.has(form.id)) return;
    setBusy(form, true);
    const place = () => byId(form.id)?.querySelector(".problem");
    lastWork = lastWork.then(work).then(() => place()?.replaceChildren(), async (error) => {
      if (error.code === "conflict" || error.code === "token") await screen.refresh().catch(() => {});
      place() ? place().replaceChildren(error.message) : toast(error.message, { tone: "bad" });
      place()?.scrollIntoView({ block: "nearest" });
    }).finally(() => setBusy(form, false));
  }

  /** For work that reads the screen: if it waited, it could act on what nobody has seen. */
  const run = (form, work) => busy.size || enqueue(form, work);

  function setBusy(form, isBusy) {
    isBusy ? busy.add(form.id) : busy.delete(form.id);
    form.ariaBusy = isBusy;
    form.toggleAttribute("data-busy", isBusy);
  }

  function toast(words, { notes = [], actions = [], tone = "good" } = {}) {
    const close = hub.make("button", { type: "button", className: "close", ariaLabel: "Dismiss" }, "×");
    close.onclick = () => { byId("toast").replaceChildren(); main.focus({ preventScroll: true }); };
    const text = hub.make("p", {}, words, ...notes.map((note) => hub.make("small", {}, note)));
    const message = hub.make("div", { className: tone }, text, ...actions, close);
    byId("toast").replaceChildren(message);
    // The bar goes on offering the undo. An error stays until it is dismissed.
    const fade = () => (message.matches(":hover, :focus-within") ? setTimeout(fade, TOAST_MS) : message.remove());
    if (tone !== "bad") setTimeout(fade, TOAST_MS);
  }

  /** Says what a write did, and offers to take it back. */
  function report({ summary, notes, changed, undo }, ...links) {
    const last = byId("undo");
    last.value = undo?.id ?? "";
    last.ariaDisabled = !undo;
    byId("last-write").textContent = undo?.summary ?? "";
    const button = hub.make("button", { type: "button", value: last.value }, "Undo");
    button.dataset.undo = "";
    toast(summary, { notes, actions: [...links, ...(changed && undo ? [button] : [])] });
  }

  /** Takes back the write with this id, or else the last one. */
  function undo(given) {
    enqueue(byId("edit-bar"), async () => {
      const id = given || byId("undo").value;
      if (!id) return toast("Nothing that was done here can be undone now.", { tone: "plain" });
      const answer = await post("undo", { id });
      report(answer);
      await screen.undone(answer.page);
    });
  }

  const isChanged = (field) =>
    field.options ? !field.selectedOptions[0].defaultSelected : field.value !== field.defaultValue;

  /** A `set` event for each page that has a changed list in this form. */
  function chosenValues(form) {
    const changed = [...form.querySelectorAll("select[data-page]")].filter(isChanged);
    return [...Map.groupBy(changed, (list) => list.dataset.page).values()].map((lists) => ({
      ...lists[0].dataset,
      trigger: "set",
      values: Object.fromEntries(lists.map((list) => [list.name, list.value])),
    }));
  }

  /** A place for typed text whose form is gone, as when someone else has decided first. */
  function unsaved(field) {
    field.removeAttribute("aria-describedby");
    const caption = hub.make("span", {}, "Your reason was not saved, as its decision no longer waits");
    return hub.make("label", { className: "card field unsaved" }, caption, field);
  }

  /** Gives an element new content. What was typed stays, and the focus stays or moves on. */
  function replace(element, content) {
    const typed = [...element.querySelectorAll("textarea[id], select[id]")].filter(isChanged);
    const focused = element.contains(document.activeElement) && document.activeElement;
    const place = [...element.querySelectorAll(".case")].findIndex((one) => one.contains(focused || null));
    element.replaceChildren(...content);
    for (const field of typed) {
      if (byId(field.id)) byId(field.id).value = field.value;
      else if (field.matches("textarea")) element.prepend(unsaved(field));
    }
    if (!focused) return;
    const cases = [...element.querySelectorAll(".case")];
    const next = byId(focused.id) ?? (place < 0 ? null : cases[place] ?? cases.at(-1));
    next ? next.focus() : (element.matches("[tabindex]") ? element : main).focus({ preventScroll: true });
  }

  /** Fetches this screen again, and replaces the parts with these ids. Returns the rest. */
  async function refresh(...ids) {
    const html = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html");
    token.content = fresh.querySelector("meta[name=hub-token]").content;
    for (const id of ids) replace(byId(id), fresh.getElementById(id).childNodes);
    document.documentElement.dataset.revision = fresh.documentElement.dataset.revision;
    return fresh;
  }

  // Add and Triage keep their own state, and so replace these. The graph can only reload.
  const screen = {
    refresh: async () => (byId("graph") ? location.reload() : refresh("edit-bar", "main")),
    undone: () => screen.refresh().catch(() => {}),
  };

  addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches(".action")) return;
    event.preventDefault();
    const trigger = event.submitter.value;
    const changes = trigger === "set" ? chosenValues(form) : [{ ...form.dataset, trigger, why: form.why?.value }];
    enqueue(form, async () => {
      report(await post("change", { changes }));
      if (form.why) (byId(form.why.id) ?? form.why).value = "";
      // The write is made. If this fails, live reload catches up.
      await screen.refresh().catch(() => {});
    });
  });
  // The second click of a double click may land on the button of the next page in a queue.
  addEventListener("click", (event) => {
    const button = event.target.closest("form .button, [data-undo]");
    if (button && event.detail > 1) {
      event.preventDefault();
      event.stopPropagation();
    } else if (button?.matches("[data-undo]")) undo(button.value);
  }, { capture: true });
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (isUndo && !event.repeat && !event.target.matches("textarea, [type=text], [type=search]")) undo();
  });
  addEventListener("beforeunload", (event) => {
    if ([...main.querySelectorAll("textarea")].some((field) => field.value.trim())) event.preventDefault();
  });

  return { post, run, report, undo, chosenValues, replace, refresh, screen };
})();
