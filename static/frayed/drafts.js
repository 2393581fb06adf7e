// What is typed into a form stays in this browser until it is sent, discarded, or its writer logs out.
// A form with a password keeps no draft, and nor does a form or a box with autocomplete="off".
(() => {
  const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
  const SENDING = "frayed-sending";
  const user = document.body.dataset.user;
  const prefix = `frayed-draft ${user} `;
  const on = (name, handler) => document.addEventListener(name, handler);

  // This tab's drafts by key, so that another tab's typing never lands in a form that is open here.
  // A draft has `at`, and `fields`: by name, its value `now`, what it `was`, and its `opened` mark.
  const drafts = new Map();

  // A preview's form names the one that it confirms, so that declining it loses nothing.
  const keyOf = (form) => prefix + (form.dataset.confirms ?? form.getAttribute("action") ?? location.pathname);
  const keepsDraft = (form) => user && form?.matches("[method=post]:not([autocomplete=off], :has([type=password]))");
  const isKept = (input) => input.matches("[name]:not(button, [type=hidden], [type=file], [autocomplete=off])");
  const isWords = (input) => input.matches("textarea, [type=text]:not([data-number])");
  const isTick = (input) => input.matches("[type=checkbox], [type=radio]");
  const named = (form, name) => [...form.elements].filter((input) => input.name === name);
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  const valuesOf = (inputs) => inputs.filter((input) => !isTick(input) || input.checked).map((input) => input.value);

  function defaultsOf(inputs) {
    return inputs.flatMap((input) => {
      if (isTick(input)) return input.defaultChecked ? [input.value] : [];
      if (!input.options) return [input.defaultValue];
      return [([...input.options].find((option) => option.defaultSelected) ?? input.options[0]).value];
    });
  }

  function fill(inputs, values) {
    for (const input of inputs) {
      if (isTick(input)) input.checked = values.includes(input.value);
      else if (!input.options || [...input.options].some(({ value }) => value === values[0])) input.value = values[0] ?? "";
    }
  }

  function remember({ target: input }) {
    const { form, name } = input;
    if (!keepsDraft(form) || !isKept(input)) return;
    const key = keyOf(form), inputs = named(form, name);
    const fields = drafts.get(key)?.fields ?? {};
    const was = fields[name]?.was ?? defaultsOf(inputs);
    // The mark says which saved text this began from, so that an old draft overwrites no newer one.
    fields[name] = { was, now: valuesOf(inputs), words: isWords(input), opened: named(form, `opened-${name}`)[0]?.value };
    const changed = Object.values(fields).filter((field) => !same(field.was, field.now));
    drafts.set(key, { at: Date.now(), fields });
    // A dialog that is closed with only some ticks in it was cancelled.
    if (changed.some((field) => field.words || !form.closest("dialog"))) localStorage.setItem(key, JSON.stringify(drafts.get(key)));
    else localStorage.removeItem(key);
  }

  // Another tab may have stored a draft of its own since.
  function forget(key, stored = JSON.stringify(drafts.get(key))) {
    if (localStorage.getItem(key) === stored) localStorage.removeItem(key);
    drafts.delete(key);
  }

  // Gives what it replaced, in the same shape.
  function put(form, fields) {
    const replaced = {};
    for (const [name, { now, opened }] of Object.entries(fields)) {
      const inputs = named(form, name), [mark] = named(form, `opened-${name}`);
      if (!inputs.length || same(valuesOf(inputs), now)) continue;
      replaced[name] = { now: valuesOf(inputs), opened: mark?.value };
      fill(inputs, now);
      inputs.find((input) => now.includes(input.value))?.closest("details")?.setAttribute("open", "");
      if (mark && opened) mark.value = opened;
    }
    for (const [input] of Object.keys(replaced).map((name) => named(form, name))) {
      ["input", "change"].forEach((kind) => input.dispatchEvent(new Event(kind, { bubbles: true })));
    }
    return replaced;
  }

  function restore(form) {
    const key = keyOf(form), draft = JSON.parse(localStorage.getItem(key));
    drafts.delete(key);
    if (!draft) return;
    const changed = Object.entries(draft.fields).filter(([, field]) => !same(field.was, field.now));
    drafts.set(key, draft);
    const replaced = put(form, Object.fromEntries(changed));
    // Rows that were added to the form have to be drawn again, which its `data-redraws` button does.
    const redraw = form.querySelector("[data-redraws]");
    const missing = redraw ? changed.filter(([name]) => !named(form, name).length) : [];
    if (missing.length) {
      const values = { [redraw.name]: "", ...Object.fromEntries(missing.map(([name, field]) => [name, field.now])) };
      htmx.ajax("POST", redraw.getAttribute("hx-post"), { source: redraw, values });
    }
    if (!missing.length && !Object.keys(replaced).length) return;
    offerToDiscard(form, () => {
      put(form, { ...Object.fromEntries(missing.map(([name, field]) => [name, { now: field.was }])), ...replaced });
      forget(key, localStorage.getItem(key));
    });
  }

  function offerToDiscard(form, discard) {
    const notice = document.getElementById("draft-notice").content.firstElementChild.cloneNode(true);
    notice.querySelector("button").addEventListener("click", () => {
      discard();
      notice.remove();
      [...form.elements].find(isKept)?.focus();
    });
    form.prepend(notice);
  }

  const formsAt = (element) =>
    [element.closest("form"), ...element.querySelectorAll("form")].filter(keepsDraft);

  on("input", remember);

  // A form that comes back from the site lacks whatever was typed while it was on its way.
  let typingIn;

  on("htmx:beforeSwap", ({ detail }) => {
    const input = document.activeElement, inPage = !input.closest("dialog");
    if (inPage && detail.target.contains(input) && isKept(input)) typingIn = [input.id, input.selectionStart];
  });

  on("htmx:afterSettle", ({ target, detail }) => {
    if (!target.querySelector("input, textarea, select")) return;
    const cameBack = detail.requestConfig?.verb === "post";
    for (const form of formsAt(target)) {
      const fields = cameBack && drafts.get(keyOf(form))?.fields;
      if (fields) put(form, fields);
      else restore(form);
    }
    const [id, caret] = typingIn ?? [], input = document.getElementById(id);
    typingIn = null;
    input?.focus();
    if (input && caret !== null) input.setSelectionRange(caret, caret);
  });

  // A form has been sent when the site takes it, and does not answer with its next step.
  on("htmx:beforeOnLoad", ({ target: form, detail: { xhr } }) => {
    if (!form.matches("form") || xhr.status >= 300) return;
    const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const isNextStep = (other) => keyOf(other) === keyOf(form) && (other.dataset.confirms || [...other.elements].some(isKept));
    if (![...answer.forms].some(isNextStep)) forget(keyOf(form));
  });

  // Without htmx that shows on the next page: a form that was taken redirects, and not to the login.
  on("submit", ({ target: form, defaultPrevented }) => {
    if (form.matches("[data-logs-out]")) return dropStored((key) => key.startsWith(prefix));
    const key = keyOf(form);
    if (!defaultPrevented && drafts.has(key)) sessionStorage.setItem(SENDING, JSON.stringify([key, JSON.stringify(drafts.get(key))]));
  });

  function dropStored(isUnwanted) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("frayed-draft "));
    keys.filter(isUnwanted).forEach((key) => localStorage.removeItem(key));
  }

  on("DOMContentLoaded", () => {
    const sending = JSON.parse(sessionStorage.getItem(SENDING));
    sessionStorage.removeItem(SENDING);
    if (sending && user && performance.getEntriesByType("navigation")[0].redirectCount) forget(...sending);
    dropStored((key) => Date.now() - JSON.parse(localStorage.getItem(key)).at > KEPT_MS);
    formsAt(document.body).forEach(restore);
  });
})();
