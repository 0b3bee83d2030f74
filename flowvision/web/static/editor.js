// The editor's controls: tools, colours, undo, shape and size.

import { solve } from "./answers.js";
import { edit, redo, undo } from "./boards.js";
import { byId, check, counted, html, onValue, setText } from "./dom.js";
import { state, update } from "./state.js";
import { report } from "./turns.js";

let paletteDrawn = null;
let labelShown = null;

function swatch({ label, name, mark, colour, ink, count }) {
  const title = `${label}, ${name}, ${counted(count, "dot")}`;
  const input = html("input", { type: "radio", name: "colour", value: label, ariaLabel: title });
  const face = html("span", { textContent: mark });
  face.style.setProperty("--colour", colour);
  face.style.setProperty("--ink", ink);
  return html("label", { className: count && count !== 2 ? "odd" : "", title }, input, face);
}

function renderPalette({ palette }) {
  const strip = byId("palette");
  if (paletteDrawn !== palette) strip.replaceChildren(...palette.map(swatch));
  paletteDrawn = palette;
  check("palette", state.tool === "dot" ? state.label : null);
  const chosen = strip.querySelector("label:has(:checked)");
  if (!chosen || labelShown === state.label) return;
  labelShown = state.label;
  // Only as far as needed: a swatch that was tapped stays under the finger.
  const least = chosen.offsetLeft + chosen.offsetWidth - strip.clientWidth;
  strip.scrollLeft = Math.min(chosen.offsetLeft, Math.max(least, strip.scrollLeft));
}

export function renderEditor() {
  const { view, problems } = state.board;
  check("tools", state.tool);
  byId("tools").querySelector("[value=bridge]").disabled = !view.takesBridges;
  renderPalette(view);
  byId("undo").disabled = !state.past.length;
  byId("redo").disabled = !state.future.length;
  byId("solve").disabled = problems.length > 0;

  const rings = view.shape === "circle";
  check("shapes", view.shape);
  byId("shapes").hidden = byId("sizes").hidden = view.shape === "graph";
  setText("cols-name", rings ? "Sectors" : "Columns");
  setText("rows-name", rings ? "Rings" : "Rows");
  for (const side of ["cols", "rows"]) {
    const [input, size] = [byId(side), String(view[side])];
    if (input.defaultValue !== size) input.value = input.defaultValue = size; // or typing goes on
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

onValue("tools", ({ value }) => update({ tool: value, chosen: null }));
onValue("palette", ({ value: label }) => {
  const picked = state.tool === "dot" ? state.chosen : null;
  const recolour = picked !== null && label !== state.label;
  update({ tool: "dot", label, chosen: null });
  if (recolour) edit(() => ({ tool: "dot", cells: [picked], label }));
});
onValue("fill", ({ checked }) => edit(() => ({ tool: "fill", fill: checked })));
onValue("core", ({ checked }) => reshape(() => ({ core: checked })));
onValue("shapes", ({ value }) => {
  if (state.tool === "bridge") update({ tool: "dot" });
  reshape(() => ({ shape: value }));
});

for (const side of ["cols", "rows"]) {
  const input = byId(side);
  // So that typing replaces the number.
  for (const event of ["focus", "click"]) input.addEventListener(event, () => input.select());
  onValue(side, async () => {
    const typed = input.value.trim();
    if (/^0*[1-9]\d{0,8}$/.test(typed)) await reshape(() => ({ [side]: Number(typed) }));
    else report(`${byId(`${side}-name`).textContent} takes a whole number, such as 7.`);
    input.value = state.board.view[side];
    if (document.activeElement === input) input.select();
  });
}
for (const button of document.querySelectorAll("[data-size]")) {
  const { size, step } = button.dataset;
  button.addEventListener("click", () =>
    reshape((now) => ({ [size]: Math.max(1, now[size] + Number(step)) })),
  );
}

byId("confirm").addEventListener("click", ({ detail: clicks }) => {
  const [{ message }] = state.board.doubts; // the one that the player has just read
  if (clicks < 2) edit(() => ({ tool: "confirm", doubt: message }));
});
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
byId("solve").addEventListener("click", async () => {
  await solve();
  if (!state.answer) return;
  byId("frame").scrollIntoView({ block: "nearest" });
  // The button has gone, and the keyboard's place with it.
  byId("ways").querySelector(":checked")?.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches?.("[type=text]") || document.querySelector("dialog[open]");
  if (!(event.ctrlKey || event.metaKey) || isTyping) return;
  const key = event.key.toLowerCase();
  if (key === "y" || (key === "z" && event.shiftKey)) redo();
  else if (key === "z") undo();
  else return;
  event.preventDefault();
});
