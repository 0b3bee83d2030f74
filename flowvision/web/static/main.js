// Starts the page: what is redrawn when the state changes, and what brings a board in.

import { loadBackdrop } from "./boards.js";
import { renderCoach, renderWays } from "./coach.js";
import { byId, onValue } from "./dom.js";
import { renderEditor } from "./editor.js";
import { renderExports } from "./exporting.js";
import { newBoard, openFile, openText, pickAmong, start } from "./opening.js";
import { renderCursor } from "./pointing.js";
import { renderStage } from "./stage.js";
import { onChange, state, update } from "./state.js";
import { renderSigns, renderStatus } from "./status.js";
import { keptChoices } from "./storage.js";
import { editAsText, renderText } from "./text.js";
import { stop } from "./turns.js";

onChange((changes) => {
  const { board, editing, answer, busy } = state;
  byId("welcome").hidden = Boolean(board);
  byId("welcome").classList.toggle("early", !state.started);
  byId("workspace").hidden = byId("actions").hidden = !board;
  renderWays();
  renderSigns();
  renderText();
  if (!board) return;
  byId("panel").dataset.mode = editing ? "editor" : "coach";
  byId("letters").checked = state.letters;
  byId("zoom").checked = state.zoom;
  byId("others").hidden = !board.source.boards;
  renderStage(renderStatus());
  renderCursor();
  renderEditor();
  renderCoach();
  if ("board" in changes) renderExports();
  // Not while an answer is on its way: that brings its own picture.
  if (!answer && (editing || !busy)) loadBackdrop();
});

const ACTIONS = {
  pick: () => byId("file").click(),
  new: newBoard,
  text: editAsText,
  others: () => pickAmong(state.board.source.boards, state.board.source.fileName),
  remedy: () => state.alert.remedy.act(),
  dismiss: () => update({ alert: null }),
  close: ({ target }) => target.closest("dialog").close(),
  stop() {
    stop();
    if (!state.answer) update({ editing: true });
  },
};
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", ACTIONS[button.dataset.action]);
}
window.addEventListener("resize", () => update({}));
onValue("zoom", ({ checked }) => update({ zoom: checked }));

onValue("file", (input) => {
  const [file] = input.files;
  if (file) openFile(file);
  input.value = ""; // so that the same file can be picked again
});

/** Opens what was dropped or pasted. Text meant for a field is left to it. */
function receive(event, transfer) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  const dialog = document.querySelector("dialog[open]");
  if (!file && (dialog || !text || event.target.matches?.("[type=text]"))) return;
  event.preventDefault();
  dialog?.close();
  if (file) openFile(file);
  else openText(text);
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
const board = new URLSearchParams(location.search).get("board");
history.replaceState(null, "", location.pathname);
update({ ...keptChoices() });
start(board === null ? null : `?${new URLSearchParams({ board })}`);
