// The routes (docs/web.md), and a screenshot's way back to a back end that has lost it.

import { request } from "./backend.js";
import { keptFile } from "./storage.js";

const [GONE, SERVER_ERRORS] = [410, 500];
const PICTURE_GONE = "The screenshot, with any pipes in it, is no longer here. Open it again.";

class Failure extends Error {
  constructor({ message, status }, code) {
    super(message ?? `The request failed (${code}).`);
    this.status = status; // as in `solve --json`, where the input is the cause
    this.pictureGone = code === GONE;
    this.mayPass = code >= SERVER_ERRORS;
  }
}

async function post(route, parameters, body, signal) {
  signal?.throwIfAborted();
  const given = Object.entries(parameters).filter(([, value]) => value || value === 0);
  const words = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  const response = await request(route, words, body, signal);
  if (response.ok) return response;
  throw new Failure(await response.json().catch(() => ({})), response.status);
}

async function fieldsOf(asking, signal) {
  const fields = await (await asking).json();
  signal?.throwIfAborted();
  return fields;
}

export const open = (body, parameters, signal) =>
  fieldsOf(post("open", parameters, body, signal), signal);

export const generate = (wishes, signal) =>
  fieldsOf(post("generate", {}, JSON.stringify(wishes), signal), signal);

export const reach = (signal) => fieldsOf(post("reach", {}, "", signal), signal);

/** A new key for the same picture, or null if its file is gone or no longer gives it. */
async function reopened(origin) {
  const file = origin && (origin.blob ?? (await keptFile(origin.file)));
  if (!file) return null;
  try {
    const opened = await open(file, { crop: origin.crop });
    return (opened.boards?.[origin.number - 1] ?? opened).picture ?? null;
  } catch (error) {
    if (error instanceof Failure && !error.mayPass) return null;
    throw error;
  }
}

/** Posts `fields` with the level's screenshot, if the board lies over it. */
async function postOver({ level, board }, route, parameters, fields, signal) {
  const body = JSON.stringify(fields);
  const ask = (picture) => post(route, { ...parameters, picture }, body, signal);
  const tried = board.picture && level.picture;
  try {
    return await ask(tried);
  } catch (error) {
    if (!error.pictureGone) throw error;
  }
  if (level.picture === tried) {
    // Requests that miss it together wait for one reading, which none of them may abort.
    level.reopening ??= reopened(level.origin)
      .then((key) => (level.picture = key))
      .finally(() => (level.reopening = null));
    await Promise.race([level.reopening, aborted(signal)]);
  }
  return ask(level.picture);
}

const aborted = (signal) => new Promise((resolve) => signal?.addEventListener("abort", resolve));

// `about` is { level, board, pipes }, as in the state.

export async function board(about, edit, signal) {
  const fields = { text: about.board.text, pipes: about.pipes, edit };
  const board = await fieldsOf(postOver(about, "board", {}, fields, signal), signal);
  if (about.board.picture && !about.level.picture) board.warnings?.unshift(PICTURE_GONE);
  return board;
}

export function advice(about, parameters, signal) {
  const fields = { text: about.board.text, pipes: about.pipes };
  return fieldsOf(postOver(about, "advice", parameters, fields, signal), signal);
}

export async function download(about, parameters, signal) {
  const fields = { text: about.board.text, pipes: about.pipes };
  const response = await postOver(about, "download", parameters, fields, signal);
  const { ending } = JSON.parse(response.headers.get("Flowvision-Remarks"));
  return { blob: await response.blob(), ending };
}

export const backdrop = async (about, wiped) =>
  (await postOver(about, "draw", {}, { wiped })).blob();
