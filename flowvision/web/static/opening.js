// The ways in which a level comes in: a file, text, a link, the generator, or the device's own.

import * as api from "./api.js";
import { sharedFiles, takes } from "./backend.js";
import { isPlayable } from "./changes.js";
import { cropOffer } from "./crop.js";
import { stem } from "./dom.js";
import { offerBoards } from "./picker.js";
import { state, update } from "./state.js";
import { keptLevels, newId } from "./storage.js";
import { instead, inTurn, WAITING } from "./turns.js";
import { wishes } from "./wishes.js";

const BLANK = ".....\n".repeat(5);
const READING = "Reading…";

/** Nothing of the last level stays but the choice of help, which the screen shows. */
function begin(board, known, changes) {
  const [, , width, height] = board.view.box;
  const level = { id: newId(), name: "", origin: null, picture: board.picture, ...known };
  level.aspect = width / height;
  // With this, a reload and the Back button each find the level that they left.
  history.replaceState({ level: level.id }, "", location.pathname);
  for (const bitmap of Object.values(state.backdrops)) bitmap.close();
  update({
    ...{ level, board, pipes: null, unshaped: null, past: [], future: [], backdrops: {} },
    ...{ pinned: null, advice: null, verdict: null, stroke: null, zoom: false },
    ...{ tool: board.doubts[0]?.tool ?? "dot", pick: null, recent: null, chosen: null },
    editing: !isPlayable(board),
    ...changes,
  });
  scrollTo(0, 0); // on a phone, the last level's controls may have pushed the board out of view
}

/** Opens a board that is known by its text and its picture's key, as listed or as kept. */
async function resume({ text, picture, warnings, pipes = null, way }, known, changes, signal) {
  const level = { ...known, picture };
  const board = await api.board({ level, board: { text, picture }, pipes }, null, signal);
  board.warnings = [...new Set([...warnings, ...board.warnings])];
  // To have seen all of another level must not give this one away.
  if (way && state.way === "whole") changes = { ...changes, way };
  begin(board, level, { pipes, ...changes });
}

/** What a file gave, for `pickAmong`. */
function listed({ boards, ...only }, name, origin) {
  if (!boards) return [{ ...only, caption: name, thumbnail: only.view.thumbnail, name, origin }];
  return boards.map(({ where, view, ...board }, index) => ({
    ...board,
    caption: [`Board ${index + 1}`, where].filter(Boolean).join(", "),
    thumbnail: view,
    name: `${stem(name)}-${index + 1}`,
    origin: { ...origin, number: index + 1 },
  }));
}

export function pickAmong(others) {
  offerBoards("Pick a board", others, (picked) => {
    const known = { name: picked.name, origin: picked.picture && picked.origin, others };
    instead(WAITING, (signal) => resume(picked, known, {}, signal));
  });
}

function resumeKept(kept, signal) {
  const { id, name, origin, editing, pinned = null } = kept;
  return resume(kept, { id, name, origin }, { editing, pinned }, signal);
}

export async function pickKept() {
  const levels = await keptLevels();
  const tiles = levels.map((kept) => ({ ...kept, caption: kept.name || "Untitled" }));
  const open = (kept) => instead(WAITING, (signal) => resumeKept(kept, signal));
  offerBoards("Your latest levels", tiles, open);
}

/** Resolves once the board is open, or on offer among others. */
export async function upload(body, { name = "", crop }, signal) {
  const { boards, ...board } = await api.open(body, { name, crop }, signal);
  const origin = { file: newId(), blob: body, crop };
  if (boards) return pickAmong(listed({ boards }, name, origin));
  const open = () => begin(board, { name, origin: board.picture && origin }, { alert: null });
  if (!board.problems.length || board.doubts.length) return open();
  // Much text that is no level at all reads as a board whose dots do not pair up.
  const cause = board.view.pairs ? "its dots do not pair up" : "it has no dots";
  const error = new Error(`${name || "this"} is not a whole level: ${cause}`);
  throw Object.assign(error, { remedy: { name: "Open anyway", act: open } });
}

/** Read here, so that a folder or a file that has moved is not taken for a silent server. */
async function contents(file) {
  if (file.size > takes.bytes) {
    const limit = `it is over ${takes.bytes / 1e6} MB`;
    throw new Error(`${file.name}: ${limit}. The command line takes larger files.`);
  }
  try {
    return new Blob([await file.arrayBuffer()], { type: file.type });
  } catch {
    throw new Error(`${file.name}: it cannot be read. If it is a folder, open one file from it.`);
  }
}

async function uploadFile(file, crop, signal) {
  const body = await contents(file);
  try {
    await upload(body, { name: file.name, crop: crop?.join() }, signal);
  } catch (error) {
    if (error.status === "unreadable") {
      const again = (box) => instead(READING, (signal) => uploadFile(file, box, signal));
      error.remedy = await cropOffer(body, crop, again);
    }
    throw error;
  }
}

/** The boards of several are offered together. A file that gives none says why, among them. */
async function uploadFiles(files, signal) {
  if (files.length === 1) return uploadFile(files[0], null, signal);
  const others = [];
  for (const [index, file] of files.entries()) {
    update({ busy: `Reading ${index + 1} of ${files.length}…` });
    try {
      const origin = { file: newId(), blob: await contents(file) };
      others.push(...listed(await api.open(origin.blob, {}, signal), file.name, origin));
    } catch (error) {
      if (error.mayPass || signal.aborted) throw error;
      others.push({ caption: file.name, message: error.message });
    }
  }
  pickAmong(others);
}

export const openFiles = (files) => instead(READING, (signal) => uploadFiles(files, signal));

export const openText = (text) => instead(WAITING, (signal) => upload(text, {}, signal));

export const openBlank = () =>
  instead(WAITING, async (signal) => begin(await api.open(BLANK, {}, signal)));

export const openGenerated = () =>
  instead("Making a level…", async (signal) => {
    const board = await api.generate(await wishes(signal), signal);
    begin(board, { name: "New level" }, { way: "none" });
  });

async function restore(signal) {
  const levels = await keptLevels();
  const last = levels.find(({ id }) => id === history.state?.level) ?? levels[0];
  if (last) await resumeKept(last, signal);
}

/** Opens shared files or a link. Without them, or if they fail, the last level comes back. */
export async function start(link) {
  const sharing = sharedFiles();
  keptLevels().then(({ length }) => update({ hadLevels: length > 0 }));
  await inTurn("Opening…", async (signal) => {
    const files = await sharing;
    if (!files && !link) return restore(signal);
    // Its level comes before the player has seen what was chosen last time.
    if (state.way === "whole") update({ way: "step" });
    try {
      await (files ? uploadFiles(files, signal) : upload(link, {}, signal));
    } catch (error) {
      if (error.mayPass || signal.aborted) throw error;
      if (!files) error.message = `Bad link: ${error.message}`;
      await restore(signal);
      throw error;
    }
  });
  update({ started: true });
}
