// Changing the level: edits, which the back end makes, the player's pipes, and Undo for both.

import * as api from "./api.js";
import { cellOf, colourOf, state, update } from "./state.js";
import { inTurn, WAITING } from "./turns.js";

const UNDO_STEPS = 200;

const snapshot = ({ board, pipes, unshaped }) => ({ board, pipes, unshaped });

/** Makes a change that can be undone. */
export function commit(changes) {
  const past = [...state.past, snapshot(state)].slice(-UNDO_STEPS);
  update({ past, future: [], unshaped: null, stroke: null, alert: null, ...changes });
}

export const isPlayable = ({ problems, doubts }) => !problems.length && !doubts.length;

/** False if the edit is the text of another level. A failure leaves the board as it was. */
export async function change(edit, signal) {
  // Changes of size and shape, one after another, all start from the same board. So to go back
  // loses nothing, and the warning counts all that they have removed.
  const unshaped = edit.tool === "shape" ? (state.unshaped ?? snapshot(state)) : null;
  const from = { level: state.level, ...(unshaped ?? snapshot(state)) };
  update({ chosen: null });
  const board = await api.board(from, edit, signal);
  if (board.another) return false;
  if (board.text === state.board.text && !board.picture === !state.board.picture) return true;
  const editing = state.editing || !isPlayable(board);
  const pipes = from.pipes && board.view.pipes;
  commit({ board, pipes, unshaped, editing, verdict: null, pinned: null });
  return true;
}

/** `describe` gives the edit, if any, from the board as it is when its turn comes. */
export function edit(describe) {
  const { level, pick } = state;
  let wanted = null; // "Try again" makes the same change
  return inTurn(WAITING, async (signal) => {
    if (state.level !== level || !state.editing) return;
    wanted ||= describe(pick);
    if (!wanted) return;
    const recent = wanted.label ?? cellOf(wanted.cells?.[0])?.label;
    await change(wanted, signal);
    if (!recent) return;
    // Only the choice that this edit was made under is spent, not one made while it waited.
    if (pick && (wanted.tool === "erase" || colourOf(pick.label)?.count === 2)) pick.spent = true;
    update({ recent });
  });
}

/** Undo and Redo go over what can be seen: pipes in play, and the board's edits in the editor. */
export function canTravel(from) {
  const next = state[from].at(-1);
  return Boolean(next) && state.editing === (next.board !== state.board);
}

function travel(from, to) {
  inTurn(WAITING, () => {
    if (!state.board || !canTravel(from)) return;
    const moved = { [from]: state[from].slice(0, -1), [to]: [...state[to], snapshot(state)] };
    update({ ...state[from].at(-1), ...moved, stroke: null, chosen: null, verdict: null });
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
