// "Edit as text" and "Type a board".

import { change } from "./changes.js";
import { byId, setText } from "./dom.js";
import { upload } from "./opening.js";
import { state } from "./state.js";
import { inTurn, stop, WAITING } from "./turns.js";

const [dialog, field, gutter] = ["text-dialog", "text", "line-numbers"].map(byId);
let filledFrom = null; // the board's text, while what was typed over it is kept
let applying = null; // the turn of an Apply that is not answered yet

function numberLines() {
  const count = field.value.split("\n").length;
  gutter.textContent = Array.from({ length: count }, (_, index) => index + 1).join("\n");
  gutter.scrollTop = field.scrollTop;
}

/** What was typed outlasts Escape. Only Cancel, Apply or a change of the board ends it. */
export function editAsText(afresh) {
  const text = afresh ? "" : state.board.view.level;
  setText("text-heading", afresh ? "Type a board" : "Edit as text");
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

async function apply() {
  if (applying) return;
  const text = field.value;
  applying = inTurn(WAITING, async (signal) => {
    try {
      // The text of another level opens as one, without this one's screenshot and pipes.
      const isEdit = filledFrom && (await change({ tool: "text", text }, signal));
      if (!isEdit) await upload(text, {}, signal);
      finish();
    } catch (error) {
      if (error.remedy) dialog.close();
      else if (!signal.aborted) setText("text-error", error.message);
      if (!dialog.open) throw error;
    }
  });
  await applying;
  applying = null;
}

export function renderText() {
  setText("apply", state.busy ?? "Apply");
}

byId("apply").addEventListener("click", apply);
byId("text-cancel").addEventListener("click", () => {
  if (applying) stop();
  finish();
});
field.addEventListener("input", numberLines);
field.addEventListener("scroll", () => (gutter.scrollTop = field.scrollTop));
field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply();
});
