// Starts the page: the ways a board comes in, and what is redrawn when the state changes.

import { loadBackdrop, newBoard, open, openText, report, start, stop } from "./actions.js";
import { editAsText } from "./dialogs.js";
import { byId, setText } from "./dom.js";
import { renderEditor } from "./editor.js";
import { renderCursor } from "./pointing.js";
import { renderSolution } from "./solution.js";
import { renderStage } from "./stage.js";
import { onChange, state, update } from "./state.js";
import { renderStatus } from "./status.js";

onChange(() => {
  const { board, editing, busy, alert } = state;
  byId("welcome").hidden = Boolean(board) || !state.started;
  byId("workspace").hidden = byId("actions").hidden = !board;
  byId("alert").hidden = !alert;
  setText("alert-text", alert ?? "");
  byId("busy").hidden = !busy;
  setText("busy-text", busy ?? "");
  if (!board) return;
  for (const part of ["editor", "settings", "keys"]) byId(part).hidden = !editing;
  byId("solution").hidden = editing;
  byId("letters").checked = state.letters;
  byId("zoom").checked = state.zoom;
  renderStage();
  renderCursor();
  renderStatus();
  if (editing) renderEditor();
  else renderSolution();
  // Not while a solution is on its way: that brings its own picture.
  if (editing && !busy) loadBackdrop();
});

const ACTIONS = { pick: () => byId("file").click(), new: newBoard, text: editAsText };
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", ACTIONS[button.dataset.action]);
}
window.addEventListener("resize", () => update({}));
byId("stop").addEventListener("click", stop);
byId("dismiss").addEventListener("click", () => update({ alert: null }));
for (const name of ["letters", "zoom"]) {
  byId(name).addEventListener("change", ({ target }) => update({ [name]: target.checked }));
}

byId("file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (file) open(file, file.name);
  target.value = ""; // so that the same file can be picked again
});

/** Opens what was dropped or pasted. Text meant for a field is left to it. */
function receive(event, transfer) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  const dialog = document.querySelector("dialog[open]");
  if (!file && (dialog || !text || event.target.matches?.("[type=number]"))) return;
  event.preventDefault();
  dialog?.close();
  if (file) open(file, file.name);
  else openText(text).catch(report);
}

document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("dragover", (event) => {
  if (event.target.matches?.("textarea") && !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("drop-veil").hidden = false;
});
document.addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) byId("drop-veil").hidden = true;
});
document.addEventListener("drop", (event) => {
  byId("drop-veil").hidden = true;
  receive(event, event.dataTransfer);
});

// The server parses the link. The token has become a cookie by now, so neither stays in view.
const query = new URLSearchParams(location.search);
const board = query.get("board");
history.replaceState(null, "", location.pathname);
start(board === null ? null : `?${new URLSearchParams({ board })}`);
