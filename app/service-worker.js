// Serves the app from a cache, and takes shared pictures. The build puts VERSION and FILES (each
// one's hash by address) before this line.
//
// A new version installs only if every file matches its hash. It does not call `skipWaiting`, so it
// takes over once the old one's last tab has closed, and never in the middle of a level.

const { scope } = registration;
const PREFIX = `${scope} version `; // other apps may share the origin
const CACHE = PREFIX + VERSION;
const SHARE = `${scope}share`;

async function install() {
  const cache = await caches.open(CACHE);
  const keep = async ([address, integrity]) => {
    // An archive's name holds its hash, so an older version's copy will do.
    const kept = address.endsWith(".pack") && (await caches.match(address));
    await cache.put(address, kept || (await fetch(address, { integrity, cache: "no-cache" })));
  };
  await Promise.all(Object.entries(FILES).map(keep));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

/** Keeps shared files or text for `sharedFiles` in backend.js, and opens the page. */
async function receive(request) {
  const shared = await request.formData();
  const text = shared.get("url") || shared.get("text") || "";
  if (!shared.get("file")) shared.set("file", new File([text], "shared.txt"));
  await (await caches.open(SHARE)).put(SHARE, new Response(shared));
  return Response.redirect(scope, 303);
}

async function respond(request) {
  if (request.method === "POST" && request.url === SHARE) return receive(request);
  const address = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
