// The dialog, live regions, and telling the reader when a request failed.
(() => {
  const dialog = document.getElementById("dialog");
  const trouble = document.getElementById("dialog-trouble");
  const toast = document.getElementById("toast");
  const on = (name, handler) => document.addEventListener(name, handler);
  let toastTimer, refreshTimer, opener;

  function say(text) {
    toast.textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), 7000);
  }

  // A swap replaces elements, so focus is remembered by what the element is and says.
  const describe = (element) =>
    [element.tagName, element.getAttribute("href"), element.ariaLabel, element.form?.getAttribute("action"), element.textContent].join();

  function focusLike(description, regionId) {
    const region = document.getElementById(regionId) ?? document.getElementById("main");
    const twin = [...region.querySelectorAll("a, button, summary")].find((each) => describe(each) === description);
    if (!twin) region.tabIndex = -1;
    (twin ?? region).focus({ preventScroll: true });
  }

  on("htmx:beforeRequest", ({ detail, target }) => {
    if (detail.target.id === "dialog-body" && !dialog.open) {
      const active = target.closest(".menu")?.querySelector("summary") ?? document.activeElement;
      opener = [describe(active), target.closest("[data-live]")?.id];
    }
  });

  on("htmx:afterSwap", ({ target }) => {
    if (target.id !== "dialog-body") return;
    trouble.hidden = true;
    if (!dialog.open) dialog.showModal();
    const first = (selector) => target.querySelector(selector);
    const wanting = first(".is-invalid") ?? first("[data-focus]") ?? first("[data-error]");
    dialog.scrollTop = 0;
    if (wanting) wanting.focus();
    else (first(".result") ?? first("#dialog-title"))?.focus({ preventScroll: true });
    target.querySelectorAll("[data-leads-to]").forEach(leadTo);
  });

  // A long result can push its next question out of sight. This button shows only then.
  function leadTo(button) {
    const goal = document.getElementById(button.dataset.leadsTo);
    const watch = new IntersectionObserver((seen) => (button.hidden = seen.at(-1).isIntersecting), { root: dialog, rootMargin: "0px 0px -160px" });
    if (dialog.scrollHeight > dialog.clientHeight) watch.observe(goal);
    button.addEventListener("click", () => {
      goal.scrollIntoView();
      goal.focus({ preventScroll: true });
    });
  }

  dialog.addEventListener("close", () => {
    document.getElementById("dialog-body").replaceChildren();
    if (opener) focusLike(...opener);
  });

  on("click", ({ target }) => target.closest("[data-close]") && dialog.close());
  on("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      const summary = menu.querySelector("summary");
      if (!summary.contains(target)) menu.open = false;
    }
  });
  on("keydown", ({ key, target }) => {
    const menu = key === "Escape" && target.closest(".menu[open]");
    if (!menu) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
  on("click", ({ target }) => target.closest("[data-print]") && print());
  on("click", ({ target }) => {
    if (!target.matches("[data-copy]")) return;
    target.previousElementSibling.select();
    // navigator.clipboard needs HTTPS, which a site on a home network lacks.
    say(document.execCommand("copy") ? "Copied." : "Copy the selected link by hand.");
  });
  on("frayed:done", ({ detail }) => {
    dialog.close();
    say(detail.notice);
  });

  // Live regions. live.js decides when to ask about them.
  function refresh() {
    clearTimeout(refreshTimer);
    const url = document.querySelector("[data-live-url]")?.dataset.liveUrl ?? location.href;
    const regions = [...document.querySelectorAll("[data-live], #poll")].map((region) => `#${region.id}`);
    htmx.ajax("GET", url, { source: toast, target: toast, swap: "none ignoreTitle:true", selectOOB: regions.join() });
  }

  function refreshIn(milliseconds) {
    clearTimeout(refreshTimer);
    refreshTimer = setTimeout(refresh, milliseconds);
  }

  on("frayed:changed", refresh);

  on("input", ({ target }) => target.form?.setAttribute("data-filling", ""));

  // Two requests to roll can read alike, and differ in where their buttons lead.
  const gist = (region) => [region.textContent, ...[...region.querySelectorAll("form")].map((form) => form.getAttribute("action"))].join();

  const roleIn = (poll) => poll.getAttribute("hx-get").match(/role=(\w+)/)?.[1];

  on("htmx:oobBeforeSwap", ({ target: region, detail }) => {
    const fresh = detail.fragment.firstElementChild ?? detail.fragment;
    // The poll tells a page whose reader's role has changed where to go.
    if (region.id === "poll") {
      detail.shouldSwap = roleIn(fresh) === roleIn(region);
      return detail.shouldSwap || htmx.trigger(document.body, "frayed:ask");
    }
    // Swapping an unchanged banner would have screen readers announce it again.
    const same = region.parentElement.id === "banner" && gist(fresh) === gist(region);
    const filling = region.querySelector("[data-filling]");
    // The GM screen's panel may have turned to something else since this was asked for.
    const overtaken = fresh.dataset.showing !== region.dataset.showing;
    if (same || overtaken || (filling && region.dataset.live !== "children")) {
      detail.shouldSwap = false;
      return;
    }
    // Replacing a button in mid-click would lose the click, and in mid-request its answer.
    if (region.matches(":active") || region.querySelector(".htmx-request")) {
      detail.shouldSwap = false;
      return refreshIn(300);
    }
    for (const open of region.querySelectorAll("details[open][id]")) {
      fresh.querySelector(`#${CSS.escape(open.id)}`)?.setAttribute("open", "");
    }
    for (const closed of region.querySelectorAll("details[data-starts-open]:not([open])")) {
      fresh.querySelector(`#${CSS.escape(closed.id)}`)?.removeAttribute("open");
    }
    if (region.contains(document.activeElement)) {
      const description = describe(document.activeElement);
      queueMicrotask(() => region.contains(document.activeElement) || focusLike(description, region.id));
    }
    if (filling) {
      detail.shouldSwap = false;
      swapAroundTyping(region, fresh);
    }
  });

  // For a list whose children have ids. One that is being filled in is never moved, which would end the typing.
  function swapAroundTyping(region, fresh) {
    for (const child of [...region.children]) if (!child.querySelector("[data-filling]")) child.remove();
    const kept = new Map([...region.children].map((child) => [child.id, child]));
    let previous;
    for (const child of [...fresh.children]) {
      if (!kept.has(child.id)) previous ? previous.after(child) : region.prepend(child);
      previous = kept.get(child.id) ?? child;
    }
    htmx.process(region);
  }

  // A request that failed leaves the form as it was.
  const TROUBLES = {
    0: "The site cannot be reached. What you typed is still here: try again in a moment.",
    401: "Your login has ended. Log in again in another tab; what you typed is still here.",
    403: "That is not allowed, or this page has expired. Nothing was changed.",
    404: "That is no longer there. Nothing was changed.",
    413: "That is far longer than this form can take, so nothing was saved. Shorten it and try again.",
  };

  // A proxy can give up on a request that the site then carries out.
  const OUTCOME_UNKNOWN = "The site did not answer properly, so that may or may not have gone through. Look, and try again if it did not.";

  function complain({ target, detail }) {
    const status = detail.xhr.status;
    const background = target.id === "poll" || target === toast;
    if (target === toast && (!status || status >= 500)) refreshIn(3000);
    else if (target === toast) htmx.trigger(document.body, "frayed:ask");
    if (background && status !== 401) return;
    const text = TROUBLES[status] ?? (status >= 500 ? OUTCOME_UNKNOWN : "The site refused that, and nothing was changed.");
    if (!dialog.open) return say(text);
    trouble.textContent = text;
    trouble.hidden = false;
    if (!background) trouble.scrollIntoView();
  }
  ["htmx:responseError", "htmx:sendError", "htmx:timeout"].forEach((name) => on(name, complain));

  // Logging in again changes the CSRF token under a form that is still open.
  on("htmx:configRequest", ({ detail }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (token && detail.parameters.has("csrfmiddlewaretoken")) detail.parameters.set("csrfmiddlewaretoken", token);
  });
})();
