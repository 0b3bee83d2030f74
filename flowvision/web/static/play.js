// Drawing pipes by finger, mouse and keyboard. None of it waits for the back end.

import { currentAdvice } from "./advice.js";
import { cheapest, distance, isInside } from "./aiming.js";
import { commit } from "./changes.js";
import { hasArrived, labelOf, moved, strokeFrom, withPipe } from "./pipes.js";
import { nodeOf, pipesNow, state, update } from "./state.js";

// In cells.
const SAMPLE_STEP = 0.15; // between the points tried along a quick finger's way
const WARP_REACH = 0.55; // from the end of a warp's tail, within which a finger leaves by it
const WIDEST_TURN = 0.5; // the cosine between an arrow key and the way that it may take

let finger = null; // { point, strayed, held }: `held` was in hand before it came down

const headOf = ({ nodes }) => nodeOf(nodes.at(-1));
const around = (node) => [...node.lines.keys()].map(nodeOf);

const asText = (pipes) =>
  pipes
    .map(({ nodes, clear }) => `${clear} ${nodes}`)
    .sort()
    .join("\n");

/** Makes a stroke part of the pipes. It stays in hand, for a tap or a key to go on with. */
function settle(stroke) {
  const pipes = withPipe(stroke.before, stroke.nodes);
  const held = hasArrived(stroke) ? null : { before: pipes, nodes: stroke.nodes };
  if (asText(pipes) === asText(pipesNow())) return update({ stroke: held });
  // To draw the hinted pipe by hand must not bring up the next one unasked.
  const hinted = state.way === "pipes" ? currentAdvice()?.paths?.[0]?.label : null;
  commit({ pipes, stroke: held, pinned: hinted ?? state.pinned, byHand: true });
}

/** Where the finger cuts a corner, the pipe goes through the nearest free cell between. */
function roundCorner(stroke, point) {
  const head = headOf(stroke);
  const taken = new Set([stroke, ...stroke.before].flatMap(({ nodes }) => nodes));
  const steps = (node) => around(node).filter(({ id }) => !node.jumps.includes(id));
  const target = (via) => steps(via).find(({ cell }) => isInside(cell, point));
  const free = steps(head).filter((via) => !taken.has(via.id) && via.cell.label === null);
  const [via] = cheapest(free.filter(target), ({ cell }) => distance(cell.centre, point));
  const further = via && moved(moved(stroke, via.id), target(via).id);
  return further?.nodes.length === stroke.nodes.length + 2 ? further : stroke;
}

/** The stroke once the finger has gone a short way. Lanes overlap, so the pipe's own come first. */
function followed(stroke, from, point) {
  const head = headOf(stroke);
  const isUnder = ({ cell }) => isInside(cell, point);
  if (isUnder(head)) return stroke;
  const next = around(head).find(isUnder);
  if (next) return moved(stroke, next.id);
  const [exit, gap] = cheapest(head.jumps, (id) => distance(head.lines.get(id).at(-1), point));
  const isLeaving = isInside(head.cell, from) && gap < WARP_REACH * state.board.view.pitch;
  if (isLeaving) return moved(stroke, exit);
  const earlier = stroke.nodes.map(nodeOf).findLast(isUnder);
  return earlier ? moved(stroke, earlier.id) : roundCorner(stroke, point);
}

/** False on an empty cell, where a finger may scroll instead. */
export function press(cell, point) {
  const stroke = strokeFrom(pipesNow(), cell);
  if (!stroke) return false;
  finger = { point, strayed: false, held: state.stroke };
  update({ stroke: { ...stroke, live: true } });
  return true;
}

export function drag(to) {
  if (!state.stroke?.live) return;
  const start = finger.point;
  const count = Math.ceil(distance(start, to) / (SAMPLE_STEP * state.board.view.pitch));
  let { stroke } = state;
  for (let step = 1; step <= count; step += 1) {
    const point = start.map((at, axis) => at + ((to[axis] - at) * step) / count);
    stroke = followed(stroke, finger.point, point);
    finger.strayed ||= !isInside(headOf(state.stroke).cell, point);
    finger.point = point;
  }
  if (stroke !== state.stroke) update({ stroke });
}

/** A press that has not left its cell is a tap. Without `keep`, the stroke is dropped. */
export function release(keep) {
  const { stroke } = state;
  if (!stroke?.live) return;
  if (keep && finger.strayed) return settle(stroke);
  update({ stroke: finger.held });
  if (keep) tap(headOf(stroke).cell);
}

/** Leads the pipe in hand into a free neighbouring cell, or else takes hold of what is there. */
export function tap(cell) {
  const [held, stroke] = [state.stroke, strokeFrom(pipesNow(), cell)];
  const next = held && around(headOf(held)).find((node) => node.cell === cell);
  const isFree = !stroke || labelOf(stroke) === labelOf(held ?? stroke) || cell.rails.length;
  if (next && isFree && moved(held, next.id) !== held) settle(moved(held, next.id));
  else if (stroke && cell.label !== null && state.way === "pipes") {
    update({ stroke, pinned: cell.label, byHand: true });
  } else if (stroke) settle(stroke);
  else update({ stroke: null });
}

/** The cell at the end of the pipe in hand, if there is one. */
export const heldCell = () => state.stroke && headOf(state.stroke).cell;

/** Leads the pipe in hand one cell in a key's direction, and gives the cell where it ends. */
export function lead(direction) {
  const { stroke } = state;
  const [[id] = [], cost] = cheapest(headOf(stroke).lines, ([, line]) => {
    const heading = line.at(-1).map((at, axis) => at - line[0][axis]);
    const along = heading[0] * direction[0] + heading[1] * direction[1];
    return -along / (Math.hypot(...heading) * Math.hypot(...direction));
  });
  const further = -cost > WIDEST_TURN ? moved(stroke, id) : stroke;
  settle(further);
  return headOf(further).cell;
}
