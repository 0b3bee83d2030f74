// Changing the board. The server does it; a failure leaves the current one as it was.

import * as api from "./api.js";
import { state, update } from "./state.js";
import { inTurn } from "./turns.js";

const UNDO_STEPS = 200;
const PICTURE_GONE = "The server no longer holds the screenshot. Open it again to draw over it.";
export const WAITING = "Waiting…";

/** The server's description of a board, without its screenshot if the server has lost that. */
export async function described(fields, signal) {
  try {
    return await api.board(fields, signal);
  } catch (error) {
    if (!error.pictureGone) throw error;
    const board = await api.board({ ...fields, picture: null }, signal);
    return { ...board, warnings: [PICTURE_GONE, ...board.warnings] };
  }
}

/** Every answer is replaced through here, which frees the picture of the last. */
export function showAnswer(answer, changes) {
  const old = state.answer;
  update({ answer, chosen: null, ...changes });
  if (old) URL.revokeObjectURL(old.url);
}

const show = (board, changes) =>
  showAnswer(null, { board, editing: true, verdict: null, ...changes });

export function adopt(board, changes) {
  const past = state.board ? [...state.past, state.board].slice(-UNDO_STEPS) : [];
  show(board, { past, future: [], ...changes });
}

export async function forgetPicture(signal) {
  const { source } = state.board;
  showAnswer(null, { board: { ...(await described(state.board, signal)), source } });
}

/** The colour that most needs a dot: one with a single dot, or else one not used yet. */
export function neediest({ view }) {
  const having = (count) => view.palette.find((colour) => colour.count === count);
  return (having(1) ?? having(0) ?? view.palette[0]).label;
}

/** The chosen colour stays, unless this edit gave it its second dot. */
function nextLabel(board, { tool, label = state.label }) {
  const colour = board.view.palette.find((each) => each.label === label);
  const isDone = ["dot", "move", "text"].includes(tool) && colour?.count === 2;
  return !colour || isDone ? neediest(board) : label;
}

export async function change(edit, signal) {
  const before = state.board;
  update({ chosen: null });
  let reply = await described({ ...before, edit }, signal);
  if (reply.another) reply = await api.board({ text: edit.text }, signal);
  const board = { ...reply, source: before.source };
  if (board.text === before.text && board.picture === before.picture) return;
  adopt(board, { label: nextLabel(board, edit) });
}

/** `describe` gives the change, if any, from the board as it is at this edit's turn. */
export function edit(describe) {
  const { source } = state.board;
  let wanted = null; // "Try again" makes the same change
  return inTurn(WAITING, async (signal) => {
    wanted ||= state.board.source === source && describe(state.board.view);
    if (wanted) await change(wanted, signal);
  });
}

function travel(from, to) {
  inTurn(WAITING, () => {
    const board = state[from].at(-1);
    if (!board) return;
    const moved = { [from]: state[from].slice(0, -1), [to]: [...state[to], state.board] };
    show(board, { ...moved, label: neediest(board) });
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

let backdropAsked = null;

/** It takes no turn, as the editor works without it. After a failure, any change asks again. */
export async function loadBackdrop() {
  const { picture } = state.board;
  if (!picture || picture === backdropAsked) return;
  backdropAsked = picture;
  try {
    const blob = await api.backdrop(picture);
    if (picture !== backdropAsked) return;
    if (state.backdrop) URL.revokeObjectURL(state.backdrop.url);
    update({ backdrop: { picture, url: URL.createObjectURL(blob) } });
  } catch (error) {
    if (!error.pictureGone) backdropAsked = null;
    else if (state.board.picture === picture) inTurn(WAITING, forgetPicture);
  }
}
