// What taps, drags and keys on the board mean: an edit, or for the coach, a colour's pipe.

import { borderAt, cellBeyond, cellNear } from "./aiming.js";
import { edit } from "./boards.js";
import { showPipe } from "./coach.js";
import { byId, pointIn, setText } from "./dom.js";
import { showAim, showCarried, showCursor } from "./stage.js";
import { cellOf, colourOf, isDoubted, seeksPartner, state, update } from "./state.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_TOOLS = { Delete: "erase", Backspace: "erase", ".": "erase", "#": "hole", "+": "bridge" };

const stage = byId("stage");
let cursorId = null;
let held = null; // the dot under a finger that is down
let dragged = false; // so that the click which ends a drag is no tap

const cursorCell = () => cellOf(cursorId) ?? state.board.view.cells[0];
const borderUnder = (event) => borderAt(state.board.view, pointIn(stage, event));

function cellUnder(event) {
  const id = document.elementFromPoint(event.clientX, event.clientY)?.dataset.cell;
  return cellOf(id) ?? cellNear(state.board.view, pointIn(stage, event));
}

/** An edit that waited behind Solve is dropped: the board has gone to the coach. */
const editBoard = (describe) => edit(() => state.editing && describe());

/** A tap never overwrites a dot. It picks the dot up, and the next tap puts it down. */
function dotEdit({ id, label }) {
  if (label !== null) return update({ chosen: state.chosen === id ? null : id, label });
  const picked = cellOf(state.chosen);
  if (picked && !seeksPartner(picked)) return { tool: "move", cells: [picked.id, id] };
  return { tool: "dot", cells: [id], label: state.label };
}

function pairEdit(tool, { id }) {
  const { chosen } = state;
  update({ chosen: chosen === null ? id : null });
  return chosen !== null && chosen !== id && { tool, cells: [chosen, id] };
}

function use({ id, label }) {
  const { tool } = state;
  if (!state.editing) return state.answer && label !== null && showPipe(label);
  editBoard(() => {
    const cell = cellOf(id);
    if (!cell) return null;
    if (tool === "dot") return dotEdit(cell);
    return tool === "wall" || tool === "warp" ? pairEdit(tool, cell) : { tool, cells: [id] };
  });
}

export function renderCursor() {
  const cell = cursorCell();
  if (!cell || !stage.classList.contains("by-keyboard")) return;
  showCursor(cell);
  const { id, name, label, hole, rails } = cell;
  const empty = hole ? "hole" : rails.length ? "bridge" : "empty";
  const holds = label === null ? empty : `${colourOf(label).name} dot ${label}`;
  setText("readout", `${name}, ${holds}${isDoubted(id) ? ", doubtful" : ""}`);
}

stage.addEventListener("click", (event) => {
  stage.classList.remove("by-keyboard");
  if (dragged) return;
  if (state.editing && state.tool === "wall") {
    const border = borderUnder(event);
    if (border) editBoard(() => ({ tool: "wall", cells: border.cells }));
    return;
  }
  const cell = cellUnder(event);
  if (!cell) return;
  cursorId = cell.id;
  use(cell);
});

function letGo() {
  held = null;
  showCarried(null);
}

stage.addEventListener("pointerdown", (event) => {
  const cell = state.editing && state.tool === "dot" && event.button === 0 && cellUnder(event);
  [held, dragged] = [cell && cell.label !== null ? cell : null, false];
  if (held) stage.setPointerCapture(event.pointerId);
});
stage.addEventListener("pointermove", (event) => {
  dragged ||= held !== null && cellUnder(event)?.id !== held.id;
  if (held && dragged) showCarried(held, pointIn(stage, event));
  const aiming = state.editing && state.tool === "wall" && event.pointerType === "mouse";
  showAim(aiming ? borderUnder(event) : null);
});
stage.addEventListener("pointerup", (event) => {
  const [from, to] = [held, dragged && cellUnder(event)];
  letGo();
  if (from && to && to.id !== from.id) editBoard(() => ({ tool: "move", cells: [from.id, to.id] }));
});
stage.addEventListener("pointercancel", letGo);
stage.addEventListener("pointerleave", () => showAim(null));
// A finger on a dot drags it; anywhere else it scrolls the page.
stage.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });

stage.addEventListener("focus", () => {
  stage.classList.toggle("by-keyboard", stage.matches(":focus-visible"));
  renderCursor();
});

function editByKey(key, { id }) {
  if (key in KEY_TOOLS) return { tool: KEY_TOOLS[key], cells: [id] };
  return /^[a-z]$/i.test(key) && { tool: "dot", cells: [id], label: key.toUpperCase() };
}

stage.addEventListener("keydown", (event) => {
  const { key } = event;
  const cell = cursorCell();
  // Some keyboards need Alt or AltGr for # and +.
  const shortcut = event.metaKey || (event.altKey ? !(key in KEY_TOOLS) : event.ctrlKey);
  if (shortcut || !cell) return;
  if (key in ARROWS) cursorId = (cellBeyond(state.board.view, cell, ARROWS[key]) ?? cell).id;
  else if (key === "Enter" || key === " ") use(cell);
  else if (key === "Escape") update({ chosen: null });
  else if (state.editing && editByKey(key, cell)) editBoard(() => editByKey(key, cell));
  else return;
  event.preventDefault();
  stage.classList.add("by-keyboard");
  renderCursor();
});
