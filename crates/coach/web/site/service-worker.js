// Serves the site from a cache when its host cannot be reached.
//
// The page itself always comes from the host if that answers, so a reload takes an update. Every
// other file has the hash of its contents in its path, so a cached copy is never out of date.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = service.registration.scope;
/** scripts/build-site fills in the hash, which makes the browser install this worker anew. */
const APP = `${SITE}app-HASH/`;
const CACHE = `pentago ${SITE}`;
/** A host that takes longer than this to give the page counts as out of reach. */
const PATIENCE = 4000;

/** @param {RequestInfo} request */
async function fromCacheOrHost(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** @returns {Promise<{files: string[], networks: string[]}>} The addresses of this version's files. */
async function listFiles() {
  const { files, networks } = await (await fromCacheOrHost(`${APP}site/files.json`)).json();
  return {
    files: files.map((/** @type {string} */ path) => APP + path),
    networks: Object.values(networks).map((path) => SITE + path),
  };
}

async function install() {
  const cache = await caches.open(CACHE);
  const cached = new Set((await cache.keys()).map((request) => request.url));
  await cache.addAll((await listFiles()).files.filter((address) => !cached.has(address)));
  // This copy of the page is sure to go with these files.
  const page = await (await fromCacheOrHost(`${APP}play/index.html`)).text();
  await cache.put(SITE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

/** This waits until no tab has the earlier version open, so its files can go. */
async function activate() {
  await service.clients.claim();
  const [cache, { files, networks }] = await Promise.all([caches.open(CACHE), listFiles()]);
  const needed = new Set([SITE, ...files, ...networks]);
  for (const request of await cache.keys()) if (!needed.has(request.url)) await cache.delete(request);
}

/** @param {Request} request */
async function loadPage(request) {
  const fromHost = fetch(request, { cache: "no-cache" });
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fromHost, tooLate]).catch(() => null);
  if (response instanceof Response && response.status < 500) return response;
  return (await caches.match(SITE, { cacheName: CACHE })) ?? fromHost;
}

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(activate()));
service.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = (origin + pathname).replace(SITE, "");
  if (path === "" || path === "index.html") event.respondWith(loadPage(event.request));
  else if (/^(app-\d+|networks)\//.test(path)) event.respondWith(fromCacheOrHost(event.request));
});
