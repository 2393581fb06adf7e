// The GM screen's side panel. What it shows is in the address, so Back, a reload and live updates all keep it.
(() => {
  const TYPING_PAUSE_MS = 150;
  const panel = document.getElementById("panel"), form = document.getElementById("panel-search"), box = form.elements.q;
  const screen = new URL(form.action).pathname, campaign = screen.replace(/screen\/$/, "");
  const on = (name, handler) => document.addEventListener(name, handler);
  const content = document.getElementById("panel-content");
  const body = () => document.getElementById("panel-body");
  const hits = () => [...panel.querySelectorAll(".hits a")];
  const isSearching = () => new URLSearchParams(location.search).has("q");
  let opener, typing, whenShown;

  // The query that shows a link's target here: "" closes the panel, and undefined leaves the link alone.
  function queryFor(link) {
    if (link.origin !== location.origin || !link.pathname.startsWith(campaign) || link.matches("[hx-get], [data-leaves], [href^='#']")) return;
    if (link.pathname === screen) return link.search;
    const path = link.pathname.slice(campaign.length);
    const [, kind, id] = path.match(/^(page|character|event)s\/([0-9a-f-]{36})\/$/) ?? [];
    if (kind) return `?${kind}=${id}`;
    if (path === "rules/" && link.hash) return `?rule=${link.hash.slice(1)}`;
  }

  function show(then) {
    clearTimeout(typing);
    whenShown = then;
    panel.hidden = !/^\?(page|character|event|adventure|rule|q)=/.test(location.search);
    document.getElementById("panel-back").hidden = !history.state?.cameFromPanel;
    // htmx rejects a request that a newer one replaces, and reports real failures by itself.
    if (!panel.hidden) return htmx.ajax("GET", screen + location.search, { source: form, target: content }).catch(() => {});
    htmx.trigger(form, "htmx:abort");
    body().replaceChildren();
    body().dataset.showing = box.value = "";
    // A live update may have replaced the link that opened it.
    const twin = [...document.querySelectorAll("main a")].find((each) => each.href === opener?.href && each.checkVisibility());
    (opener?.isConnected ? opener : twin ?? document.getElementById("main")).focus({ preventScroll: true });
  }

  function go(query, then) {
    if (panel.hidden) opener = document.activeElement;
    const refines = isSearching() && query.startsWith("?q=");
    if (refines || query === location.search) history.replaceState(history.state, "", screen + query);
    else history.pushState({ cameFromPanel: !panel.hidden }, "", screen + query);
    show(then);
  }

  const search = (then) => go(`?${new URLSearchParams({ q: box.value })}`, then);
  const focusHeading = () => body().querySelector("h2").focus({ preventScroll: true });

  function startSearch() {
    if (!isSearching()) search();
    box.focus();
    box.select();
  }

  on("htmx:afterSettle", ({ target }) => {
    if (target !== content || whenShown === null) return;
    content.scrollTop = 0;
    const said = body().querySelector("[data-says]")?.textContent ?? `${hits().length} found`;
    document.getElementById("panel-status").textContent = isSearching() ? said : "";
    const then = whenShown;
    whenShown = null;
    then?.();
  });

  on("click", (event) => {
    const link = event.target.closest("main a[href], dialog a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const query = queryFor(link);
    if (query === undefined && link.hash !== "#scratch-pad") return;
    event.preventDefault();
    if (query === undefined) return openScratchPad();
    document.getElementById("dialog").close();
    if (query === "?q=") startSearch();
    else go(query, focusHeading);
  });

  function openScratchPad() {
    go("");
    const pad = document.querySelector(".scratch-pad");
    pad.open = true;
    (pad.querySelector("textarea") ?? pad.firstElementChild).focus();
  }

  on("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    startSearch();
  });

  panel.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = [box, ...hits()];
    if (event.isComposing) return;
    if (event.key === "Escape") go("");
    else if (step && stops.includes(event.target)) stops[stops.indexOf(event.target) + step]?.focus();
    else return;
    event.preventDefault();
  });

  box.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(search, TYPING_PAUSE_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search(() => hits()[0]?.click());
  });
  document.getElementById("panel-back").addEventListener("click", () => history.back());
  addEventListener("popstate", () => {
    // Following a footnote changes only the hash.
    if (location.search.slice(1) === body().dataset.showing) return;
    box.value = new URLSearchParams(location.search).get("q") ?? box.value;
    show(focusHeading);
  });
})();
