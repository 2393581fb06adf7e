// Shows pushes, and says when the site cannot be reached. It stores nothing, so no page outlives a login.
const UNREACHABLE = {{ unreachable|tojson }};
const ICON = {{ static("frayed/icon-192.png")|tojson }};
const BADGE = {{ static("frayed/badge.png")|tojson }};

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])));

// What a proxy or a tunnel answers when the site behind it is off. Those from 520 are Cloudflare's.
const isFromAProxy = ({ status }) => status === 502 || status === 504 || status >= 520;

async function pageFor({ request, preloadResponse }) {
  try {
    const response = (await preloadResponse) ?? (await fetch(request));
    if (!isFromAProxy(response)) return response;
  } catch {
    // There is no connection, and the same page says so.
  }
  return new Response(UNREACHABLE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageFor(event));
});

addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, icon: ICON, badge: BADGE, data: path }));
});

// No tab is sent anywhere else, since someone may have been typing in it.
async function show(path) {
  const url = new URL(path, location.origin).href;
  const there = (await clients.matchAll({ type: "window" })).find((tab) => tab.url === url);
  return there ? there.focus() : clients.openWindow(url);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
