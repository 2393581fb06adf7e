// A request to roll changes the tab's title, and chimes for those who want that.
(() => {
  const ASK_EVERY_MS = 10000;
  const LONGEST_EVENING_MS = 6 * 60 * 60 * 1000;
  const CHIMES = `frayed-chimes ${document.body.dataset.user}`;
  const CHIMED_FOR = "frayed-chimed-for";
  const title = document.title;
  const on = (name, handler) => document.addEventListener(name, handler);
  // A request is known by the address that rolls it.
  const inTheBanner = () => [...document.querySelectorAll(".roll-request form")].map((form) => form.getAttribute("action"));
  let known = inTheBanner(), hiddenAt = Date.now();

  function chime() {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
    const audio = new AudioContext();
    for (const [index, frequency] of [660, 880].entries()) {
      const start = index * 0.18, tone = new OscillatorNode(audio, { frequency }), volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    }
    setTimeout(() => audio.close(), 1500);
  }

  function show(requests) {
    document.title = requests.length ? `(${requests.length}) Roll · ${title}` : title;
    const fresh = requests.filter((each) => !known.includes(each)).sort().at(-1);
    known = [...new Set([...known, ...requests])];
    // Of several tabs, the first to hear of it chimes.
    if (fresh && CHIMES in localStorage && localStorage.getItem(CHIMED_FOR) !== fresh) {
      localStorage.setItem(CHIMED_FOR, fresh);
      chime();
    }
  }

  // A hidden page is not kept live, since that would mark its news as read. It asks for this alone.
  async function askWhileHidden() {
    const url = document.getElementById("device").dataset.requests;
    if (!url || !document.hidden || Date.now() - hiddenAt > LONGEST_EVENING_MS) return;
    const answer = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (answer?.ok && document.hidden) show((await answer.json()).requests);
  }

  setInterval(askWhileHidden, ASK_EVERY_MS);
  on("visibilitychange", () => (hiddenAt = Date.now()));
  on("htmx:oobAfterSwap", () => show(inTheBanner()));
  show(known);

  const box = document.getElementById("chime");
  if (!box) return;
  box.checked = CHIMES in localStorage;
  box.addEventListener("change", () => {
    if (!box.checked) return localStorage.removeItem(CHIMES);
    localStorage.setItem(CHIMES, "");
    chime();
  });
})();
