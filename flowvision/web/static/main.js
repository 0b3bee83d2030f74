// Starts the page: what is redrawn when the state changes, and what brings a level in.

import { refreshAdvice, stopAdvice } from "./advice.js";
import { takes } from "./backend.js";
import { canTravel, redo, undo } from "./changes.js";
import { renderCoach, renderWays } from "./coach.js";
import { byId, onValue, setText } from "./dom.js";
import { renderEditor } from "./editor.js";
import { renderExports } from "./exporting.js";
import * as opening from "./opening.js";
import { renderCursor } from "./pointing.js";
import { loadBackdrop, renderStage } from "./stage.js";
import { onChange, state, update } from "./state.js";
import { holdStatusHeight, renderNotices, renderStatus } from "./status.js";
import { keptChoices } from "./storage.js";
import { editAsText, renderText } from "./text.js";
import { stop } from "./turns.js";

function render(changes) {
  const { level, board, editing, stroke } = state;
  // Under a finger only the pipes change: a longer message could move the board.
  if (stroke?.live) return renderStage(changes);
  byId("welcome").hidden = Boolean(board);
  byId("welcome").classList.toggle("early", !state.started);
  byId("kept").hidden = !state.hadLevels;
  byId("workspace").hidden = byId("actions").hidden = !board;
  renderWays();
  renderNotices();
  renderText();
  if (!board) return;
  byId("workspace").dataset.mode = editing ? "editor" : "play";
  for (const id of ["letters", "zoom", "animate"]) byId(id).checked = state[id];
  byId("others").hidden = !level.others;
  byId("undo").disabled = !canTravel("past");
  byId("redo").disabled = !canTravel("future");
  renderStatus();
  (editing ? renderEditor : renderCoach)();
  holdStatusHeight();
  renderStage(changes);
  renderCursor();
  if ("board" in changes) renderExports();
}

onChange((changes) => {
  const focused = document.activeElement;
  render(changes);
  // Where a control has gone with the keyboard's place in it, the board takes that place.
  const isGone = focused.disabled || !focused.getClientRects().length;
  if (isGone && state.board) byId("stage").focus({ preventScroll: true });
  refreshAdvice();
  if (state.board && ["board", "editing", "advice"].some((name) => name in changes)) loadBackdrop();
});

const closeDialog = () => document.querySelector("dialog[open]")?.close();

const ACTIONS = {
  pick: () => byId("file").click(),
  new: () => byId("new-dialog").showModal(),
  draw: opening.openBlank,
  type: () => editAsText(true),
  text: () => editAsText(false),
  kept: opening.pickKept,
  others: () => opening.pickAmong(state.level.others),
  generate: opening.openGenerated,
  undo,
  redo,
  remedy: () => state.alert.remedy.act(),
  dismiss: () => update({ alert: null }),
  close() {},
  stop: () => (state.busy ? stop() : stopAdvice()),
};
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", () => {
    closeDialog();
    ACTIONS[button.dataset.action]();
  });
}
window.addEventListener("resize", () => update({}));
for (const id of ["letters", "zoom", "animate"])
  onValue(id, ({ checked }) => update({ [id]: checked }));

onValue("file", (input) => {
  if (input.files.length) opening.openFiles([...input.files]);
  input.value = ""; // so that the same file can be picked again
});
byId("link-form").addEventListener("submit", (event) => {
  event.preventDefault();
  opening.openText(byId("link-field").value);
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

/** Opens what was dropped or pasted. Text meant for a field is left to it. */
function receive(event, transfer) {
  const text = transfer.getData("text/plain");
  // A spreadsheet copies its cells both as text and as a picture of them.
  const isCells = text && (text.includes("\t") || /<table/i.test(transfer.getData("text/html")));
  const files = isCells ? [] : [...transfer.files];
  const isForField =
    document.querySelector("dialog[open]") || event.target.matches?.("[type=text]");
  if (!files.length && (isForField || !text)) return;
  event.preventDefault();
  closeDialog();
  if (files.length) opening.openFiles(files);
  else opening.openText(text);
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

const others = [takes.recordings && "Recordings", takes.pdf && "PDFs"].filter(Boolean).join(", ");
setText("other-inputs", `${others ? `${others} and puzzle` : "Puzzle"} files open too.`);

// The token has become a cookie by now, so it need not stay in view. The back end parses the link.
const board = new URLSearchParams(location.search).get("board");
const link = board === null ? "" : `?${new URLSearchParams({ board })}`;
history.replaceState(history.state, "", location.pathname + link);
update(keptChoices() ?? {});
opening.start(link);
