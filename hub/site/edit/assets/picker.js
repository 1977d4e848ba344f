// The tick boxes for features. Typing shows those that match, and Enter ticks the first of them.
"use strict";

(() => {
  const MOST_MATCHES = 6;

  /** Shows the features that are ticked or match the filter. Returns those that match. */
  function filter(picker) {
    const words = hub.fold(picker.querySelector("[type=search]").value).split(/\s+/).filter(Boolean);
    const labels = [...picker.querySelectorAll(".options label")];
    const text = (label) => hub.fold(`${label.querySelector("span").textContent} ${label.control.value.split("/").at(-1)}`);
    const found = words.length ? labels.filter((label) => words.every((word) => text(label).includes(word))) : [];
    // Of several that match, the shortest name is the closest.
    found.sort((one, other) => text(one).length - text(other).length);
    for (const label of labels) {
      const isOffered = !words.length && !("other" in label.dataset);
      label.hidden = !(isOffered || label.control.checked || found.slice(0, MOST_MATCHES).includes(label));
      label.classList.toggle("first", label === found[0]);
    }
    const more = found.length > MOST_MATCHES ? ` ${found.length - MOST_MATCHES} more match.` : "";
    const advice = found.length ? `Enter ticks “${found[0].querySelector("span").textContent}”.${more}` : "No feature matches.";
    picker.querySelector("[role=status]").textContent = words.length ? advice : "";
    return found;
  }

  const pickerOf = (event) => event.target.matches(".picker [type=search]") && event.target.closest(".picker");

  addEventListener("input", (event) => pickerOf(event) && filter(pickerOf(event)));
  addEventListener("keydown", (event) => {
    const picker = pickerOf(event);
    if (!picker || event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    const [first] = event.key === "Enter" ? filter(picker) : [];
    if (event.key === "Enter" && !first) return;
    if (first && !first.control.checked) first.control.click();
    event.target.value = "";
    filter(picker);
    (first?.control ?? picker.closest("form")).focus();
  }, { capture: true });
})();
