// Says what the board is, what is shown of it, and what stands between it and a solution.

import { SOLVING } from "./answers.js";
import { byId, html, sentence, setText } from "./dom.js";
import { cellOf, colourOf, isAlone, seeksPartner, state } from "./state.js";

const HELP = {
  dot: "Tap a cell to add a dot. Tap or drag a dot to move it.",
  erase: "Tap a cell to clear it, or an empty cell to remove its walls and warps.",
  hole: "Tap a cell to take it out of the board.",
  bridge: "Tap a cell where two pipes cross.",
  wall: "Tap the line between two cells. By keyboard, pick both cells.",
  warp: "Tap two cells to join them, or to part them again.",
};
const CHECK_READING = "Compare the board with the screenshot: a cell may be misread.";
const OUT_OF_VIEW = "If it is out of view, take a new screenshot.";
export const TAP_A_DOT = "Tap a dot to see its pipe.";
const TAP_AGAIN = "Tap its dot again to go back.";
const TAKE_LONGER = "Export the board and give flowvision solve a longer --timeout.";

// Each of these gives a tone, a headline, notes, and whether a doubt can be confirmed.

function ofCoach({ doubts, warnings }) {
  const { answer, busy } = state;
  if (!answer) {
    return ["plain", busy === SOLVING ? "Looking for a solution." : "Choose what to see.", []];
  }
  const { way, label } = answer.wish;
  const tip = label ? TAP_AGAIN : way === "pipes" && answer.more && TAP_A_DOT;
  return [answer.tone, answer.message, [...doubts.map((doubt) => doubt.message), ...warnings, tip]];
}

function ofChoice(cell) {
  if (state.tool !== "dot") return ["plain", "Now pick the other cell.", []];
  const { name } = colourOf(cell.label);
  const question = `Where should this ${name} dot go? Tap the cell.`;
  return ["plain", question, ["Or pick another colour for it."]];
}

function ofEditor({ problems, warnings, doubts, picture, view }) {
  const { verdict, chosen } = state;
  const doubted = doubts.map((doubt) => doubt.message);
  const picked = cellOf(chosen);
  if (picked && !(state.tool === "dot" && seeksPartner(picked))) return ofChoice(picked);
  const alone = view.cells.find((cell) => cell.label === state.label && isAlone(cell));
  if (alone && doubts.length && state.tool === "dot") {
    const question = `Where is the other ${colourOf(alone.label).name} dot? Tap its cell.`;
    return ["doubt", question, [...warnings, ...doubted, OUT_OF_VIEW]];
  }
  if (verdict?.status === "timeout") return ["doubt", verdict.message, [TAKE_LONGER]];
  if (verdict) return ["bad", verdict.message, [...doubted, picture && CHECK_READING]];
  if (doubts.length) {
    // One at a time, so that "Looks right" confirms only what the player has read.
    const which = doubts.length > 1 ? `Doubt 1 of ${doubts.length}` : "Doubtful reading";
    const headline = `${which}: check the ${doubts[0].cells.length ? "amber cells" : "board"}.`;
    return ["doubt", headline, [doubted[0], ...problems, ...warnings], !problems.length];
  }
  const notes = [...warnings, HELP[state.tool]];
  if (!view.pairs) return ["plain", "No dots yet. Place two of each colour.", notes];
  if (problems.length) return ["doubt", problems[0], [...problems.slice(1), ...notes]];
  return [warnings.length ? "doubt" : "plain", "Ready to solve.", notes];
}

function renderHeading({ view, source }) {
  const title = view.title || source.name || "Untitled board";
  setText("title", title);
  byId("title").title = title;
  document.title = `${title} – flowvision`;
  setText("summary", view.summary);
}

/** Returns all that it says. */
export function renderStatus() {
  const { board, editing } = state;
  renderHeading(board);
  const [tone, headline, notes, confirmable] = (editing ? ofEditor : ofCoach)(board);
  const lines = [...new Set(notes)].filter(Boolean).map(sentence);
  byId("status").dataset.tone = tone;
  setText("status-text", sentence(headline));
  if (byId("notes").textContent !== lines.join("")) {
    byId("notes").replaceChildren(...lines.map((textContent) => html("li", { textContent })));
    byId("status-words").scrollTop = 0;
  }
  byId("confirm").hidden = !confirmable;
  return [headline, ...lines].join(" ");
}

/** The waiting sign and the alert have places of their own, so they cover no control. */
export function renderSigns() {
  const { board, busy, alert } = state;
  for (const id of ["busy", "alert"]) {
    const home = byId(board ? `${id}-place` : "welcome-signs");
    if (byId(id).parentNode !== home) home.append(byId(id));
  }
  document.querySelector("main").ariaBusy = Boolean(busy);
  byId("busy").hidden = !busy;
  setText("busy-text", busy ?? "");
  byId("save").hidden = !board;
  byId("alert").hidden = !alert;
  setText("alert-text", alert ? sentence(alert.message) : "");
  byId("remedy").hidden = !alert?.remedy;
  setText("remedy", alert?.remedy?.name ?? "");
}
