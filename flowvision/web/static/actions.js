// What the user can do. The server changes boards; a failure leaves the current one as it was.

import * as api from "./api.js";
import { saved, state, update } from "./state.js";

const UNDO_STEPS = 200;
const MAX_UPLOAD_BYTES = 30_000_000; // the server's cap, checked here to spare a slow upload
const PICTURE_GONE = "The server no longer holds the screenshot. Open it again to draw over it.";

let queue = Promise.resolve();
let running = new AbortController();

export function report(error) {
  if (error.name !== "AbortError") update({ alert: error.message });
}

/** Quick taps must each see the board that the one before left. */
export function inTurn(step) {
  const result = queue.then(step);
  queue = result.catch(() => {});
  return result;
}

export function stop() {
  running.abort();
  update({ busy: null });
}

/** Work that the user waits for and can stop. It takes over from any under way. */
async function slowly(busy, work) {
  running.abort();
  const mine = (running = new AbortController());
  update({ busy, alert: null });
  try {
    await work(mine.signal);
  } catch (error) {
    report(error);
  } finally {
    if (running === mine) update({ busy: null });
  }
}

/** Makes a request about a board, and again without its screenshot if the server has lost that. */
async function about({ text, picture }, request) {
  try {
    return await request({ text, picture });
  } catch (error) {
    if (!error.pictureGone) throw error;
    const answer = await request({ text });
    if (state.board?.picture === picture) {
      update({ board: { ...state.board, ...(await api.board({ text: state.board.text })) } });
    }
    setTimeout(() => update({ alert: PICTURE_GONE })); // after the new board has cleared alerts
    return answer;
  }
}

function show(board, changes) {
  if (state.shown) URL.revokeObjectURL(state.shown.url);
  update({ board, solution: null, shown: null, editing: true, chosen: null, ...changes });
}

function adopt(board, changes) {
  const past = state.board ? [...state.past, state.board].slice(-UNDO_STEPS) : [];
  show(board, { past, future: [], pipes: 1, alert: null, ...changes });
}

/** The colour that most needs a dot: one with a single dot, or else one not used yet. */
function neediest({ view }) {
  const having = (count) => view.palette.find((colour) => colour.count === count);
  return (having(1) ?? having(0) ?? view.palette[0]).label;
}

const afresh = (board) => ({ tool: "dot", label: neediest(board), zoom: false });

let backdropAsked = null;

export async function loadBackdrop() {
  const { text, picture } = state.board;
  if (!picture || picture === backdropAsked) return;
  backdropAsked = picture;
  try {
    const blob = await about({ text, picture }, (fields) => fields.picture && api.draw(fields));
    if (!blob || picture !== backdropAsked) return;
    if (state.backdrop) URL.revokeObjectURL(state.backdrop.url);
    update({ backdrop: { picture, url: URL.createObjectURL(blob) } });
  } catch (error) {
    report(error);
  }
}

export function open(file, name) {
  if (file.size > MAX_UPLOAD_BYTES) {
    update({ alert: `${name}: the file is over 30 MB. The command line takes larger pictures.` });
    return;
  }
  slowly("Reading…", async (signal) => {
    const board = { ...(await api.open(file, name, signal)), name };
    await inTurn(() => adopt(board, afresh(board)));
    if (board.picture && !board.doubts.length && !board.problems.length) await solve();
  });
}

export function openText(text, name = "") {
  return inTurn(async () => {
    const board = { ...(await api.board({ text })), name };
    stop();
    adopt(board, afresh(board));
  });
}

export function applyText(text) {
  if (!state.board) return openText(text);
  return inTurn(async () => {
    const answer = await about({ ...state.board, text }, api.board);
    stop();
    adopt({ ...answer, name: state.board.name }, { label: neediest(answer) });
  });
}

export function newBoard() {
  openText(".....\n".repeat(5)).catch(report);
}

/** An edit settles the doubts about its cells, and about the colours that it touches. */
function unsettled({ doubts, view }, { cells = [], label }) {
  const erased = view.cells.filter(({ id }) => cells.includes(id)).map((cell) => cell.label);
  const labels = [label, ...erased].filter(Boolean);
  const partners = view.cells.filter((cell) => labels.includes(cell.label)).map(({ id }) => id);
  const seen = new Set([...cells, ...partners]);
  return doubts
    .map((doubt) => ({ ...doubt, cells: doubt.cells.filter((id) => !seen.has(id)) }))
    .filter((doubt) => doubt.cells.length);
}

/** `describe` gives the change once it is this edit's turn, from the board as it then is. */
export function edit(describe) {
  return inTurn(async () => {
    const before = state.board;
    const change = describe(before.view);
    const answer = await about(before, (fields) => api.board({ ...fields, edit: change }));
    if (answer.text === before.text && !before.warnings.length) return update({ chosen: null });
    const doubts = answer.picture ? unsettled(before, change) : [];
    const placed = answer.view.palette.find((colour) => colour.label === change.label);
    const label = placed && placed.count !== 2 ? placed.label : neediest(answer);
    stop();
    adopt({ ...answer, name: before.name, doubts }, { label });
  }).catch((error) => {
    update({ chosen: null });
    report(error);
  });
}

function travel(from, to) {
  inTurn(() => {
    const board = state[from].at(-1);
    if (!board) return;
    stop();
    const moved = { [from]: state[from].slice(0, -1), [to]: [...state[to], state.board] };
    show(board, { ...moved, label: neediest(board), alert: null });
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

export async function solve() {
  await queue;
  if (state.board.problems.length) return;
  await slowly("Solving…", async (signal) => {
    if (state.solution?.status !== "solved") {
      update({ solution: await api.solve({ text: state.board.text }, signal) });
    }
    if (state.solution.status === "solved") await drawSolution(signal);
  });
}

async function drawSolution(signal) {
  const wanted = {
    paths: state.solution.paths,
    hint: state.showing === "pipes" ? state.pipes : null,
    animate: state.showing === "animation",
  };
  const blob = await about(state.board, (fields) => api.draw({ ...fields, ...wanted }, signal));
  const url = URL.createObjectURL(blob);
  // Decoded first, so that the board does not blink between two pictures.
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const whole = [0, 0, image.naturalWidth, image.naturalHeight];
  const box = state.board.picture && wanted.animate ? state.board.view.box : whole;
  const unused = signal.aborted ? url : state.shown?.url;
  if (!signal.aborted) update({ shown: { blob, url, box }, editing: false, chosen: null });
  if (unused) URL.revokeObjectURL(unused);
}

export function showSolution(changes) {
  update(changes);
  slowly("Drawing…", drawSolution);
}

/** Brings back the board of before a reload, and then follows a board link, if there is one. */
export async function start(link) {
  const last = saved();
  if (last) {
    const { name, doubts, warnings } = last.board;
    const { showing, pipes, letters } = last;
    try {
      await inTurn(async () => {
        const answer = await about(last.board, api.board);
        show({ ...answer, name, doubts, warnings }, { ...afresh(answer), showing, pipes, letters });
      });
    } catch (error) {
      report(error);
    }
  }
  if (link) await openText(link).catch(({ message }) => update({ alert: `Bad link: ${message}` }));
  update({ started: true });
  if (!link && state.board && !last?.editing) await solve();
}
