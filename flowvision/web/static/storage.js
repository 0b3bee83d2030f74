// What the device keeps: the latest levels with their screenshots, and the player's choices.
// If its storage is full or switched off, the page works without.
//
// A kept level is { id, used, name, text, pipes, warnings, editing, way, pinned, picture,
// origin, thumbnail }. Later releases must go on opening these.

import { onChange, state } from "./state.js";

const KEPT_LEVELS = 20;
const [CHOICES, OLD_LEVEL] = ["flowvision-choices", "flowvision"];
// A tab keeps its own choices; a new tab starts with the last used.
const STORES = ["sessionStorage", "localStorage"];

function inEachStore(use) {
  return STORES.map((name) => {
    try {
      return use(window[name]);
    } catch {
      return null;
    }
  }).filter(Boolean);
}

export const keptChoices = () => inEachStore((store) => JSON.parse(store.getItem(CHOICES)))[0];

let database = null;

/** Gives the result of the request that `use` makes, once that is stored; null if it fails. */
async function inTable(name, mode, use) {
  try {
    database ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open("flowvision", 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("levels", { keyPath: "id" });
        opening.result.createObjectStore("files");
      };
      opening.onsuccess = () => {
        // A later release, in another tab, may need to change it.
        opening.result.onversionchange = () => {
          opening.result.close();
          database = null;
        };
        resolve(opening.result);
      };
      opening.onerror = reject;
    });
    const transaction = (await database).transaction(name, mode);
    const request = use(transaction.objectStore(name));
    transaction.commit(); // at once, as the page may be about to close
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  } catch {
    database = null; // a browser may close it while the page sleeps
    return null;
  }
}

const read = (name, use) => inTable(name, "readonly", use);
const write = (name, use) => inTable(name, "readwrite", use);

/** Version 2 kept one board, without its screenshot, in the tab's and the browser's storage. */
async function oldLevels() {
  const levels = inEachStore((store) => {
    const { board, editing } = JSON.parse(store.getItem(OLD_LEVEL));
    return { id: board.text, used: Date.now(), ...board, pipes: null, editing, origin: null };
  });
  for (const level of levels) {
    if (!(await write("levels", (table) => table.put(level)))) return levels;
  }
  inEachStore((store) => store.removeItem(OLD_LEVEL));
  if (levels.length && !history.state) history.replaceState({ level: levels[0].id }, "");
  return [];
}

/** The latest first. */
export async function keptLevels() {
  const unmoved = await oldLevels();
  const levels = (await read("levels", (table) => table.getAll())) ?? [];
  return [...unmoved, ...levels.sort((first, second) => second.used - first.used)];
}

export async function keptFile(id) {
  const bytes = await read("files", (table) => table.get(id));
  return bytes && new Blob([bytes]);
}

async function keepFile({ file, blob }) {
  if (await read("files", (table) => table.count(file))) return;
  const bytes = await blob.arrayBuffer(); // Safari's private windows store no Blob
  await write("files", (table) => table.put(bytes, file));
}

async function makeRoom() {
  // The files are listed first: a level is stored before its file, so no new one is missed.
  const files = (await read("files", (table) => table.getAllKeys())) ?? [];
  const levels = await keptLevels();
  for (const { id } of levels.splice(KEPT_LEVELS)) await write("levels", (all) => all.delete(id));
  const needed = new Set(levels.map(({ origin }) => origin?.file));
  for (const id of files) if (!needed.has(id)) await write("files", (all) => all.delete(id));
}

export const newId = () => `${Date.now()}-${Math.random()}`;

// Once another tab has kept this level, ours goes on as a copy, so neither overwrites the other.
const otherTabs = new BroadcastChannel("flowvision-levels");
otherTabs.onmessage = ({ data: id }) => {
  if (state.level?.id === id) state.level.id = newId();
};

let filed = null; // the level for which room has been made

async function keepLevel({ level, board, pipes, editing, way, pinned }) {
  const { id, name, origin } = level;
  const { text, warnings, view } = board;
  const kept = { id, used: Date.now(), name, text, pipes, warnings, editing, way, pinned };
  kept.picture = board.picture && level.picture;
  kept.origin = origin && { ...origin, blob: null };
  kept.thumbnail = view.thumbnail;
  const isNew = filed !== level;
  filed = level;
  otherTabs.postMessage(id);
  if (history.state?.level !== id) history.replaceState({ level: id }, "");
  await write("levels", (table) => table.put(kept));
  if (isNew && origin?.blob) await keepFile(origin);
  if (isNew) await makeRoom();
}

onChange((changes) => {
  const changed = (...names) => names.some((name) => name in changes);
  const { board, way, letters } = state;
  if (changed("way", "letters")) {
    inEachStore((store) => store.setItem(CHOICES, JSON.stringify({ way, letters })));
  }
  // A new board with no dots is not worth keeping, and must not stand in for the one before.
  const isBlank = !board?.view.pairs && !state.past.length && filed !== state.level;
  if (board && !isBlank && changed("board", "pipes", "editing", "way", "pinned")) {
    keepLevel(state);
  }
});
