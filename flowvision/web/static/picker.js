// The choice among several boards: those opened together, or those that the device has kept.

import { byId, html, sentence, setText, svg } from "./dom.js";

const dialog = byId("picker-dialog");

function drawing({ box, floor, dots }) {
  const discs = dots.map(([cx, cy, r, fill]) => svg("circle", { cx, cy, r, fill }));
  const shape = { viewBox: box.join(" "), "aria-hidden": true };
  return svg("svg", shape, svg("path", { d: floor }), ...discs);
}

/** One with a `message` cannot be opened, and says why. */
function tile({ caption, thumbnail, message }) {
  const note = html("span", { className: "muted" }, thumbnail?.summary ?? sentence(message ?? ""));
  const parts = [thumbnail ? drawing(thumbnail) : "", html("span", {}, caption), note];
  return html("button", { disabled: Boolean(message) }, ...parts);
}

export function offerBoards(heading, tiles, pick) {
  const buttons = tiles.map(tile);
  for (const [index, button] of buttons.entries()) {
    button.addEventListener("click", () => {
      dialog.close();
      pick(tiles[index]);
    });
  }
  setText("picker-heading", heading);
  byId("boards").replaceChildren(...(buttons.length ? buttons : ["None is kept yet."]));
  document.querySelector("dialog[open]")?.close();
  dialog.showModal();
}
