// The editor's controls: tools, colours, undo, shape and size.

import { edit, redo, solve, undo } from "./actions.js";
import { byId, check, counted, html, setText } from "./dom.js";
import { state, update } from "./state.js";

const HELP = {
  erase: "Pick a cell to clear it, or an empty cell to remove its walls and warps.",
  hole: "Pick a cell to take it out of the board.",
  bridge: "Pick a cell where two pipes cross.",
  wall: "Pick the line between two cells. By keyboard, pick both cells.",
  warp: "Pick two cells to join them, or to part them again.",
};
const SWATCHES_IN_A_ROW = 9; // on a phone

let paletteDrawn = null;

/** The colours in use, and enough free ones to fill the row. */
function offered(palette) {
  const isWanted = ({ label, count }) => count > 0 || label === state.label;
  const used = palette.filter(({ count }) => count > 0).length;
  const length = (Math.floor(used / SWATCHES_IN_A_ROW) + 1) * SWATCHES_IN_A_ROW;
  let spare = length - palette.filter(isWanted).length;
  return palette.filter((colour) => isWanted(colour) || spare-- > 0);
}

function swatch({ label, mark, colour, ink, count }) {
  const name = `${label}, ${counted(count, "dot")}`;
  const input = html("input", { type: "radio", name: "colour", value: label });
  input.setAttribute("aria-label", name);
  const face = html("span", { textContent: mark });
  face.style.setProperty("--colour", colour);
  face.style.setProperty("--ink", ink);
  return html("label", { className: count && count !== 2 ? "odd" : "", title: name }, input, face);
}

export function renderEditor() {
  const { view, problems } = state.board;
  const { tool, chosen } = state;
  check("tools", tool);
  byId("tools").querySelector("[value=bridge]").disabled = view.shape !== "square";
  if (paletteDrawn !== view.palette) {
    paletteDrawn = view.palette;
    byId("palette").replaceChildren(...offered(view.palette).map(swatch));
  }
  check("palette", state.label);
  byId("palette").hidden = tool !== "dot";
  byId("tool-help").hidden = tool === "dot";
  setText("tool-help", chosen === null ? (HELP[tool] ?? "") : "Now pick the other cell.");
  byId("undo").disabled = !state.past.length;
  byId("redo").disabled = !state.future.length;
  byId("solve").disabled = problems.length > 0;

  const rings = view.shape === "circle";
  check("shapes", view.shape);
  byId("shapes").hidden = byId("sizes").hidden = view.shape === "graph";
  setText("cols-name", rings ? "Sectors" : "Columns");
  setText("rows-name", rings ? "Rings" : "Rows");
  for (const side of ["cols", "rows"]) {
    if (document.activeElement !== byId(side)) byId(side).value = view[side];
  }
  byId("core-switch").hidden = !rings;
  byId("core").checked = view.core;
  byId("fill").checked = view.fill;
}

const reshape = (changes) =>
  edit(({ shape, cols, rows, core }) => {
    const now = { shape, cols, rows, core };
    return { tool: "shape", ...now, ...changes(now) };
  });

const onValue = (id, act) => byId(id).addEventListener("change", ({ target }) => act(target));

onValue("tools", ({ value }) => update({ tool: value, chosen: null }));
onValue("palette", ({ value }) => update({ label: value }));
onValue("fill", ({ checked }) => edit(() => ({ tool: "fill", fill: checked })));
onValue("core", ({ checked }) => reshape(() => ({ core: checked })));
onValue("shapes", ({ value }) => {
  if (state.tool === "bridge") state.tool = "dot";
  reshape(() => ({ shape: value }));
});
for (const side of ["cols", "rows"]) {
  onValue(side, async (input) => {
    const size = Number(input.value);
    await reshape(() => ({ [side]: size }));
    input.value = state.board.view[side];
  });
}
for (const button of document.querySelectorAll("[data-size]")) {
  const { size, step } = button.dataset;
  button.addEventListener("click", () =>
    reshape((now) => ({ [size]: Math.max(1, now[size] + Number(step)) })),
  );
}

byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
byId("solve").addEventListener("click", async () => {
  await solve();
  byId("frame").scrollIntoView({ block: "nearest" });
  // The button has gone, and the keyboard's place with it.
  if (!state.editing) byId("showing").querySelector(":checked").focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key === "y" || (key === "z" && event.shiftKey)) redo();
  else if (key === "z") undo();
  else return;
  event.preventDefault();
});
