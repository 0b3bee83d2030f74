// The controls of a solved board: whole, pipe by pipe or animated, and the download.

import { showSolution, stop } from "./actions.js";
import { byId, check, counted, download, setText, stem } from "./dom.js";
import { state, update } from "./state.js";

export function renderSolution() {
  const { pairs } = state.board.view;
  check("showing", state.showing);
  byId("stepper").hidden = state.showing !== "pipes";
  setText("pipes", `${state.pipes} of ${counted(pairs, "pipe")}`);
  byId("fewer").disabled = state.pipes <= 1;
  byId("more").disabled = state.pipes >= pairs;
  byId("download").disabled = state.busy !== null;
}

byId("showing").addEventListener("change", ({ target }) => showSolution({ showing: target.value }));
byId("fewer").addEventListener("click", () => showSolution({ pipes: state.pipes - 1 }));
byId("more").addEventListener("click", () => showSolution({ pipes: state.pipes + 1 }));

byId("edit").addEventListener("click", () => {
  stop();
  update({ editing: true });
  byId("stage").focus({ preventScroll: true });
});

byId("download").addEventListener("click", () => {
  const { blob } = state.shown;
  download(blob, `${stem(state.board.name)}.solved.${blob.type.replace("image/", "")}`);
});
