// Shows pushes, and opens the page that each is about. It keeps no page, since pages hold secrets.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("push", (event) => {
  /** @type {{ title: string, body: string, tag: string, path: string }} */
  const { title, body, tag, path } = event.data?.json() ?? {};
  const options = { body, tag, renotify: true, icon: "/icons/192.png", data: path };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, worker.location.origin)));
});

/**
 * A window that has the same game open is used again.
 * @param {URL} address
 */
async function show(address) {
  const game = (/** @type {string} */ url) => decodeURI(new URL(url).pathname.split("/")[2] ?? "");
  const windows = await worker.clients.matchAll({ type: "window" });
  const open = windows.find((client) => game(client.url) === game(address.href));
  await (open ? (await open.focus()).navigate(address) : worker.clients.openWindow(address));
}
