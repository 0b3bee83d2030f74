// Keeps the advice in step with the state. Each answer carries its question, and is shown only
// while that is still what the screen asks. So no late reply can show more than is chosen.

import * as api from "./api.js";
import { state, update } from "./state.js";

const PARAMETERS = {
  none: { hint: 0 }, // only to learn whether the board has a solution
  mistakes: { mistakes: true },
  step: { step: true },
  pipes: { hint: 1 },
  whole: {},
};
const NO_PIPES = [];

let asked = null;
let asking = new AbortController();

function question() {
  const { level, board, editing, way, pinned, letters } = state;
  if (!board || editing) return null;
  return { level, board, way, pinned, letters, pipes: way === "none" ? NO_PIPES : state.pipes };
}

const agree = (one, other, names) => names.every((name) => one?.[name] === other?.[name]);
const HOW_MUCH = ["level", "board", "way", "pinned"];
const isSame = (one, other) => agree(one, other, [...HOW_MUCH, "letters", "pipes"]);

/** The answer to what is asked now, which may be a `failure`; null while it is on its way. */
export const currentAdvice = () =>
  state.advice && isSame(state.advice.question, question()) ? state.advice : null;

/** The last answer, if only the pipes or the letters have changed since: it shows no more. */
export const earlierAdvice = () =>
  state.advice && agree(state.advice.question, question(), HOW_MUCH) ? state.advice : null;

export const isAsking = () => Boolean(question()) && state.way !== "none" && !currentAdvice();

export function parametersOf({ board: { view }, way, pinned, letters }) {
  const dot = way === "pipes" && view.cells.find(({ label }) => label !== null && label === pinned);
  if (!dot) return { ...PARAMETERS[way], letters };
  // A label could pass for another pair's printed sign, and a free-form cell's name for a label.
  return { pipe: view.shape === "graph" && !view.lettered ? pinned : dot.name, letters };
}

async function ask(question, signal) {
  try {
    const answer = await api.advice(question, parametersOf(question), signal);
    update({ advice: { ...answer, question } });
  } catch (error) {
    if (signal.aborted) return;
    if (error.status === "unsolvable")
      update({ editing: true, stroke: null, verdict: error.message });
    else update({ advice: { failure: error.message, question } });
  }
}

/** Call it after each change of the state. */
export function refreshAdvice() {
  const now = question();
  if (isSame(now, asked)) return;
  asking.abort();
  [asked, asking] = [now, new AbortController()];
  if (now && !currentAdvice()) ask(now, asking.signal);
}

export function stopAdvice() {
  if (!isAsking()) return;
  asking.abort();
  update({ advice: { failure: "Stopped.", question: asked } });
}

export function askAgain() {
  asked = null;
  update({ advice: null });
}
