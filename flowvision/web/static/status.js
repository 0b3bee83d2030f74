// Says what the board is, and what stands between it and a solution.

import { byId, counted, html, sentence, setText } from "./dom.js";
import { state } from "./state.js";

const SHAPES = { square: "", hex: " hexagons", circle: " rings" };
const CHECK_READING = "Compare the board with the screenshot: a cell may be misread.";
const TAKE_LONGER = "Export the board and give flowvision solve a longer --timeout.";

/** The tone, the headline and the notes under it. */
function verdict() {
  const { problems, warnings, doubts, picture, view } = state.board;
  const { solution } = state;
  const remarks = [...new Set([...doubts.map((doubt) => doubt.message), ...warnings])];
  if (solution?.status === "solved" && !state.editing) {
    if (doubts.length) return ["doubt", "Solved, but the reading was doubtful.", remarks];
    return ["good", "Solved.", warnings];
  }
  if (solution?.status === "unsolvable") {
    return ["bad", solution.message, [picture && CHECK_READING]];
  }
  if (solution?.status === "timeout") {
    return ["doubt", solution.message, [TAKE_LONGER]];
  }
  if (doubts.length) {
    const marked = doubts.some((doubt) => doubt.cells.length);
    const headline = `Doubtful reading: check the ${marked ? "marked cells" : "board"}.`;
    return ["doubt", headline, [...problems, ...remarks]];
  }
  if (!view.pairs) return ["plain", "No dots yet. Place two of each colour.", warnings];
  if (problems.length) return ["doubt", problems[0], [...problems.slice(1), ...warnings]];
  const headline = state.busy === "Solving…" ? "Looking for a solution." : "Ready to solve.";
  return [warnings.length ? "doubt" : "plain", headline, warnings];
}

export function renderStatus() {
  const { view, name } = state.board;
  const title = view.title || name || "Untitled board";
  setText("title", title);
  byId("title").title = title;
  document.title = `${title} – flowvision`;
  const size =
    view.shape === "graph"
      ? counted(view.cells.length, "cell")
      : `${view.cols} × ${view.rows}${SHAPES[view.shape]}`;
  setText("summary", `${size} · ${counted(view.pairs, "colour")}`);

  const [tone, headline, notes] = verdict();
  byId("status").dataset.tone = tone;
  setText("status-text", sentence(headline));
  const lines = notes.filter(Boolean).map(sentence);
  if (byId("notes").textContent !== lines.join("")) {
    byId("notes").replaceChildren(...lines.map((textContent) => html("li", { textContent })));
  }
}
