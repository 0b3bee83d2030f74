// The game's rules for drawing. A pipe is { nodes, clear }, with its nodes' ids from a dot on.

import { nodeOf, state } from "./state.js";

const dotAt = (id) => nodeOf(id).cell.label;

export const labelOf = ({ nodes }) => dotAt(nodes[0]);

const isJoined = ({ nodes }) => nodes.length > 1 && dotAt(nodes.at(-1)) !== null;

/** The pipe from the same colour's other dot. */
const otherHalf = (pipes, [start]) =>
  pipes.find((pipe) => pipe.clear && pipe.nodes[0] !== start && labelOf(pipe) === dotAt(start));

/** With this pipe drawn. It joins its other half if it ends there, and cuts any that it crosses. */
export function withPipe(pipes, drawn) {
  const half = otherHalf(pipes, drawn)?.nodes ?? [];
  const nodes = [...drawn, ...half.slice(0, Math.max(0, half.indexOf(drawn.at(-1)))).reverse()];
  const taken = new Set(nodes);
  const others = pipes.filter((pipe) => pipe.clear || labelOf(pipe) !== dotAt(nodes[0]));
  const cut = others.map((pipe) => {
    const crossing = pipe.nodes.findIndex((id) => taken.has(id));
    return crossing < 0 ? pipe : { ...pipe, nodes: pipe.nodes.slice(0, crossing) };
  });
  return [...cut, { nodes, clear: true }].filter((pipe) => pipe.nodes.length > Number(pipe.clear));
}

/** Takes hold of a dot, which starts its colour afresh, or of a pipe. Null on an empty cell. */
export function strokeFrom(pipes, cell) {
  const here = state.board.view.nodes.filter((node) => node.cell === cell.id);
  if (cell.label !== null) {
    return { before: pipes.filter((pipe) => labelOf(pipe) !== cell.label), nodes: [here[0].id] };
  }
  // On a bridge, a pipe that ends there is meant before one that passes, and the upper one next.
  const ids = here.sort((first, second) => first.depth - second.depth).map(({ id }) => id);
  const ending = pipes.find(({ nodes }) => ids.includes(nodes.at(-1)))?.nodes.at(-1);
  for (const id of ending ? [ending] : ids) {
    const pipe = pipes.find(({ nodes }) => nodes.includes(id));
    if (!pipe) continue;
    const nodes = pipe.nodes.slice(0, pipe.nodes.indexOf(id) + 1);
    return { before: pipes.filter((other) => other !== pipe), nodes };
  }
  return null;
}

export const hasArrived = ({ before, nodes }) =>
  isJoined({ nodes }) || Boolean(otherHalf(before, nodes)?.nodes.includes(nodes.at(-1)));

/** The stroke after a move to this node: shorter, longer, or the same if the game forbids it. */
export function moved(stroke, id) {
  const { nodes } = stroke;
  if (nodes.includes(id)) return { ...stroke, nodes: nodes.slice(0, nodes.indexOf(id) + 1) };
  const isOpen = nodeOf(nodes.at(-1)).lines.has(id) && [null, labelOf(stroke)].includes(dotAt(id));
  return isOpen && !hasArrived(stroke) ? { ...stroke, nodes: [...nodes, id] } : stroke;
}

export function progress(pipes) {
  const { nodes, pairs, mustFill } = state.board.view;
  const sure = pipes.filter((pipe) => pipe.clear);
  const joined = sure.filter(isJoined).length;
  const empty = nodes.length - sure.reduce((count, pipe) => count + pipe.nodes.length, 0);
  return { joined, pairs, empty, finished: joined === pairs && !(mustFill && empty) };
}
