// The service worker, turning notifications on and off, and telling the site that this page is in front.
(() => {
  const SAY_EVERY_MS = 20000;
  const DECLINED = `frayed-push-declined ${document.body.dataset.user}`;
  const WANTED = `frayed-push-wanted ${document.body.dataset.user}`;
  const root = document.documentElement;
  const device = () => document.getElementById("device");
  const on = (name, handler) => document.addEventListener(name, handler);
  const say = (notice) => htmx.trigger(document.body, "frayed:done", { notice });
  // A browser that keeps no site data refuses, and then has no notifications.
  const worker = navigator.serviceWorker?.register(device().dataset.worker).catch(() => null);
  const subscription = async () => (await worker).pushManager.getSubscription();

  function post(url, values = {}) {
    const body = new URLSearchParams({ ...values, csrfmiddlewaretoken: device().querySelector("input").value });
    return fetch(url, { method: "POST", body, keepalive: true, headers: { "HX-Request": "true" } });
  }

  async function standing() {
    if (!isSecureContext) return "insecure";
    // Only Safari has `standalone`, and on iOS it pushes only to a site on the Home Screen.
    if (!window.PushManager) return navigator.standalone === false ? "add-first" : "unsupported";
    if (!(await worker)) return "unsupported";
    if (Notification.permission === "denied") return "blocked";
    return "subscribed" in device().dataset && (await subscription()) ? "on" : "off";
  }

  async function show() {
    root.toggleAttribute("data-push-declined", DECLINED in localStorage);
    root.dataset.push = await standing();
  }

  async function turnOn() {
    // Safari asks only if this is the first thing that a tap does.
    return (await Notification.requestPermission()) === "granted" ? subscribe() : "This browser did not allow notifications.";
  }

  async function subscribe() {
    const applicationServerKey = await (await fetch(device().dataset.key)).text();
    // One from an earlier login may have lapsed, or have been made with another key.
    await (await subscription())?.unsubscribe();
    const { pushManager } = await navigator.serviceWorker.ready;
    const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
    const answer = await post(device().dataset.on, { endpoint, ...keys });
    if (answer.status === 422) return answer.text();
    if (!answer.ok) throw new Error(answer.statusText);
    device().dataset.subscribed = "";
    localStorage.setItem(WANTED, "");
    return "Notifications are on for this device.";
  }

  async function turnOff() {
    const answer = await post(device().dataset.off);
    if (!answer.ok) throw new Error(answer.statusText);
    delete device().dataset.subscribed;
    localStorage.removeItem(WANTED);
    localStorage.setItem(DECLINED, "");
    await (await subscription())?.unsubscribe();
    return "Notifications are off for this device.";
  }

  async function decline() {
    localStorage.setItem(DECLINED, "");
    return "You can turn notifications on later, on your account page.";
  }

  // A new password ends every subscription, and a push service can end one. A device that is still logged in takes another.
  async function resume() {
    const wanted = WANTED in localStorage && "inACampaign" in device().dataset && !document.hidden;
    if (wanted && (await standing()) === "off" && Notification.permission === "granted") await subscribe();
  }

  on("submit", ({ target }) => target.matches("[data-logs-out]") && localStorage.removeItem(WANTED));

  let busy = false;
  for (const [button, act] of Object.entries({ "[data-turn-push-on]": turnOn, "[data-turn-push-off]": turnOff, "[data-decline-push]": decline })) {
    on("click", async ({ target }) => {
      if (busy || !target.closest(button)) return;
      busy = true;
      const notice = await act().catch(() => "That did not work: the site or this browser’s push service could not be reached.");
      await show().finally(() => (busy = false));
      say(notice);
    });
  }

  // Nothing is pushed to any of someone's devices while one of their pages is in front.
  const number = Math.floor(Math.random() * 2 ** 31);
  let saidAt = 0;

  function report(inFront) {
    const url = device().dataset.tab;
    if (!url || !(inFront || saidAt)) return;
    saidAt = inFront ? Date.now() : 0;
    post(url, { number, is_in_front: inFront }).catch(() => (saidAt = 0));
  }

  setInterval(() => report(!document.hidden), SAY_EVERY_MS);
  on("visibilitychange", () => report(!document.hidden));
  on("htmx:oobAfterSwap", () => saidAt || report(!document.hidden));
  addEventListener("pageshow", () => report(!document.hidden));
  addEventListener("pagehide", () => report(false));
  resume().then(show, show);
})();
