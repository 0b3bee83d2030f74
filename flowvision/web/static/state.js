// All that the page knows. `board` and `answer` hold only what the server has sent, and the
// controls are drawn from them: asking for something changes nothing until it has come.

export const state = {
  started: false,
  // The server's description, and its `source`: { name, boards, fileName, aspect }, which is one
  // object through all edits. Doubts, colours and orientation are in the board's text.
  board: null,
  past: [],
  future: [],
  backdrop: null, // { picture, url }: the screenshot under the editor
  editing: true, // or else the coach has the board, and taps do not change it
  answer: null, // { wish, blob, url, ...the server's remarks }: the picture on show
  verdict: null, // { status, message }: why this board has no answer
  way: "step", // what a new level shows first: "mistakes", "step", "pipes" or "whole"
  letters: false,
  tool: "dot",
  label: "A",
  chosen: null, // the cell of a dot to move, or the first of a warp or a wall
  zoom: false,
  busy: null, // the words of the waiting sign
  alert: null, // { message, remedy: { name, act } }
};

const listeners = [];

export const onChange = (listener) => listeners.push(listener);

export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener(changes);
}

export const cellOf = (id) => state.board.view.cells.find((cell) => cell.id === id);

export const colourOf = (label) =>
  state.board.view.palette.find((colour) => colour.label === label);

export const isDoubted = (id) => state.board.doubts.some((doubt) => doubt.cells.includes(id));

export const isAlone = ({ label }) => label !== null && colourOf(label).count === 1;

/** A dot that was read without its partner is in its right place: the other is sought. */
export const seeksPartner = (cell) => isAlone(cell) && isDoubted(cell.id);
