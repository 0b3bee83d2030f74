// What fingers, the mouse and keys on the board mean: in play a pipe, and in the editor an edit.

import { borderAt, cellAt, cellBeyond } from "./aiming.js";
import { edit } from "./changes.js";
import { byId, pointIn, setText } from "./dom.js";
import { labelOf } from "./pipes.js";
import * as play from "./play.js";
import { showAim, showCarried, showCursor } from "./stage.js";
import { cellOf, isDoubted, nameOf, nextLabel, nodeOf, pipesNow } from "./state.js";
import { onChange, seeksPartner, state, update } from "./state.js";

const DIRECTIONS = {
  ...{ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] },
  ...{ Home: [-1, -1], PageUp: [1, -1], End: [-1, 1], PageDown: [1, 1] }, // as on a number pad
};
const KEY_TOOLS = { Delete: "erase", Backspace: "erase", ".": "erase", "#": "hole", "+": "bridge" };
const DOUBLE_TAP = 400; // milliseconds

const stage = byId("stage");
let cursorId = null;
let carried = null; // the dot that the mouse holds in the editor
let used = false; // whether a press has been dealt with, so that its click is no tap
let placed = {}; // { id, time } of the last tap that put a dot down

const cursorCell = () => cellOf(cursorId) ?? state.board.view.cells[0];
const cellUnder = (event) => cellAt(state.board.view, pointIn(stage, event));
const borderUnder = (event) => borderAt(state.board.view, pointIn(stage, event));

/** A tap never overwrites a dot. It picks the dot up, and the next tap puts it down. */
function dotEdit({ id, label }, pick, time) {
  if (id === placed.id && time - placed.time < DOUBLE_TAP) return null;
  if (label !== null) return update({ chosen: state.chosen === id ? null : id });
  placed = { id, time };
  const picked = cellOf(state.chosen);
  if (picked && !seeksPartner(picked)) return { tool: "move", cells: [picked.id, id] };
  return { tool: "dot", cells: [id], label: picked?.label ?? nextLabel(pick) };
}

function pairEdit(tool, { id }) {
  const { chosen } = state;
  update({ chosen: chosen === null ? id : null });
  return chosen !== null && chosen !== id && { tool, cells: [chosen, id] };
}

/** A hole or a bridge that is taken back gives way to what the cell held before. */
function cellEdit(tool, { id }) {
  const isMade = (cell) => (tool === "hole" ? cell?.hole : cell?.rails.length);
  const isUnmade = ({ board }) => !isMade(board.view.cells.find((cell) => cell.id === id));
  const earlier = tool !== "erase" && isMade(cellOf(id)) && state.past.findLast(isUnmade);
  return { tool, cells: [id], earlier: earlier?.board?.text ?? "" };
}

function use({ id }, time) {
  const { tool } = state;
  if (!state.editing) return play.tap(cellOf(id));
  edit((pick) => {
    const cell = cellOf(id);
    if (!cell) return null;
    if (tool === "dot") return dotEdit(cell, pick, time);
    return (tool === "wall" || tool === "warp" ? pairEdit : cellEdit)(tool, cell);
  });
}

function contents({ id, label, hole, rails }) {
  if (label !== null) return `${nameOf(label)} dot`;
  const isHere = ({ nodes }) => nodes.some((node) => nodeOf(node).cell.id === id);
  const pipes = state.editing ? [] : pipesNow().filter(isHere);
  const held = pipes.map((pipe) => `${nameOf(labelOf(pipe))} pipe`);
  return [hole && "hole", rails.length && "bridge", ...held].filter(Boolean).join(", ") || "empty";
}

export function renderCursor() {
  const cell = cursorCell();
  if (!cell || !stage.classList.contains("by-keyboard")) return;
  showCursor(cell);
  const notes = [isDoubted(cell.id) && "doubtful", play.heldCell() === cell && "in hand"];
  setText("readout", [cell.name, contents(cell), ...notes].filter(Boolean).join(", "));
}

onChange((changes) => {
  if ("level" in changes) [cursorId, placed] = [null, {}];
});

function letGo(keep) {
  carried = null;
  showCarried(null);
  play.release(keep);
}

stage.addEventListener("pointerdown", (event) => {
  stage.classList.remove("by-keyboard");
  if (!event.isPrimary) return letGo(false); // two fingers move the view
  const cell = event.button === 0 && cellUnder(event);
  used = Boolean(cell) && !state.editing && play.press(cell, pointIn(stage, event));
  // In the editor a finger scrolls, wherever it lands. Only the mouse drags a dot.
  const carries = state.editing && state.tool === "dot" && event.pointerType === "mouse";
  carried = carries && cell && cell.label !== null ? cell : null;
  if (used || carried) stage.setPointerCapture(event.pointerId);
});
stage.addEventListener("pointermove", (event) => {
  if (!event.isPrimary) return;
  play.drag(pointIn(stage, event));
  used ||= carried !== null && cellUnder(event)?.id !== carried.id;
  if (carried && used) showCarried(carried, pointIn(stage, event));
  const aiming = state.editing && state.tool === "wall" && event.pointerType === "mouse";
  showAim(aiming ? borderUnder(event) : null);
});
stage.addEventListener("pointerup", (event) => {
  const [from, to] = [carried, used && cellUnder(event)];
  letGo(true);
  if (from && to && to.id !== from.id) edit(() => ({ tool: "move", cells: [from.id, to.id] }));
});
stage.addEventListener("pointercancel", () => letGo(false));
stage.addEventListener("pointerleave", () => showAim(null));
stage.addEventListener("touchmove", (event) => state.stroke?.live && event.preventDefault(), {
  passive: false,
});

stage.addEventListener("click", (event) => {
  if (used) return;
  if (state.editing && state.tool === "wall") {
    const border = borderUnder(event);
    if (border) edit(() => ({ tool: "wall", cells: border.cells }));
    return;
  }
  const cell = cellUnder(event);
  if (!cell) return;
  cursorId = cell.id;
  use(cell, event.timeStamp);
});

stage.addEventListener("focus", () => {
  stage.classList.toggle("by-keyboard", stage.matches(":focus-visible"));
  renderCursor();
});

function editByKey(key, cell) {
  if (key in KEY_TOOLS) return cellEdit(KEY_TOOLS[key], cell);
  return /^[a-z]$/i.test(key) && { tool: "dot", cells: [cell.id], label: key.toUpperCase() };
}

stage.addEventListener("keydown", (event) => {
  const { key } = event;
  const cell = cursorCell();
  // Some keyboards need Alt or AltGr for # and +.
  const shortcut = event.metaKey || (event.altKey ? !(key in KEY_TOOLS) : event.ctrlKey);
  if (shortcut || !cell) return;
  const [direction, isEnter] = [DIRECTIONS[key], key === "Enter" || key === " "];
  const inHand = play.heldCell() === cell;
  if (direction && inHand && !event.shiftKey) cursorId = play.lead(direction).id;
  else if (direction) cursorId = (cellBeyond(state.board.view, cell, direction) ?? cell).id;
  else if (key === "Escape" || (isEnter && inHand)) update({ chosen: null, stroke: null });
  else if (isEnter)
    use(cell, NaN); // a key is never part of a double tap
  else if (state.editing && editByKey(key, cell)) edit(() => editByKey(key, cell));
  else return;
  event.preventDefault();
  stage.classList.add("by-keyboard");
  renderCursor();
});
