// The GM's box: a key reaches it, Tab takes a suggestion, and Up brings back recent lines.
(() => {
  const MOST_RECENT = 6;
  const form = document.getElementById("line-box"), box = form.elements.line;
  // Stored as a draft is, so that it expires, and goes when its writer logs out.
  const key = `frayed-draft ${document.body.dataset.user} lines ${form.getAttribute("action")}`;
  const recent = () => JSON.parse(localStorage.getItem(key))?.lines ?? [];

  function type(line) {
    box.value = line;
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function offerRecent() {
    const offer = (line) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "btn btn-plain btn-sm", textContent: line });
      button.dataset.line = line;
      return button;
    };
    document.getElementById("recent-lines").replaceChildren(...recent().map(offer));
  }

  document.addEventListener("keydown", (event) => {
    const isBusy = event.target.closest("input, textarea, select, dialog") || event.ctrlKey || event.metaKey || event.altKey;
    if (event.key.toLowerCase() !== "r" || isBusy) return;
    event.preventDefault();
    box.focus();
  });

  box.addEventListener("keydown", (event) => {
    const lines = recent(), suggested = form.querySelector("#line-preview [data-line]")?.dataset.line;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const completes = suggested?.toLowerCase().startsWith(box.value.toLowerCase()) && suggested !== box.value;
    if (event.key === "Tab" && !event.shiftKey && box.value && completes) type(suggested);
    else if (step && lines.length && (!box.value || lines.includes(box.value))) type(lines[lines.indexOf(box.value) + step] ?? "");
    else if (event.key === "Escape") type("");
    else return;
    event.preventDefault();
  });

  form.addEventListener("click", ({ target }) => target.dataset.line && type(target.dataset.line));

  form.addEventListener("htmx:afterRequest", ({ target, detail: { xhr, requestConfig } }) => {
    if (target !== form || !xhr.status || xhr.status >= 300) return;
    const sent = requestConfig.formData.get("line");
    const lines = [...new Set([sent.trim(), ...recent()])].slice(0, MOST_RECENT);
    localStorage.setItem(key, JSON.stringify({ at: Date.now(), lines }));
    form.elements.once.value = crypto.getRandomValues(new Uint32Array(3)).join("");
    if (box.value === sent) box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    offerRecent();
  });

  document.getElementById("dialog").addEventListener("close", () => box.value && box.focus());
  offerRecent();
})();
