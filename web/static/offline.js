// The service worker. The build puts VERSION and FILES in front of this.
/* global VERSION, FILES */

const FAMILY = `demine ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;
/** It is large, so it is kept only once it has been asked for. */
const READER = "demine/reader-wasm.js";

self.addEventListener("install", (event) => {
  const wanted = ["./", ...FILES.filter((file) => file !== READER)].map(
    (file) => new Request(file, { cache: "no-cache" }),
  );
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(wanted)));
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(FAMILY) && name !== CACHE;
  const dropped = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(dropped.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function answer(request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  const response = kept ?? (await fetch(request));
  if (!kept && response.ok && request.url.endsWith(READER)) await cache.put(request, response.clone());
  return response;
}
