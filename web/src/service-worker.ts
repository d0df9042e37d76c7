// Adds the headers that threads need, on any host, and serves the app when the network does not.

interface Extendable extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Extendable {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
  addEventListener(
    type: "install" | "activate" | "message",
    listener: (event: Extendable) => void,
  ): void;
}

/** The build puts these in front. */
declare const site: { edition: string; files: string[] };

const scope = self as unknown as Scope;
const prefix = `petri ${scope.registration.scope} `;

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

/** An edition is stored whole or not at all, and the last one stays until then. */
async function keep(): Promise<void> {
  const cache = await caches.open(prefix + site.edition);
  if (!(await cache.match("./"))) {
    await cache.addAll(site.files.map((file) => new Request(file, { cache: "no-cache" })));
  }
  for (const name of await ownCaches()) {
    if (name !== prefix + site.edition) await caches.delete(name);
  }
  // An exported site may have a pattern of its own.
  if ((await (await cache.match("./"))?.text())?.includes("served=1"))
    await cache.add("served-pattern");
}

async function fetchOrKept(request: Request): Promise<Response> {
  try {
    return await fetch(request, request.mode === "navigate" ? undefined : { cache: "no-cache" });
  } catch (error) {
    for (const cacheName of await ownCaches()) {
      const wanted = request.mode === "navigate" ? "./" : request;
      const kept = await caches.match(wanted, { cacheName, ignoreSearch: true, ignoreVary: true });
      if (kept) return kept;
    }
    throw error;
  }
}

async function isolated(request: Request): Promise<Response> {
  const response = await fetchOrKept(request);
  if (response.status === 0) return response; // A redirect, which cannot be read.
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  if (request.url.endsWith(".wasm")) headers.set("Content-Type", "application/wasm");
  return new Response(response.body, { status: response.status, headers });
}

/** Other pages may share the app's folder, and are left alone. */
function isOurs(url: string): boolean {
  const path = url.split(/[?#]/)[0];
  return [...site.files, "index.html", "served-pattern"].some(
    (file) => new URL(file, scope.registration.scope).href === path,
  );
}

scope.addEventListener("install", (event) => event.waitUntil(scope.skipWaiting()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("message", (event) => event.waitUntil(keep()));
scope.addEventListener("fetch", (event) => {
  if (isOurs(event.request.url)) event.respondWith(isolated(event.request));
});
