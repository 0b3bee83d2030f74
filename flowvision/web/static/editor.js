// The editor's controls: tools, colours, undo, shape and size.

import { edit } from "./changes.js";
import { byId, check, counted, html, onValue, setText } from "./dom.js";
import { cellOf, nextLabel, state, update } from "./state.js";
import { inTurn, report, WAITING } from "./turns.js";

const strip = byId("palette");
let labelShown = null;

function paintSwatch(swatch, { label, nameWithMark, mark, colour, ink, count }) {
  const [input, face] = swatch.children;
  input.value = label;
  input.ariaLabel = swatch.title = `${nameWithMark}, ${counted(count, "dot")}`;
  swatch.className = count && count !== 2 ? "odd" : "";
  face.textContent = mark;
  face.style.setProperty("--colour", colour);
  face.style.setProperty("--ink", ink);
}

/** The swatches are kept and repainted, as one of them may have the keyboard's place. */
function renderPalette({ palette }) {
  while (strip.children.length > palette.length) strip.lastChild.remove();
  while (strip.children.length < palette.length) {
    strip.append(html("label", {}, html("input", { type: "radio", name: "colour" }), html("span")));
  }
  for (const [index, colour] of palette.entries()) paintSwatch(strip.children[index], colour);
  const label = cellOf(state.chosen)?.label ?? nextLabel();
  check("palette", state.tool === "dot" ? label : null);
  const chosen = strip.querySelector("label:has(:checked)");
  if (!chosen || labelShown === label) return;
  labelShown = label;
  // Only as far as needed: a swatch that was tapped stays under the finger.
  const least = chosen.offsetLeft + chosen.offsetWidth - strip.clientWidth;
  strip.scrollLeft = Math.min(chosen.offsetLeft, Math.max(least, strip.scrollLeft));
}

export function renderEditor() {
  const { view, problems } = state.board;
  check("tools", state.tool);
  byId("tools").querySelector("[value=bridge]").disabled = !view.takesBridges;
  renderPalette(view);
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
  edit(() => {
    const { shape, cols, rows } = state.board.view;
    const { core } = (shape === "circle" ? state : (state.unshaped ?? state)).board.view;
    const now = { shape, cols, rows, core };
    return { tool: "shape", ...now, ...changes(now) };
  });

onValue("tools", ({ value }) => update({ tool: value, pick: null, chosen: null }));
// A click, as a swatch that is lit already gives no change, and choosing it must count too.
strip.addEventListener("click", ({ target: { value: label } }) => {
  if (label === undefined) return;
  const picked = state.tool === "dot" && cellOf(state.chosen);
  update({ tool: "dot", pick: { label }, chosen: null });
  if (picked && picked.label !== label) edit(() => ({ tool: "dot", cells: [picked.id], label }));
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
byId("solve").addEventListener("click", () =>
  inTurn(WAITING, () => {
    if (!state.board.problems.length) update({ editing: false, verdict: null, chosen: null });
  }),
);
