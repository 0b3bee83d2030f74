// Turns taps, clicks and keys on the board into edits.

import { edit } from "./actions.js";
import { byId, setText } from "./dom.js";
import { pointOf, showAim, showCursor } from "./stage.js";
import { state, update } from "./state.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_TOOLS = { Delete: "erase", Backspace: "erase", ".": "erase", "#": "hole", "+": "bridge" };
const SIDEWAYS_COST = 2; // an arrow key prefers a cell straight ahead to a nearer one aside

const stage = byId("stage");
let cursorId = null;

function cheapest(things, cost) {
  let [best, least] = [null, Infinity];
  for (const thing of things) {
    const price = cost(thing);
    if (price < least) [best, least] = [thing, price];
  }
  return best;
}

function distanceToLine([x, y], line) {
  const distances = line.map(([fromX, fromY], index) => {
    const [toX, toY] = line[index + 1] ?? line[index];
    const [runX, runY] = [toX - fromX, toY - fromY];
    const along = ((x - fromX) * runX + (y - fromY) * runY) / (runX ** 2 + runY ** 2 || 1);
    const share = Math.min(1, Math.max(0, along));
    return Math.hypot(fromX + share * runX - x, fromY + share * runY - y);
  });
  return Math.min(...distances);
}

/** A finger need not be exact: anything within a cell's width will do. */
function nearest(things, lineOf, event) {
  const point = pointOf(event);
  return cheapest(things, (thing) => {
    const distance = distanceToLine(point, lineOf(thing));
    return distance < state.board.view.pitch ? distance : Infinity;
  });
}

const borderAt = (event) => nearest(state.board.view.borders, ({ line }) => line, event);

function cursorCell() {
  const { cells } = state.board.view;
  return cells.find((cell) => cell.id === cursorId) ?? cells[0];
}

function useTool(cell) {
  const { tool, chosen } = state;
  if (tool === "dot") edit(() => ({ tool, cells: [cell], label: state.label }));
  else if (tool !== "wall" && tool !== "warp") edit(() => ({ tool, cells: [cell] }));
  else if (chosen === null) update({ chosen: cell });
  else {
    update({ chosen: null });
    if (chosen !== cell) edit(() => ({ tool, cells: [chosen, cell] }));
  }
}

function step([acrossX, acrossY]) {
  const [x, y] = cursorCell().centre;
  const next = cheapest(state.board.view.cells, ({ centre }) => {
    const ahead = (centre[0] - x) * acrossX + (centre[1] - y) * acrossY;
    const aside = Math.abs((centre[0] - x) * acrossY - (centre[1] - y) * acrossX);
    return ahead > aside / SIDEWAYS_COST ? ahead + SIDEWAYS_COST * aside : Infinity;
  });
  if (next) cursorId = next.id;
}

export function renderCursor() {
  const cell = cursorCell();
  if (!cell || !state.editing) return stage.classList.remove("by-keyboard");
  if (!stage.classList.contains("by-keyboard")) return;
  showCursor(cell);
  const empty = cell.hole ? "hole" : cell.rails.length ? "bridge" : "empty";
  const doubted = state.board.doubts.some((doubt) => doubt.cells.includes(cell.id));
  const holds = cell.label === null ? empty : `dot ${cell.label}`;
  setText("readout", `${cell.id}, ${holds}${doubted ? ", doubtful" : ""}`);
}

stage.addEventListener("click", (event) => {
  if (!state.editing) return;
  stage.classList.remove("by-keyboard");
  if (state.tool === "wall") {
    const border = borderAt(event);
    if (border) edit(() => ({ tool: "wall", cells: border.cells }));
    return;
  }
  const cell =
    event.target.dataset.cell ??
    nearest(state.board.view.cells, ({ centre }) => [centre], event)?.id;
  if (cell === undefined) return;
  cursorId = cell;
  useTool(cell);
});

stage.addEventListener("pointermove", (event) => {
  const aiming = state.editing && state.tool === "wall" && event.pointerType === "mouse";
  showAim(aiming ? borderAt(event) : null);
});
stage.addEventListener("pointerleave", () => showAim(null));

stage.addEventListener("focus", () => {
  stage.classList.toggle("by-keyboard", stage.matches(":focus-visible"));
  renderCursor();
});

stage.addEventListener("keydown", (event) => {
  const { key } = event;
  // Some keyboards need Alt or AltGr for # and +.
  const shortcut = event.metaKey || (event.altKey ? !(key in KEY_TOOLS) : event.ctrlKey);
  if (!state.editing || shortcut || !cursorCell()) return;
  const cells = [cursorCell().id];
  if (key in ARROWS) step(ARROWS[key]);
  else if (key === "Enter" || key === " ") useTool(cells[0]);
  else if (key === "Escape") update({ chosen: null });
  else if (key in KEY_TOOLS) edit(() => ({ tool: KEY_TOOLS[key], cells }));
  else if (/^[a-z]$/i.test(key)) edit(() => ({ tool: "dot", cells, label: key.toUpperCase() }));
  else return;
  event.preventDefault();
  stage.classList.add("by-keyboard");
  renderCursor();
});
