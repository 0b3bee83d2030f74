// Draws the board in SVG. Every coordinate comes from the server, in the picture's pixels.

import { byId, svg } from "./dom.js";
import { state } from "./state.js";

const ZOOMED_CELL = 44; // CSS pixels: a finger's width
const SMALL_CELL = 30; // CSS pixels: below this, offer larger cells

const stage = byId("stage");
const picture = svg("image", { preserveAspectRatio: "none" });
const marks = svg("g");
const aim = svg("polyline", { class: "aim" });
const cursor = svg("polygon", { class: "cursor" });
const crop = svg("svg", {}, picture); // hides the rest of the screenshot
stage.append(crop, marks, aim, cursor);

const points = (line) => line.join(" ");

export const showAim = (border) => aim.setAttribute("points", points(border?.line ?? []));

export function showCursor(cell) {
  cursor.setAttribute("points", points(cell.outline));
  if (state.zoom) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function pointOf(event) {
  const toPicture = stage.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  return [x, y];
}

const disc = ([cx, cy], r, attributes) => svg("circle", { cx, cy, r, ...attributes });
const outline = (cell, attributes) =>
  svg("polygon", { points: points(cell.outline), ...attributes });
const line = (corners, name) => svg("polyline", { points: points(corners), class: name });
const writing = ([x, y], size, text, attributes) =>
  svg("text", { x, y, "font-size": size, ...attributes }, text);

function place(element, [x, y, width, height]) {
  for (const side of Object.entries({ x, y, width, height })) element.setAttribute(...side);
}

function hatch(step) {
  const shape = { width: step, height: step, patternUnits: "userSpaceOnUse" };
  const stripe = svg("path", { d: `M${step / 2} 0v${step}` });
  return svg("pattern", { id: "hatch", patternTransform: "rotate(45)", ...shape }, stripe);
}

function* editorMarks({ view, doubts }, colours) {
  yield hatch(view.pitch / 5);
  for (const link of view.links) yield line(link, "link");
  const holesFirst = [...view.cells].sort((first, second) => second.hole - first.hole);
  for (const cell of holesFirst) {
    yield outline(cell, { class: cell.hole ? "cell hole" : "cell", "data-cell": cell.id });
  }
  const doubtful = new Set(doubts.flatMap((doubt) => doubt.cells));
  for (const cell of view.cells) {
    if (doubtful.has(cell.id)) {
      yield outline(cell, { class: "doubt", "data-doubt": cell.id });
      if (cell.label === null) yield writing(cell.centre, cell.radius, "?", { class: "query" });
    }
    if (cell.id === state.chosen) yield outline(cell, { class: "chosen" });
    for (const rail of cell.rails) yield line(rail, "rail");
    if (cell.label === null) continue;
    const { colour, count } = colours.get(cell.label);
    yield disc(cell.centre, cell.radius, { class: "dot", fill: colour });
    if (count !== 2) yield disc(cell.centre, cell.radius * 1.24, { class: "odd" });
  }
  for (const border of view.borders) if (border.wall) yield line(border.line, "wall");
  for (const [index, gates] of view.warps.entries()) {
    for (const gate of gates) {
      yield disc(gate, view.pitch * 0.19, { class: "warp" });
      yield writing(gate, view.pitch * 0.23, `${index + 1}`, { class: "warp-number" });
    }
  }
}

function* letters(view, colours) {
  for (const { label, centre, radius } of view.cells) {
    if (label === null) continue;
    const { mark, ink } = colours.get(label);
    const size = radius * Math.min(1.2, 2.2 / mark.length);
    yield writing(centre, size, mark, { class: "letter", fill: ink });
  }
}

let drawn = [];

export function renderStage() {
  const { board, editing, backdrop, shown } = state;
  const { view } = board;
  const under = backdrop?.picture === board.picture ? backdrop : null;
  const url = (editing ? under : shown)?.url;
  const needed = [board, editing, url, state.chosen, state.letters, state.zoom, innerWidth];
  if (needed.every((part, index) => part === drawn[index])) return;
  drawn = needed;

  const cellsAcross = view.box[2] / view.pitch;
  // A drawn solution has a layout of its own, and its letters already.
  const isDrawn = !editing && !board.picture;
  const box = isDrawn ? shown.box : view.box;
  for (const element of [stage, crop]) element.setAttribute("viewBox", box.join(" "));
  place(crop, box);
  stage.style.setProperty("--cell", `${view.pitch}px`);
  stage.style.setProperty("--zoomed-width", `${cellsAcross * ZOOMED_CELL}px`);
  stage.classList.toggle("editing", editing);
  stage.classList.toggle("zoomed", state.zoom);
  stage.classList.toggle("over-picture", Boolean(url));
  stage.setAttribute("role", editing ? "application" : "img");
  stage.setAttribute("aria-label", editing ? "Board" : "Solved board");

  place(picture, editing ? view.box : shown.box);
  picture.style.display = url ? "" : "none";
  if (!url) picture.removeAttribute("href");
  else if (picture.getAttribute("href") !== url) picture.setAttribute("href", url);

  const colours = new Map(view.palette.map((colour) => [colour.label, colour]));
  const fresh = document.createDocumentFragment();
  if (editing) for (const mark of editorMarks(board, colours)) fresh.append(mark);
  if (state.letters && !isDrawn) for (const mark of letters(view, colours)) fresh.append(mark);
  marks.replaceChildren(fresh);
  showAim(null);
  byId("letters-switch").hidden = isDrawn;
  const scale = Math.min(stage.clientWidth / view.box[2], stage.clientHeight / view.box[3]);
  byId("zoom-switch").hidden = !state.zoom && scale * view.pitch >= SMALL_CELL;
}
