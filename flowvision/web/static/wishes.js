// The choices under "New level". Only sizes that can have the chosen difficulty are offered.

import * as api from "./api.js";
import { byId } from "./dom.js";

// Sectors and rings for each size: about as many cells as its square has, and wide enough to tap.
// prettier-ignore
const RINGS = {
  5: [9, 3], 6: [12, 3], 7: [13, 4], 8: [16, 4], 9: [17, 5],
  10: [20, 5], 11: [20, 6], 12: [24, 6], 13: [24, 7], 14: [28, 7],
};

const { shape, size, difficulty } = byId("wishes").elements;
let reach = null; // the generator's least and most cells for each difficulty

const sidesOf = ({ value }) => (shape.value === "circle" ? RINGS[value] : [+value, +value]);

/** What to ask the generator for, once the size has moved to the nearest on offer. */
export async function wishes(signal) {
  if (difficulty.value) reach ??= await api.reach(signal);
  const [least, most] = reach?.[difficulty.value] ?? [0, Infinity];
  for (const option of size.options) {
    const [cols, rows] = sidesOf(option);
    option.disabled = cols * rows < least || cols * rows > most;
  }
  const distance = ({ index }) => Math.abs(index - size.selectedIndex);
  const offered = [...size.options].filter(({ disabled }) => !disabled);
  offered.sort((one, other) => distance(one) - distance(other))[0].selected = true;
  const [cols, rows] = sidesOf(size);
  return { shape: shape.value, cols, rows, difficulty: difficulty.value };
}

byId("wishes").addEventListener("change", () => wishes().catch(() => {})); // Play reports a failure
