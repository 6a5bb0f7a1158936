/**
 * The service worker, which keeps the site's files for visits without a network.
 *
 * A new version takes over only when no tab of the old one is open, so that the two never mix.
 */

/** Set by `site.js`: the name of the folder with this version's files, and the files. */
declare const VERSION: string;
declare const FILES: string[];

/** TypeScript cannot check a page and a service worker together, so these are declared here. */
declare const clients: { claim(): Promise<void> };
interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Fetching extends Lasting {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** Other sites may share the origin, as they do on GitHub Pages. */
const PREFIX = `assay ${new URL(".", location.href).pathname} `;
const CACHE = PREFIX + VERSION;

async function install(): Promise<void> {
  // While a new version is being published, the first page may still be that of the old one.
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("the versions differ");

  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await Promise.all(["./", "index.html"].map((name) => cache.put(name, page.clone())));
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  // The page of the first visit starts more workers later, perhaps when the network has gone.
  await clients.claim();
}

async function respond(event: Fetching): Promise<Response> {
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  const kept = await caches.match(event.request, options);
  // Another site of the origin may have emptied the cache.
  if (!kept && event.request.mode === "navigate") event.waitUntil(install().catch(() => undefined));
  return kept ?? fetch(event.request);
}

addEventListener("install", (event) => (event as Lasting).waitUntil(install()));
addEventListener("activate", (event) => (event as Lasting).waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const fetching = event as Fetching;
  fetching.respondWith(respond(fetching));
});

export {};
