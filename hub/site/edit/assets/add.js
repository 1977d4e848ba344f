// The Add screen. Keep sends exactly what was previewed, and any edit asks for a new preview.
"use strict";

(() => {
  const [form, preview, previewed, keep, hint, chooser] =
    ["paste", "preview", "previewed", "keep", "keep-hint", "chooser"].map((id) => document.getElementById(id));
  let files = [];
  let ready = null; // The request that was previewed, while the form still says the same.
  let edits = 0;

  function base64Of(file) {
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
      reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`));
      reader.readAsDataURL(file);
    });
  }

  async function request() {
    const most = Number(form.dataset.mostBytes);
    if (files.reduce((sum, file) => sum + file.size, form.text.value.length) > most) {
      throw new Error(`That is more than ${most / 1e6} MB. Add it in parts, or run “hub ingest FILE”.`);
    }
    const typed = new FormData(form);
    const columns = [...form.querySelectorAll("[data-column]")].map((field) => [field.dataset.column, field.value]);
    return {
      ...Object.fromEntries(typed),
      features: typed.getAll("features"),
      columns: Object.fromEntries(columns),
      files: await Promise.all(files.map(async (file) => ({ name: file.name, base64: await base64Of(file) }))),
    };
  }

  function offer(values, words) {
    ready = values;
    keep.ariaDisabled = !values;
    hint.textContent = words;
  }

  function show(html) {
    // The server escapes whatever came from the paste.
    previewed.innerHTML = html;
    previewed.classList.remove("outdated");
    preview.querySelector(".problem").replaceChildren();
    document.getElementById("no-preview").hidden = Boolean(html);
    document.getElementById("keep-row").hidden = !html;
  }

  function outdate() {
    edits += 1;
    previewed.classList.add("outdated");
    offer(null, "You changed something. Preview it again.");
  }

  function setFiles(chosen) {
    files = chosen;
    const row = (file) => {
      const remove = hub.make("button", { type: "button", className: "close", ariaLabel: `Remove ${file.name}` }, "×");
      remove.onclick = () => { setFiles(files.filter((other) => other !== file)); chooser.focus(); };
      const size = hub.make("small", {}, `${Math.ceil(file.size / 1000).toLocaleString("en")} kB`);
      return hub.make("li", {}, hub.make("span", {}, file.name), size, remove);
    };
    document.getElementById("files").replaceChildren(...files.map(row));
    outdate();
  }

  function addFiles(list) {
    setFiles([...files, ...list]);
    chooser.value = "";
    form.requestSubmit();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    edit.run(form, async () => {
      const before = edits;
      const values = await request();
      const answer = await edit.post("preview", values).catch((error) => {
        document.getElementById("columns").open ||= error.message.includes("under Columns");
        throw error;
      });
      show(answer.html);
      document.getElementById("toast").replaceChildren(); // It would cover Keep.
      offer(answer.changes ? values : null, answer.changes ? "Nothing is written until you keep it." : "There is nothing new to keep.");
      edits === before ? preview.focus() : outdate();
    });
  });

  preview.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!ready) return;
    edit.run(preview, async () => {
      const before = edits;
      const answer = await edit.post("keep", ready);
      edit.report(answer, hub.make("a", { href: answer.next.href }, answer.next.label));
      show("");
      // Words that were typed while it was being kept are not yet in the hub.
      if (edits === before) {
        form.reset();
        setFiles([]);
        form.querySelectorAll("[data-other]").forEach((label) => (label.hidden = true));
      }
      form.text.focus();
      edit.screen.refresh().catch(() => {});
    });
  });

  form.addEventListener("input", (event) => event.target.matches("[type=search], [type=file]") || outdate());
  chooser.addEventListener("change", () => addFiles(chooser.files));
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    (preview.contains(event.target) ? preview : form).requestSubmit();
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", type === "dragover");
      if (type === "drop") addFiles(event.dataTransfer.files);
    });
  }
  addEventListener("hub:changed", (event) => {
    event.preventDefault();
    edit.screen.refresh().catch(() => {});
  });
  edit.screen.refresh = () => edit.refresh("edit-bar");
})();
