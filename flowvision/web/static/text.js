// "Edit as text".

import { change, WAITING } from "./boards.js";
import { byId, setText } from "./dom.js";
import { upload } from "./opening.js";
import { state } from "./state.js";
import { inTurn, stop } from "./turns.js";

const [dialog, field, gutter] = ["text-dialog", "text", "line-numbers"].map(byId);
let filledFrom = null; // the board's text, while what was typed over it is kept

function numberLines() {
  const count = field.value.split("\n").length;
  gutter.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  gutter.scrollTop = field.scrollTop;
}

/** What was typed outlasts Escape. Only Cancel, Apply or a change of the board ends it. */
export function editAsText() {
  const text = state.board?.text ?? "";
  if (text !== filledFrom) {
    field.value = filledFrom = text;
    setText("text-error", "");
  }
  dialog.showModal();
  numberLines();
}

function finish() {
  filledFrom = null;
  dialog.close();
}

function apply() {
  const text = field.value;
  inTurn(WAITING, async (signal) => {
    try {
      await (state.board ? change({ tool: "text", text }, signal) : upload(text, {}, signal));
      finish();
    } catch (error) {
      if (!signal.aborted) setText("text-error", error.message);
      if (!dialog.open) throw error;
    }
  });
}

export function renderText() {
  setText("apply", state.busy ?? "Apply");
}

byId("apply").addEventListener("click", apply);
byId("text-cancel").addEventListener("click", () => {
  stop();
  finish();
});
field.addEventListener("input", numberLines);
field.addEventListener("scroll", () => (gutter.scrollTop = field.scrollTop));
field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply();
});
