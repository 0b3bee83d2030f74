// Asking the server to show something of the solution.
//
// A wish is { way, count, label, animate }: one of the four ways, how many steps or pipes of it,
// and the colour whose pipe is shown in its place after a tap on a dot.

import * as api from "./api.js";
import { forgetPicture, showAnswer } from "./boards.js";
import { state, update } from "./state.js";
import { inTurn } from "./turns.js";

export const SOLVING = "Solving…";
const VERDICTS = ["unsolvable", "timeout"];

function parameters({ way, count, label, animate }) {
  if (label) return { pipe: label };
  const ways = { mistakes: { mistakes: true }, step: { step: count }, pipes: { hint: count } };
  return ways[way] ?? { animate };
}

async function fetched(wish, letters, signal) {
  const ask = () => api.overlay(state.board, { ...parameters(wish), letters }, signal);
  const answer = await ask().catch(async (error) => {
    if (!error.pictureGone) throw error;
    await forgetPicture(signal);
    return ask();
  });
  const url = URL.createObjectURL(answer.blob);
  // Decoded first, so that the board does not blink between two pictures.
  await Object.assign(new Image(), { src: url }).decode();
  if (signal.aborted) URL.revokeObjectURL(url);
  signal.throwIfAborted();
  return { ...answer, url, wish };
}

/** The picture and the controls change together, once the picture has come. */
async function fulfil({ letters = state.letters, ...changes }, signal) {
  const wish = { way: state.way, count: 1, ...state.answer?.wish, ...changes };
  try {
    showAnswer(await fetched(wish, letters, signal), { way: wish.way, letters });
  } catch (error) {
    if (!VERDICTS.includes(error.status)) throw error;
    showAnswer(null, { editing: true, verdict: error });
  }
}

/** `describe` gives what differs from the wish on show, once it is this request's turn. */
export function ask(describe) {
  const { board } = state;
  return inTurn(state.answer ? "Drawing…" : SOLVING, async (signal) => {
    if (state.editing || state.board.source !== board.source) return;
    await fulfil(describe(state.answer?.wish ?? {}), signal);
  });
}

/** Hands the board to the coach, so that a tap or a reload meanwhile still ends in the answer. */
export function solve(wish = {}) {
  return inTurn(SOLVING, async (signal) => {
    if (state.board.problems.length) return;
    update({ editing: false, verdict: null, chosen: null });
    await fulfil(wish, signal);
  });
}
