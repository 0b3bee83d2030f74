// Which cell or side a point or an arrow key means. Lengths are in cells.

const SIDEWAYS_COST = 2; // an arrow key prefers a cell straight ahead to a nearer one aside
const SIDE_REACH = 0.4; // short of a cell's middle, which is no nearer one side than another
const SIDE_SLACK = 0.1; // the outlines of two neighbours, as read, do not quite meet

export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

/** The thing that costs least, if any, and its cost. */
export function cheapest(things, cost) {
  let [best, least] = [undefined, Infinity];
  for (const thing of things) {
    const price = cost(thing);
    if (price < least) [best, least] = [thing, price];
  }
  return [best, least];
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

/** A line from a point inside crosses the outline an odd number of times. */
export function isInside({ outline }, [x, y]) {
  const crossings = outline.filter(([fromX, fromY], index) => {
    const [toX, toY] = outline.at(index - 1);
    return fromY > y !== toY > y && x < fromX + ((y - fromY) * (toX - fromX)) / (toY - fromY);
  });
  return crossings.length % 2 === 1;
}

/** The upper cell, where lanes cross. Beside the board, within a cell's width will do. */
export function cellAt({ cells, pitch }, point) {
  const [near, gap] = cheapest(cells, ({ centre }) => distance(point, centre));
  return cells.findLast((cell) => isInside(cell, point)) ?? (gap < pitch ? near : null);
}

/** Null if the nearest side can take no wall: it is the board's own border, or a hole's. */
export function borderAt({ borders, cells, pitch }, point) {
  const [border, gap] = cheapest(borders, ({ line }) => distanceToLine(point, line));
  const closed = ({ outline }) => distanceToLine(point, [...outline, outline[0]]);
  const [, toAnySide] = cheapest(cells, closed);
  return gap < Math.min(SIDE_REACH * pitch, toAnySide + SIDE_SLACK * pitch) ? border : null;
}

export function cellBeyond({ cells }, { centre: [x, y] }, [acrossX, acrossY]) {
  const [next] = cheapest(cells, ({ centre }) => {
    const ahead = (centre[0] - x) * acrossX + (centre[1] - y) * acrossY;
    const aside = Math.abs((centre[0] - x) * acrossY - (centre[1] - y) * acrossX);
    return ahead > aside / SIDEWAYS_COST ? ahead + SIDEWAYS_COST * aside : Infinity;
  });
  return next;
}
