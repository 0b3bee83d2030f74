// The choice among the boards of one file.

import { byId, html, sentence, svg } from "./dom.js";

const dialog = byId("picker-dialog");

function thumbnail({ box, floor, dots }) {
  const discs = dots.map(([cx, cy, r, fill]) => svg("circle", { cx, cy, r, fill }));
  const shape = { viewBox: box.join(" "), "aria-hidden": true };
  return svg("svg", shape, svg("path", { d: floor }), ...discs);
}

function tile({ where, message, view }, number) {
  const caption = html("span", {}, `Board ${number}`, where && `, ${where}`);
  const note = html("span", { className: "muted" }, view?.summary ?? sentence(message));
  const parts = view ? [thumbnail(view), caption, note] : [caption, note];
  return html("button", { disabled: !view }, ...parts);
}

export function offerBoards(boards, pick) {
  const tiles = boards.map((board, index) => {
    const button = tile(board, index + 1);
    button.addEventListener("click", () => {
      dialog.close();
      pick(board, index + 1);
    });
    return button;
  });
  byId("boards").replaceChildren(...tiles);
  document.querySelector("dialog[open]")?.close();
  dialog.showModal();
}
