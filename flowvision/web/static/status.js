// Says what the board is, what is shown of it, and what stands between it and a solution.

import { currentAdvice, earlierAdvice, isAsking } from "./advice.js";
import { byId, capital, counted, html, sentence, setText } from "./dom.js";
import { progress } from "./pipes.js";
import { cellOf, colourOf, nameOf, nextLabel, pipesNow, seeksPartner, state } from "./state.js";

const HELP = {
  dot: "tap a cell to add a dot, or a dot to move it.",
  erase: "tap a cell to clear it, or an empty cell to remove its walls and warps.",
  hole: "tap a cell to take it out of the board.",
  bridge: "tap a cell where two pipes cross.",
  wall: "tap the line between two cells.",
  warp: "tap two cells to join them, or to part them again.",
};
const CHECK_READING = "Compare the board with the screenshot: a cell may be misread.";
const OUT_OF_VIEW = "If it is out of view, take a new screenshot.";
const TAP_A_DOT = "Tap a dot to see its pipe instead.";

// Each of these gives a tone, a headline, notes, and whether a doubt can be confirmed.

function ofPlay({ doubts, warnings }) {
  const notes = [...doubts.map((doubt) => doubt.message), ...warnings];
  const toned = (tone) => (doubts.length ? "doubt" : tone);
  const { joined, pairs, empty, finished } = progress(pipesNow());
  if (finished) return [toned("good"), "The level is finished. Well done!", notes];
  if (state.way === "none") {
    const unfilled = `Every pair is joined, but ${counted(empty, "more cell")} must be filled.`;
    return [toned("plain"), joined < pairs ? "Drag from a dot to its partner." : unfilled, notes];
  }
  const advice = currentAdvice() ?? earlierAdvice();
  if (!advice) return ["plain", "Looking at the board.", notes];
  if (advice.failure) return ["bad", advice.failure, notes];
  const tone = advice.astray ? "doubt" : state.way === "whole" ? "good" : "plain";
  return [toned(tone), advice.message, [...notes, state.way === "pipes" && TAP_A_DOT]];
}

function ofChoice(cell) {
  if (state.tool !== "dot") return ["plain", "Now pick the other cell.", []];
  const question = `Where should this ${nameOf(cell.label)} dot go? Tap the cell.`;
  return ["plain", question, ["Or pick another colour for it."]];
}

/** One at a time, so that "Looks right" confirms only what the player has read. */
function ofDoubts([{ message, cells, tool }, ...later], problems, warnings) {
  const which = later.length ? `Doubt 1 of ${later.length + 1}` : "Doubtful reading";
  const headline = `${which}: check the ${cells.length ? "amber cells" : "board"}.`;
  const how = tool && (tool === state.tool ? HELP[tool] : `use the ${capital(tool)} tool.`);
  const remedy = how && `To correct it, ${how}`;
  return ["doubt", headline, [message, remedy, ...problems, ...warnings], !problems.length];
}

/** By colour, as the player sees them, where the back end's own words give labels. */
function problemsOf({ problems, view }) {
  const odd = view.palette.filter(({ count }) => count && count !== 2);
  const told = ({ label, count }) => `${nameOf(label)} has ${counted(count, "dot")}; it needs 2`;
  if (odd.length > 2) return [told(odd[0]), `${odd.length - 1} more colours are circled`];
  return odd.length ? odd.map(told) : problems;
}

function ofEditor(board) {
  const { warnings, doubts, picture, view } = board;
  const [doubted, problems] = [doubts.map((doubt) => doubt.message), problemsOf(board)];
  const picked = cellOf(state.chosen);
  if (picked && !(state.tool === "dot" && seeksPartner(picked))) return ofChoice(picked);
  const label = picked?.label ?? nextLabel();
  if (colourOf(label).count === 1 && doubts.length && state.tool === "dot") {
    const question = `Where is the other ${nameOf(label)} dot? Tap its cell.`;
    return ["doubt", question, [...warnings, ...doubted, OUT_OF_VIEW]];
  }
  if (state.verdict) return ["bad", state.verdict, [...doubted, picture && CHECK_READING]];
  if (doubts.length) return ofDoubts(doubts, problems, warnings);
  const notes = [...warnings, HELP[state.tool]];
  if (!view.pairs) return ["plain", "No dots yet. Place two of each colour.", notes];
  if (problems.length) return ["doubt", problems[0], [...problems.slice(1), ...notes]];
  return [warnings.length ? "doubt" : "plain", "The board is ready.", notes];
}

export function renderStatus() {
  const { level, board, editing } = state;
  const title = board.view.title || level.name || "Untitled board";
  setText("title", title);
  document.title = `${title} – flowvision`;
  setText("summary", board.view.summary);

  const [tone, headline, notes, confirmable] = (editing ? ofEditor : ofPlay)(board);
  const lines = [...new Set(notes)].filter(Boolean).map(sentence);
  byId("status").dataset.tone = tone;
  byId("status").classList.toggle("stale", isAsking());
  setText("status-text", sentence(headline));
  if (byId("notes").textContent !== lines.join("")) {
    byId("notes").replaceChildren(...lines.map((textContent) => html("li", { textContent })));
  }
  byId("confirm").hidden = !confirmable;
}

/** The waiting sign and the alert take the place of the status, so they cover no control. */
export function renderNotices() {
  const { board, alert } = state;
  const busy = state.busy ?? (isAsking() ? "Solving…" : null);
  for (const id of ["alert", "busy"]) {
    const home = byId(board ? "notices" : "welcome-notices");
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

let heldFor = [];

/** The words' box does not shrink again within a level, or the board would jump between taps. */
export function holdStatusHeight() {
  const [words, now] = [byId("status-words"), [state.level, state.editing, innerWidth]];
  if (now.some((part, index) => part !== heldFor[index])) words.style.minHeight = "";
  heldFor = now;
  if (words.offsetHeight) words.style.minHeight = `${words.offsetHeight}px`;
}
