// The board on the screen: the screenshot, if it has one, under layers of SVG.

import { currentAdvice, earlierAdvice } from "./advice.js";
import * as api from "./api.js";
import { byId, svg } from "./dom.js";
import * as layers from "./layers.js";
import { withPipe } from "./pipes.js";
import { disc, points } from "./shapes.js";
import { colourOf, nodeOf, pipesNow, state, update } from "./state.js";

const ZOOMED_CELL = 44; // CSS pixels: a finger's width
const SMALL_CELL = 34; // CSS pixels: below this, offer larger cells

const [stage, frame, sheet, picture] = ["stage", "frame", "sheet", "backdrop"].map(byId);
const [floor, pipes, dots, marks, carried] = ["floor", "pipes", "dots", "marks", "carried"].map(
  (id) => svg("g", { id }),
);
const aim = svg("polyline", { class: "aim" });
const cursor = svg("polygon", { class: "cursor" });
const hand = svg("g");
stage.append(floor, pipes, dots, marks, hand, aim, cursor, carried);

export const showAim = (border) => aim.setAttribute("points", points(border?.line ?? []));

export function showCursor(cell) {
  cursor.setAttribute("points", points(cell.outline));
  if (state.zoom) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The dot that the mouse drags. */
export function showCarried(cell, point) {
  const dot = cell && disc(point, cell.radius, { fill: colourOf(cell.label).colour });
  carried.replaceChildren(dot ?? "");
}

/** Pipes are played over the screenshot only while that shows the board as it now is. */
function backdropWanted({ board, editing }) {
  if (editing) return board.picture ? "played" : null;
  return board.view.asRead ? "wiped" : null;
}

let fetching = null; // { level, kind }

/** The board works without it, so it lets the advice go first. After a failure, it asks again. */
export async function loadBackdrop() {
  const [{ level, board }, kind] = [state, backdropWanted(state)];
  if (!kind || state.backdrops[kind] || !(state.editing || currentAdvice())) return;
  if (fetching?.level === level && fetching.kind === kind) return;
  fetching = { level, kind };
  const blob = await api.backdrop({ level, board }, kind === "wiped").catch(() => null);
  const bitmap = blob && (await createImageBitmap(blob).catch(() => null));
  fetching = null;
  if (!bitmap || state.level !== level) return;
  update({ backdrops: { [kind]: bitmap, ...state.backdrops } });
}

/** On a canvas, as a browser keeps every image that it has shown, some megabytes a level. */
function paintBackdrop(bitmap, { box, backdrop }) {
  const scale = bitmap.width / backdrop[2];
  [picture.width, picture.height] = [box[2] * scale, box[3] * scale].map(Math.round);
  const [x, y] = [0, 1].map((axis) => (backdrop[axis] - box[axis]) * scale);
  picture.getContext("2d").drawImage(bitmap, x, y);
  return [];
}

const drawnFrom = new Map();

/** Draws a layer again if any of `parts` has changed, and says whether it did. */
function redraw(layer, parts, draw) {
  if (drawnFrom.get(layer)?.every((part, index) => part === parts[index])) return false;
  drawnFrom.set(layer, parts);
  const fresh = document.createDocumentFragment();
  for (const shape of draw()) fresh.append(shape);
  layer.replaceChildren(fresh);
  return true;
}

// A phone may wipe a canvas while the page is in the background.
picture.addEventListener("contextrestored", () => {
  drawnFrom.delete(picture);
  update({});
});

/** The player's pipes, of which those in the way of the advice are faded, and the advised ones. */
function pipesToDraw(advice) {
  const { stroke } = state;
  const own = stroke?.live ? withPipe(stroke.before, stroke.nodes) : pipesNow();
  const shown = (advice?.paths ?? []).map((pipe) => ({ ...pipe, look: "shown" }));
  const replaces = shown.length && advice === currentAdvice() && !stroke?.live;
  const standing = new Set(advice?.standing?.map(({ nodes }) => nodes[0]));
  const lookOf = ({ nodes, clear }) =>
    clear ? (replaces && !standing.has(nodes[0]) ? "going" : "") : "unclear";
  const drawn = own.map((pipe) => ({ ...pipe, look: lookOf(pipe) }));
  return stroke?.live ? [...shown, ...drawn] : [...drawn, ...shown];
}

/** Whole pipes stay true whatever the player draws, so they need not blink after each stroke. */
function adviceToDraw() {
  const advice = currentAdvice() ?? (["pipes", "whole"].includes(state.way) && earlierAdvice());
  return advice && !advice.failure && state.way !== "none" ? advice : null;
}

/** Brings a step into view on a board that is larger than its frame: the move, before its marks. */
function scrollToMarks() {
  const subject = marks.querySelector(".arrow, .cross") ?? marks.firstChild;
  if (!subject) return;
  const [inner, outer] = [subject, frame].map((element) => element.getBoundingClientRect());
  const offset = (start, size) => inner[start] + inner[size] / 2 - outer[start] - outer[size] / 2;
  frame.scrollBy(offset("x", "width"), offset("y", "height"));
}

export function renderStage(changes) {
  const { level, board, editing, stroke, letters, zoom } = state;
  const { view } = board;
  const bitmap = state.backdrops[backdropWanted(state)];
  const pictured = Boolean(bitmap) && !editing;
  stage.setAttribute("viewBox", view.box.join(" "));
  byId("workspace").style.setProperty("--aspect", level.aspect);
  stage.style.setProperty("--cell", `${view.pitch}px`);
  sheet.style.setProperty("--zoomed-width", `${(view.box[2] / view.pitch) * ZOOMED_CELL}px`);
  const classes = {
    editing,
    pictured,
    zoomed: zoom,
    animated: state.animate && state.way === "whole",
    drawing: stroke?.live,
    "over-picture": bitmap,
  };
  for (const [name, on] of Object.entries(classes)) stage.classList.toggle(name, Boolean(on));
  picture.hidden = !bitmap;
  if (bitmap) redraw(picture, [bitmap, view.box.join()], () => paintBackdrop(bitmap, view));

  const advice = adviceToDraw();
  redraw(floor, [board, editing, bitmap, state.chosen], () => layers.floor(board, pictured));
  redraw(dots, [board, bitmap, letters, state.verdict], () => layers.dots(board, bitmap, pictured));
  redraw(pipes, [board, editing, state.pipes, stroke, advice, letters], () =>
    layers.pipes(editing ? [] : pipesToDraw(advice)),
  );
  const hasNewMarks = redraw(marks, [advice], () => (advice ? layers.marks(advice) : []));
  const held = stroke && nodeOf(stroke.nodes.at(-1)).cell;
  hand.replaceChildren(held ? disc(held.centre, held.radius * 1.3, { class: "hand" }) : "");
  if (zoom && ("zoom" in changes || (hasNewMarks && !state.byHand))) scrollToMarks();
  if (stroke?.live) return; // measuring would lay the page out at each move of the finger
  const scale = Math.min(frame.clientWidth / view.box[2], frame.clientHeight / view.box[3]);
  byId("zoom-switch").hidden = !zoom && scale * view.pitch >= SMALL_CELL;
}
