// One wish acts once, though the page may redraw its buttons between two tries.
(() => {
  const DOUBLE_CLICK_MS = 500;
  const SAME_SPOT_PX = 12;
  const RETRY_MS = 10 * 60 * 1000;

  // After a double click's first half, another scene's button may lie under the pointer.
  let last;

  function isSecondHalf(click, control) {
    const before = last;
    const goal = control.getAttribute("formaction") ?? control.form?.getAttribute("action");
    last = { at: click.timeStamp, x: click.clientX, y: click.clientY, goal };
    if (click.detail > 1) return true;
    // Not every phone counts taps.
    return (
      before?.goal && goal && before.goal !== goal && control.closest("[data-live]") &&
      last.at - before.at < DOUBLE_CLICK_MS &&
      Math.hypot(last.x - before.x, last.y - before.y) < SAME_SPOT_PX
    );
  }

  // Every tap on a button that `data-counts` is meant. Each waits for the answer to the one before.
  const taps = [];
  let counting = false;
  const wishOf = (button) => button.form.getAttribute("action") + button.value;

  function sendNextTap({ target: xhr }) {
    counting = false;
    if (xhr.status === 0 || xhr.status >= 400) taps.length = 0;
    while (taps.length && !counting) {
      const wish = taps.shift();
      [...document.querySelectorAll("[data-counts]")].find((each) => wishOf(each) === wish)?.click();
    }
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (!requestConfig.triggeringEvent?.submitter?.hasAttribute("data-counts")) return;
    counting = true;
    xhr.addEventListener("loadend", sendNextTap);
    // The next tap may come before the page is redrawn with a new key.
    requestConfig.elt.elements.once.value = crypto.getRandomValues(new Uint32Array(3)).join("");
  });

  document.addEventListener("click", (click) => {
    const control = click.target.closest("button:not([type=button]), a[hx-get]");
    const byKeyboard = click.detail === 0;
    if (control?.hasAttribute("data-counts")) {
      if (!counting) return;
      taps.push(wishOf(control));
    } else if (!control || byKeyboard || !isSecondHalf(click, control)) return;
    click.preventDefault();
    click.stopPropagation();
  }, { capture: true });

  // A request whose answer never came may have acted, so the same one again gets the same key.
  const unanswered = new Map();

  function contentOf({ path, formData }) {
    const chosen = [...formData].filter(([name]) => name !== "once" && name !== "csrfmiddlewaretoken");
    return JSON.stringify([path, chosen]);
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!detail.formData.has("once")) return;
    const content = contentOf(detail);
    const earlier = unanswered.get(content);
    if (earlier && Date.now() - earlier.at < RETRY_MS) detail.formData.set("once", earlier.key);
    else unanswered.set(content, { key: detail.formData.get("once"), at: Date.now() });
  });

  // Only these say what became of it. A proxy's 502 does not, and nor does an ended login.
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
    if (xhr.status < 400 || xhr.status === 422) unanswered.delete(contentOf(requestConfig));
  });
})();
