// Keeps the site for use offline, and takes what other apps share with it.

/** @type {ServiceWorkerGlobalScope} */
const scope = /** @type {any} */ (self);

/** `web/build` fills these in, so each release changes this file, which is how browsers notice one. */
const RELEASE = "";
/** @type {string[]} */
const FILES = [];

const ROOT = scope.registration.scope;
/** Other sites on the same host share its caches. */
const PREFIX = `gridlift site ${ROOT} `;
const CACHE = PREFIX + RELEASE;

// A new release waits until the old one's tabs are closed, so that no tab mixes the files of two.
scope.addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name === "index.html" ? "./" : name, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && request.url === `${ROOT}share`) event.respondWith(putAside(request));
  else if (request.method === "GET") event.respondWith(kept(request));
});

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([...old.map((name) => caches.delete(name)), scope.clients.claim()]);
}

/** @param {Request} request */
async function kept(request) {
  const address = request.url.replace(`${ROOT}index.html`, ROOT);
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

/** Leaves a shared form for install.js, and opens the page. @param {Request} request */
async function putAside(request) {
  const cache = await caches.open(`gridlift shared ${ROOT}`);
  await cache.put(`shared/${crypto.randomUUID()}`, new Response(await request.formData()));
  return Response.redirect(ROOT, 303);
}
