// When to ask whether this page is out of date: when the stream says so, or else every three seconds.
(() => {
  const POLL_EVERY = 3000;
  const LONGEST_SILENCE = 45000; // The server says something every 20 seconds.
  const LONGEST_RETRY = 30000;
  const address = document.currentScript.dataset.stream;
  const on = (name, handler) => addEventListener(name, handler);
  let stream, openedAt, heardAt, retry, failures = 0, polling = false, pollAgain = false;

  function poll() {
    if (document.hidden) return;
    // An answer replaces the element that asked, and htmx would drop what is queued on it.
    if (polling) pollAgain = true;
    else htmx.trigger(document.body, "frayed:poll");
  }

  document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
    if (target.id !== "poll") return;
    [polling, pollAgain] = [true, false];
    xhr.addEventListener("loadend", () => {
      polling = false;
      if (!xhr.status || xhr.status >= 500) setTimeout(poll, POLL_EVERY);
      else if (pollAgain) setTimeout(poll);
    });
  });

  // News of this page's own campaign needs no poll, which would cost a round trip.
  function hear(data) {
    [heardAt, failures] = [Date.now(), 0];
    const [word, ...campaigns] = data.split(" ");
    if (word !== "moved" || document.hidden) return;
    const asks = document.getElementById("poll")?.getAttribute("hx-get") ?? "";
    const isHere = (id) => asks.includes(id) || !asks.includes("campaign=");
    if (campaigns.some(isHere)) htmx.trigger(document.body, "frayed:changed");
    else poll();
  }

  // Over plain HTTP a browser allows six connections to a site, so its windows share one stream.
  // The window that opened one last keeps it, and passes on what it hears.
  const windows = new BroadcastChannel("frayed-stream");

  windows.onmessage = ({ data: { opened, said, closed } }) => {
    if (said) hear(said);
    else if (closed && !stream) listen();
    else if (opened > openedAt) letGo();
  };

  function letGo() {
    clearTimeout(retry);
    stream?.close();
    stream = heardAt = null;
  }

  function passOn() {
    if (stream) windows.postMessage({ closed: true });
    letGo();
  }

  function listen() {
    if (!address || document.hidden) return passOn();
    letGo();
    stream = new EventSource(address);
    openedAt = Date.now() + Math.random();
    windows.postMessage({ opened: openedAt });
    stream.onmessage = ({ data }) => {
      windows.postMessage({ said: data });
      hear(data);
    };
    // Left to itself, a browser gives up for good on a proxy's 502, and all tabs come back at once.
    stream.onerror = () => {
      letGo();
      retry = setTimeout(listen, Math.min(200 * 2 ** failures++, LONGEST_RETRY) * (0.5 + Math.random()));
    };
  }

  function comeBack() {
    listen();
    poll();
  }

  setInterval(() => {
    // A connection can die without a word, as when a laptop sleeps or a phone changes network.
    if (Date.now() - (heardAt ?? openedAt) > LONGEST_SILENCE) listen();
    if (!heardAt) poll();
  }, POLL_EVERY);

  document.addEventListener("visibilitychange", comeBack);
  on("online", comeBack);
  on("pageshow", ({ persisted }) => persisted && comeBack());
  on("pagehide", passOn);
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    // A working stream brings the news sooner, and then this poll finds nothing.
    if (detail.requestConfig.verb === "post" && detail.target.id === "dialog-body") setTimeout(poll, heardAt ? 1500 : 0);
  });
  document.addEventListener("frayed:ask", poll);
  listen();
})();
