// The page's back end in the app: a Web Worker that runs the server's Python, a request at a time.

import { download, showLoading } from "./download.js";

const GRACE_MS = 1000; // for a stopped request to end, as a new worker takes longer to start
const UNAVAILABLE = 503;
const TOO_OLD = "This browser cannot run the solver. Update it, and allow WebAssembly.";
const NOT_LOADED = "The solver did not download. Check your connection.";
const NO_MEMORY = "The solver stopped for lack of memory. Close other tabs or apps.";
const NOT_KEPT = "Could not save it for use offline.";

/** Which inputs open, besides pictures and text, and how large they may be. */
export const takes = { pdf: false, recordings: false, bytes: 30_000_000 };

let starting = null; // a promise of the worker, while there is one
let queue = Promise.resolve();
let waiting = 0;

function causeOf(failure = "its script did not run") {
  if (/CompileError|SyntaxError/.test(failure)) return TOO_OLD;
  if (/MemoryError|out of memory|\b(OOM|allocat(e|ion))\b/i.test(failure)) return NO_MEMORY;
  return `The solver failed: ${failure.trim().split("\n").at(-1)}`; // a traceback ends in its cause
}

/** The worker's reply. Ends it if it fails, or is still busy a while after `signal` aborts. */
async function exchange(worker, message, signal) {
  let timer;
  const done = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        console.error(event.message);
        reject(new Error(causeOf(event.message)));
      };
      const giveUp = () => (timer = setTimeout(() => reject(signal.reason), GRACE_MS));
      signal?.addEventListener("abort", giveUp, { signal: done.signal });
      worker.postMessage(message);
    });
  } catch (error) {
    worker.terminate();
    starting = null;
    throw error;
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}

/** A new version that fails to install is no news, as the old one still works offline. */
async function keepForOffline() {
  if (!navigator.serviceWorker) return; // as over plain HTTP, where nothing offers to install it
  const kept = await navigator.serviceWorker.register("service-worker.js").catch(console.warn);
  if (kept?.installing) await new Promise((done) => (kept.installing.onstatechange = done));
  if (kept?.active || kept?.waiting || navigator.serviceWorker.controller) return;
  showLoading(NOT_KEPT, { retry: keepForOffline, mayClose: true });
}

async function startWorker() {
  if (!window.WebAssembly?.Tag || !window.DecompressionStream) throw new Error(TOO_OLD);
  const [script, ...archives] = await download().catch(() => Promise.reject(new Error(NOT_LOADED)));
  showLoading("Starting the solver…", { fraction: 1 });
  // A worker is bound by the page's content security policy only if it comes from a blob.
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  await exchange(worker, archives);
  URL.revokeObjectURL(address);
  showLoading();
  keepForOffline(); // only now, so that it finds the archives in the browser's cache
  return worker;
}

function started() {
  starting ??= startWorker().catch((error) => {
    starting = null;
    // If a request is waiting, the page shows its failure.
    showLoading(waiting ? "" : error.message, { retry: warmUp });
    throw error;
  });
  return starting;
}

const warmUp = () => started().catch(() => {});

async function answer(message, signal) {
  waiting += 1;
  try {
    const worker = await started();
    signal?.throwIfAborted();
    const { body, ...head } = await exchange(worker, message, signal);
    return new Response(body, head);
  } catch ({ message }) {
    if (signal?.aborted) warmUp();
    return new Response(JSON.stringify({ message }), { status: UNAVAILABLE });
  } finally {
    waiting -= 1;
  }
}

export function request(route, parameters, body, signal) {
  const strings = Object.fromEntries(new URLSearchParams(parameters));
  const message = { route, parameters: strings, body: new Blob([body ?? ""]) };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal?.addEventListener("abort", stop);
    queue = queue.then(async () => {
      resolve(await answer(message, signal));
      signal?.removeEventListener("abort", stop);
    });
  });
}

/** What another app has just shared with this one, which the service worker has kept. */
export async function sharedFiles() {
  const address = new URL("share", location.href).href;
  const shared = await window.caches?.match(address).catch(() => null);
  if (!shared) return null;
  const files = (await shared.formData()).getAll("file");
  await caches.delete(address);
  return files;
}

warmUp();
