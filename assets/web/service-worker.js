// Caches the site's files, so that a later visit downloads nothing and works offline.
//
// A release is its page and the files that the page names. A new one is stored whole before its page replaces the old page.
// Tabs that are open go on with the release that they started with.
// Every visit looks for a new release before the page runs, so that a broken one cannot keep itself from being replaced.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = scope.registration.scope;

// Two sites may share a host.
const openCache = () => caches.open(`lifecube ${FOLDER}`);

/** @param {string} html */
function filesNamedIn(html) {
  const addresses = Array.from(html.matchAll(/["']\.\/([\w.-]+)["']/g), ([, name]) => FOLDER + name);
  return [...new Set(addresses)];
}

/** Whether a file's name has a content hash, in which case the file never changes. @param {string} address */
const hasHashInName = (address) => /[0-9a-f]{12}/.test(address.slice(FOLDER.length));

/** @param {boolean} isSuspect Whether the cached files may be damaged, and must all be downloaded again. */
async function storeNewestRelease(isSuspect) {
  const cache = await openCache();
  const response = await fetch(FOLDER, { cache: "no-cache" });
  const html = await response.text();
  const files = filesNamedIn(html);
  // A host's error page or a network's sign-in page must not be cached as a release.
  if (!response.ok || !files.some((file) => file.endsWith(".wasm"))) return;
  const keptHtml = await (await cache.match(FOLDER))?.text();
  if (html === keptHtml && !isSuspect) return;
  for (const file of files) {
    if (!isSuspect && hasHashInName(file) && (await cache.match(file))) continue;
    // The HTTP cache is trusted only for the first release. Later it might hold an error from a half-finished upload.
    const isDownloaded = hasHashInName(file) && !keptHtml;
    await cache.add(new Request(file, { cache: isDownloaded ? "force-cache" : "no-cache" }));
  }
  await cache.put(FOLDER, new Response(html, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

/** Deletes older releases, unless an open tab may need them. @param {string} runningHtml The page of the only tab. */
async function dropOlderReleases(runningHtml) {
  const tabs = await scope.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(FOLDER)).length > 1) return;
  const cache = await openCache();
  const html = await (await cache.match(FOLDER))?.text();
  if (!html) return;
  const wanted = [FOLDER, ...filesNamedIn(html), ...filesNamedIn(runningHtml)];
  for (const request of await cache.keys()) {
    if (!wanted.includes(request.url)) await cache.delete(request);
  }
}

/** @param {Request} request */
async function respond(request) {
  const file = request.url.split(/[?#]/)[0];
  const kept = await (await openCache()).match(file === `${FOLDER}index.html` ? FOLDER : file, { ignoreVary: true });
  return kept ?? fetch(request);
}

/** Makes one change to the cache at a time. Offline, the cached release stays. @param {() => Promise<unknown>} change */
const exclusively = (change) => navigator.locks.request(`lifecube refresh ${FOLDER}`, change).catch(() => {});

const hasCachedRelease = async () => Boolean(await (await openCache()).match(FOLDER));

/** Checks for a new release if one is cached. The first release is cached after the page starts, to avoid a second download. */
const refresh = () => exclusively(async () => (await hasCachedRelease()) && storeNewestRelease(false));

scope.addEventListener("install", (event) => {
  scope.skipWaiting();
  event.waitUntil(refresh());
});
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));

scope.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(FOLDER)) return;
  event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(refresh());
});

scope.addEventListener("message", (event) => {
  const { html, hasFailed } = /** @type {{ html?: string, hasFailed?: boolean }} */ (event.data);
  event.waitUntil(exclusively(async () => {
    if (hasFailed || !(await hasCachedRelease())) await storeNewestRelease(Boolean(hasFailed));
    else if (html) await dropOlderReleases(html);
  }));
});
