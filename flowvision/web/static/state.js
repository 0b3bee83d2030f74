// All that the page knows. Whatever is on the screen is drawn from this.

export const state = {
  started: false,
  hadLevels: false, // whether the device had kept any when the page loaded
  // One object from opening a level until opening the next: { id, name, aspect, picture, origin,
  // others }. `picture` is the back end's key for its screenshot, and `origin` can make a new one.
  level: null,
  board: null, // the back end's description of it, as last edited
  pipes: null, // the player's, each { nodes, clear }; null while they are still the board's own
  unshaped: null, // { board, pipes } before the changes of size and shape that have just been made
  past: [], // for Undo, each { board, pipes, unshaped }
  future: [],
  editing: true, // or else the board is being played
  backdrops: {}, // bitmaps of the screenshot: `played` as it is, and `wiped` of its pipes

  way: "step", // how much help to show: a key of WAYS in coach.js
  pinned: null, // the label of the one pipe that "Pipe by pipe" stays with
  letters: false,
  animate: false,
  advice: null, // the latest answer, with its `question`; see advice.js
  verdict: null, // why this board has no solution
  byHand: false, // whether the player's own move brought the advice, which then moves no view
  stroke: null, // the pipe in hand: { before, nodes, live }; live until the finger is lifted

  tool: "dot",
  pick: null, // { label }: the colour that was chosen, until it has its two dots
  recent: null, // the label of the dot that was last placed or erased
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

const indexes = new WeakMap();

function index() {
  const { view } = state.board;
  if (!indexes.has(view)) {
    const cells = new Map(view.cells.map((cell) => [cell.id, cell]));
    const linked = (node) => ({
      ...node,
      cell: cells.get(node.cell),
      lines: new Map(node.lines), // from its centre towards each neighbour, by that one's id
    });
    const nodes = new Map(view.nodes.map((node) => [node.id, linked(node)]));
    const colours = new Map(view.palette.map((colour) => [colour.label, colour]));
    indexes.set(view, { cells, nodes, colours });
  }
  return indexes.get(view);
}

/** A cell is what a finger taps. A node is what a pipe fills, and a bridge's cell has two. */
export const cellOf = (id) => index().cells.get(id);
export const nodeOf = (id) => index().nodes.get(id);
export const colourOf = (label) => index().colours.get(label);

export const nameOf = (label) => colourOf(label)[state.letters ? "nameWithMark" : "name"];

export const pipesNow = () => state.pipes ?? state.board.view.pipes;

export const isDoubted = (id) => state.board.doubts.some((doubt) => doubt.cells.includes(id));

export const isAlone = ({ label }) => label !== null && colourOf(label).count === 1;

/** A dot that was read without its partner is in its right place: the other is sought. */
export const seeksPartner = (cell) => isAlone(cell) && isDoubted(cell.id);

/** The colour of the next dot: the chosen one, or one that lacks a dot, or one not used yet. */
export function nextLabel(pick = state.pick) {
  if (pick && !pick.spent && colourOf(pick.label)) return pick.label;
  const { palette } = state.board.view;
  const alone = palette.filter(({ count }) => count === 1);
  const unused = palette.find(({ count }) => count === 0);
  const recent = alone.find(({ label }) => label === state.recent);
  return (recent ?? alone[0] ?? unused ?? palette[0]).label;
}
