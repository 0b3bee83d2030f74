// SVG shapes for the board and its pipes. Every coordinate comes from the back end.

import { distance } from "./aiming.js";
import { svg } from "./dom.js";
import { nodeOf } from "./state.js";

export const points = (line) => line.join(" ");

export const disc = ([cx, cy], r, attributes) => svg("circle", { cx, cy, r, ...attributes });
export const line = (corners, attributes) =>
  svg("polyline", { points: points(corners), ...attributes });
export const outline = (cell, attributes) =>
  svg("polygon", { points: points(cell.outline), ...attributes });
export const writing = ([x, y], size, text, attributes) =>
  svg("text", { x, y, "font-size": size, ...attributes }, text);

export function mark(centre, radius, { mark, ink }) {
  const size = radius * Math.min(1.2, 2.2 / mark.length);
  return writing(centre, size, mark, { class: "letter", fill: ink });
}

/** From a node towards a neighbour. It starts at a dot's rim, as the dot may hold a sign. */
function lineTowards({ cell, lines }, other) {
  const corners = lines.get(other) ?? [];
  const beyond = corners.filter((point) => distance(point, cell.centre) > cell.radius);
  if (cell.label === null || !beyond.length) return corners;
  const share = cell.radius / distance(beyond[0], cell.centre);
  return [cell.centre.map((at, axis) => at + (beyond[0][axis] - at) * share), ...beyond];
}

/** The unbroken stretches of a pipe, each { depth, corners }. Warps and lower lanes part them. */
export function runs(ids) {
  const found = [];
  for (const [index, node] of ids.map(nodeOf).entries()) {
    const [before, after] = [ids[index - 1], ids[index + 1]];
    const corners = [...[...lineTowards(node, before)].reverse(), ...lineTowards(node, after)];
    const goesOn = found.at(-1)?.depth === node.depth && !node.jumps.includes(before);
    if (goesOn) found.at(-1).corners.push(...corners);
    else found.push({ depth: node.depth, corners });
  }
  return found;
}
