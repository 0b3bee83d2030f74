// Which cell or side a point or an arrow key means. Lengths are in cells.

const SIDEWAYS_COST = 2; // an arrow key prefers a cell straight ahead to a nearer one aside
const SIDE_REACH = 0.4; // short of a cell's middle, which is no nearer one side than another
const SIDE_SLACK = 0.1; // the outlines of two neighbours, as read, do not quite meet

function cheapest(things, cost) {
  let [best, least] = [null, Infinity];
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

/** For a point beside the cells. A finger need not be exact: within a cell's width will do. */
export function cellNear({ cells, pitch }, point) {
  const [cell, distance] = cheapest(cells, ({ centre }) => distanceToLine(point, [centre]));
  return distance < pitch ? cell : null;
}

/** Null if the nearest side can take no wall: it is the board's own border, or a hole's. */
export function borderAt({ borders, cells, pitch }, point) {
  const [border, distance] = cheapest(borders, ({ line }) => distanceToLine(point, line));
  const closed = ({ outline }) => distanceToLine(point, [...outline, outline[0]]);
  const [, toAnySide] = cheapest(cells, closed);
  return distance < Math.min(SIDE_REACH * pitch, toAnySide + SIDE_SLACK * pitch) ? border : null;
}

export function cellBeyond({ cells }, { centre: [x, y] }, [acrossX, acrossY]) {
  const [next] = cheapest(cells, ({ centre }) => {
    const ahead = (centre[0] - x) * acrossX + (centre[1] - y) * acrossY;
    const aside = Math.abs((centre[0] - x) * acrossY - (centre[1] - y) * acrossX);
    return ahead > aside / SIDEWAYS_COST ? ahead + SIDEWAYS_COST * aside : Infinity;
  });
  return next;
}
