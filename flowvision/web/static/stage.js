// Draws the board in SVG. Every coordinate comes from the server, in the picture's pixels.

import { byId, place, svg } from "./dom.js";
import { colourOf, state } from "./state.js";

const ZOOMED_CELL = 44; // CSS pixels: a finger's width
const SMALL_CELL = 30; // CSS pixels: below this, offer larger cells

const stage = byId("stage");
const picture = svg("image", { preserveAspectRatio: "none" });
const marks = svg("g");
const aim = svg("polyline", { class: "aim" });
const cursor = svg("polygon", { class: "cursor" });
const carried = svg("g", { class: "carried" });
const crop = svg("svg", {}, picture); // hides the rest of the screenshot
stage.append(crop, marks, aim, cursor, carried);

const points = (line) => line.join(" ");

export const showAim = (border) => aim.setAttribute("points", points(border?.line ?? []));

export function showCursor(cell) {
  cursor.setAttribute("points", points(cell.outline));
  if (state.zoom) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The dot that a finger drags. */
export function showCarried(cell, point) {
  const dot = cell && disc(point, cell.radius, { fill: colourOf(cell.label).colour });
  carried.replaceChildren(dot ?? "");
}

const disc = ([cx, cy], r, attributes) => svg("circle", { cx, cy, r, ...attributes });
const outline = (cell, attributes) =>
  svg("polygon", { points: points(cell.outline), ...attributes });
const line = (corners, name) => svg("polyline", { points: points(corners), class: name });
const writing = ([x, y], size, text, attributes) =>
  svg("text", { x, y, "font-size": size, ...attributes }, text);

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
      const turn = doubts[0].cells.includes(cell.id) ? "doubt" : "doubt later";
      yield outline(cell, { class: turn, "data-doubt": cell.id });
      if (cell.label === null) yield writing(cell.centre, cell.radius, "?", { class: "query" });
    }
    if (cell.id === state.chosen) yield outline(cell, { class: "chosen" });
    for (const rail of cell.rails) yield line(rail, "rail");
    if (cell.label === null) continue;
    const { colour, count } = colours.get(cell.label);
    const look = { class: view.lettered ? "dot see-through" : "dot", fill: colour, color: colour };
    yield disc(cell.centre, cell.radius, { ...look, "data-dot": cell.id });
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

function* dotTargets({ cells }) {
  for (const cell of cells) {
    if (cell.label !== null) yield outline(cell, { class: "target", "data-cell": cell.id });
  }
}

/** All of them if the player wants that, and otherwise those that a message names. */
function* letters(view, colours, words) {
  for (const { label, centre, radius } of view.cells) {
    if (label === null || !(state.letters || words.has(label))) continue;
    const { mark, ink } = colours.get(label);
    const size = radius * Math.min(1.2, 2.2 / mark.length);
    yield writing(centre, size, mark, { class: "letter", fill: ink });
  }
}

/** A free-form cell has no row and column to count, so one that a message names wears its name. */
function* nameTags({ cells, shape, pitch }, words) {
  const { way, label } = state.answer?.wish ?? {};
  const drawnAlready = !label && (way === "step" || way === "mistakes");
  if (shape !== "graph" || drawnAlready) return;
  for (const { name, centre, radius } of cells) {
    const under = [centre[0], centre[1] + radius];
    if (words.has(name)) yield writing(under, pitch * 0.3, name, { class: "tag" });
  }
}

let drawn = [];

/** `said` is what the status says of the board. */
export function renderStage(said) {
  const { board, editing, backdrop, answer } = state;
  const { view } = board;
  const url = answer?.url ?? (backdrop?.picture === board.picture ? backdrop.url : null);
  const needed = [board, editing, url, said, state.chosen, state.letters, state.zoom, innerWidth];
  if (needed.every((part, index) => part === drawn[index])) return;
  drawn = needed;

  // A drawn answer is shown whole: it has room of its own for pipes that leave by a warp.
  const box = answer && !board.picture ? answer.area : view.box;
  stage.setAttribute("viewBox", box.join(" "));
  crop.setAttribute("viewBox", (view.backdrop ?? box).join(" "));
  place(crop, view.backdrop ?? box);
  byId("frame").style.setProperty("--aspect", board.source.aspect);
  stage.style.setProperty("--cell", `${view.pitch}px`);
  stage.style.setProperty("--zoomed-width", `${(box[2] / view.pitch) * ZOOMED_CELL}px`);
  stage.classList.toggle("editing", editing);
  stage.classList.toggle("answered", Boolean(answer));
  stage.classList.toggle("zoomed", state.zoom);
  stage.classList.toggle("over-picture", Boolean(url));

  picture.style.display = url ? "" : "none";
  if (url) place(picture, answer?.area ?? view.backdrop);
  if (!url) picture.removeAttribute("href");
  else if (picture.getAttribute("href") !== url) picture.setAttribute("href", url);

  const colours = new Map(view.palette.map((colour) => [colour.label, colour]));
  const words = new Set(said.split(/[\s()]+/).flatMap((word) => [word, word.replace(/\W+$/, "")]));
  const layers = answer
    ? [dotTargets(view)]
    : [editorMarks(board, colours), letters(view, colours, words)];
  const fresh = document.createDocumentFragment();
  for (const layer of [...layers, nameTags(view, words)]) {
    for (const mark of layer) fresh.append(mark);
  }
  marks.replaceChildren(fresh);
  showAim(null);
  const scale = Math.min(stage.clientWidth / box[2], stage.clientHeight / box[3]);
  byId("zoom-switch").hidden = !state.zoom && scale * view.pitch >= SMALL_CELL;
}
