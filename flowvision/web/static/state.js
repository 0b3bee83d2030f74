// All that the page knows, and the part of it that outlives a reload.

const KEY = "flowvision";

export const state = {
  started: false,
  board: null, // the server's answer, with the `name` of its file
  past: [],
  future: [],
  backdrop: null, // { picture, url }: the screenshot under the editor
  solution: null, // the server's verdict on `board`
  shown: null, // { blob, url, box }: the picture of the solution, and the area that it covers
  editing: true,
  showing: "whole", // or "pipes", "animation"; kept, so that a new level is not spoilt
  pipes: 1,
  tool: "dot",
  label: "A",
  chosen: null, // the first cell of a warp or a wall
  letters: false,
  zoom: false,
  busy: null,
  alert: null,
};

const listeners = [];

export const onChange = (listener) => listeners.push(listener);

export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
  if (["board", "editing", "showing", "pipes", "letters"].some((key) => key in changes)) save();
}

// A tab keeps its own board; a new tab starts with the last one used.
const STORES = ["sessionStorage", "localStorage"];

function save() {
  if (!state.board) return;
  const { text, picture, name, doubts, warnings } = state.board;
  const { editing, showing, pipes, letters } = state;
  const board = { text, picture, name, doubts, warnings };
  for (const store of STORES) {
    try {
      window[store].setItem(KEY, JSON.stringify({ board, editing, showing, pipes, letters }));
    } catch {
      // Storage is full or switched off; the page works without it.
    }
  }
}

export function saved() {
  try {
    return JSON.parse(STORES.map((store) => window[store].getItem(KEY)).find(Boolean) ?? "null");
  } catch {
    return null;
  }
}
