// What the stage is made of: the board, the pipes on it, and the marks of the advice.

import { svg } from "./dom.js";
import { labelOf } from "./pipes.js";
import { disc, line, mark, outline, runs, writing } from "./shapes.js";
import { colourOf, nodeOf, state } from "./state.js";

function* warpNumbers({ warps, pitch }) {
  for (const [index, gates] of warps.entries()) {
    for (const gate of gates) {
      yield disc(gate, pitch * 0.19, { class: "warp" });
      yield writing(gate, pitch * 0.23, `${index + 1}`, { class: "warp-number" });
    }
  }
}

/** `pictured`: the screenshot shows the board as it is, and needs nothing drawn over it. */
export function* floor({ view, doubts }, pictured) {
  for (const link of view.links) yield line(link, { class: "link" });
  for (const cell of [...view.cells].sort((first, second) => second.hole - first.hole)) {
    yield outline(cell, { class: cell.hole ? "cell hole" : "cell", "data-cell": cell.id });
  }
  const doubtful = new Set(state.editing ? doubts.flatMap((doubt) => doubt.cells) : []);
  for (const cell of view.cells) {
    if (doubtful.has(cell.id)) {
      const turn = doubts[0].cells.includes(cell.id) ? "doubt" : "doubt later";
      yield outline(cell, { class: turn, "data-doubt": cell.id });
      if (cell.label === null) yield writing(cell.centre, cell.radius, "?", { class: "query" });
    }
    if (cell.id === state.chosen) yield outline(cell, { class: "chosen" });
  }
  if (pictured) return;
  for (const border of view.borders) if (border.wall) yield line(border.line, { class: "wall" });
}

/** A free-form cell has no row and column to count, so one that a message names wears its name. */
function nameTag({ name, centre, radius }) {
  const size = state.board.view.pitch * 0.27;
  return writing([centre[0], centre[1] - 1.2 * radius], size, name, { class: "tag" });
}

/** Pairs wear their marks if the player wants that, or if they are known by them. */
export function* dots({ view, doubts }, overPicture, pictured) {
  const printed = overPicture && view.lettered; // the picture's own signs must show through
  for (const { id, label, centre, radius } of view.cells) {
    if (label === null) continue;
    const pair = colourOf(label);
    const marked = state.letters || state.verdict || pair.byLetter || (pair.bySign && !printed);
    const look = marked ? "" : pictured ? "pictured" : printed ? "see-through" : "";
    const colours = { fill: pair.colour, color: pair.colour };
    yield disc(centre, radius, { class: `dot ${look}`, ...colours, "data-dot": id });
    if (pair.count !== 2) yield disc(centre, radius * 1.24, { class: "odd" });
    if (marked) yield mark(centre, radius, pair);
  }
  if (!pictured) yield* warpNumbers(view);
  if (view.shape !== "graph") return;
  const doubted = new Set(doubts.flatMap((doubt) => doubt.cells));
  yield* view.cells.filter(({ id }) => state.verdict || doubted.has(id)).map(nameTag);
}

/** Each of `drawn` is { nodes, look }, and has a `label` unless it starts on a dot. */
export function* pipes(drawn) {
  const { view } = state.board;
  const stretches = [];
  const badges = [];
  for (const pipe of drawn) {
    const label = pipe.label ?? labelOf(pipe);
    const pair = colourOf(label);
    const look = { class: `pipe ${pipe.look}`, stroke: pair.colour, "data-pipe": label };
    stretches.push(...runs(pipe.nodes).map((run) => ({ ...run, look })));
    if (pipe.look === "going") continue;
    for (const { cell, depth } of pipe.nodes.map(nodeOf)) {
      if (depth || cell.rails.length) continue;
      yield outline(cell, { class: "tint", fill: pair.colour });
      if (!state.letters || cell.label !== null) continue;
      const radius = cell.radius * 0.68;
      badges.push(
        disc(cell.centre, radius, { fill: pair.colour }),
        mark(cell.centre, radius, pair),
      );
    }
  }
  stretches.sort((first, second) => second.depth - first.depth);
  const draw = ({ corners, look }) => line(corners, { ...look, pathLength: 1 });
  yield svg("g", { class: "beneath" }, ...stretches.filter(({ depth }) => depth).map(draw));
  for (const { rails } of view.cells.filter((cell) => cell.rails.length)) {
    yield outline({ outline: [...rails[0], ...[...rails[1]].reverse()] }, { class: "deck" });
    for (const rail of rails) yield line(rail, { class: "rail" });
  }
  yield* stretches.filter(({ depth }) => !depth).map(draw);
  yield* badges;
}

const WHITE = { stroke: "#fff" };

/** A line with a dark rim, which shows on any colour. */
const rimmed = (corners, name, attributes) =>
  svg("g", { class: name }, line(corners, { class: "rim" }), line(corners, attributes));

/** The sentences speak of these as faint, dashed and ringed. */
export function* marks({ context, ghosts, stranded, paths, crosses, tags, isStep }) {
  const { pitch } = state.board.view;
  const inkOf = (label) => (label ? { stroke: colourOf(label).colour } : WHITE);
  for (const { label, nodes } of context) {
    for (const { corners } of runs(nodes)) yield line(corners, { class: "faint", ...inkOf(label) });
  }
  for (const { label, nodes } of ghosts) {
    const lines = runs(nodes).map(({ corners }) => corners);
    // One move stops short of the centre, so that two into the same cell do not read as a route.
    if (nodes.length === 2 && lines.at(-1).length > 1) {
      const last = lines.at(-1);
      const end = last.pop();
      last.push(end.map((at, axis) => (at + last.at(-1)[axis]) / 2));
    }
    for (const corners of lines) yield rimmed(corners, "ghost", { color: inkOf(label).stroke });
  }
  for (const id of stranded) {
    const { centre } = nodeOf(id).cell;
    const rings = [{ class: "rim" }, WHITE].map((look) => disc(centre, pitch * 0.43, look));
    yield svg("g", { class: "ring" }, ...rings);
  }
  // A thin line tells a pipe that is only suggested from those that the player has drawn.
  for (const { nodes } of state.way === "whole" ? [] : paths) {
    for (const [index, { corners }] of runs(nodes).reverse().entries()) {
      const head = isStep && index === 0 ? { "marker-end": "url(#arrowhead)" } : {};
      yield rimmed(corners, "arrow", { ...WHITE, ...head });
    }
  }
  for (const id of crosses) {
    const [x, y] = nodeOf(id).cell.centre;
    const at = (across, down) => [x + across * pitch * 0.2, y + down * pitch * 0.2];
    yield rimmed([at(-1, -1), at(1, 1), at(0, 0), at(-1, 1), at(1, -1)], "cross", WHITE);
  }
  yield* tags.map((id) => nameTag(nodeOf(id).cell));
}
