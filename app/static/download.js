// Fetches the worker's script and archives, and shows how far that has come.

import { PARTS } from "./parts.js"; // written by the build: each one's size by name

const STALLED_MS = 30_000; // without a byte
const NOT_FOUND = 404;
const TOTAL = Object.values(PARTS).reduce((sum, size) => sum + size);

const fetched = new Map(); // kept for the next try, and for the next worker

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** Shows a banner, with a bar if `fraction` is a number. With no text, hides it. */
export function showLoading(text = "", { fraction, retry, mayClose } = {}) {
  const banner = document.getElementById("loading");
  const [words, bar, button, close] = banner.children;
  banner.hidden = !text;
  words.textContent = text;
  bar.hidden = fraction === undefined;
  bar.value = fraction ?? 0;
  button.hidden = !retry;
  close.hidden = !mayClose;
  close.onclick = () => showLoading();
  button.onclick = () => {
    showLoading();
    retry();
  };
}

/** A reload alone would take the old version's scripts from the browser's cache. */
async function loadNewVersion() {
  const addresses = performance.getEntriesByType("resource").map(({ name }) => name);
  const code = addresses.filter((address) => /\.(js|css)$/.test(address));
  const refresh = async (address) => (await fetch(address, { cache: "reload" })).blob();
  await Promise.allSettled(code.map(refresh));
  location.reload();
}

async function fetchPart(name, onBytes) {
  const watchdog = new AbortController();
  let timer;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => watchdog.abort(), STALLED_MS);
  };
  try {
    watch();
    const response = await fetch(new URL(name, import.meta.url), { signal: watchdog.signal });
    if (response.status === NOT_FOUND) {
      showLoading("A new version came out during the download.", { retry: loadNewVersion });
      await new Promise(() => {}); // this version's parts will never come
    }
    const counter = new TransformStream({
      transform(chunk, output) {
        watch();
        onBytes(chunk.length);
        output.enqueue(chunk);
      },
    });
    const part = await new Response(response.body.pipeThrough(counter)).blob();
    if (part.size !== PARTS[name]) throw new Error(`${name} did not arrive whole`);
    return part;
  } finally {
    clearTimeout(timer);
  }
}

/** Every part, as a Blob. */
export async function download() {
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    const text = `Loading the solver: ${megabytes(received)} of ${megabytes(TOTAL)} MB`;
    showLoading(text, { fraction: received / TOTAL });
  };
  for (const [name, size] of Object.entries(PARTS)) {
    if (fetched.has(name)) received += size;
    else fetched.set(name, await fetchPart(name, count));
  }
  return [...fetched.values()];
}
