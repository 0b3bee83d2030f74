// The controls of play: how much help to see, and the button that follows it.

import { askAgain, currentAdvice, parametersOf } from "./advice.js";
import * as api from "./api.js";
import { commit } from "./changes.js";
import { byId, check, download, html, onValue, setText } from "./dom.js";
import { fileStem } from "./exporting.js";
import { progress, withPipe } from "./pipes.js";
import { pipesNow, state, update } from "./state.js";
import { inTurn } from "./turns.js";

// Each one's name, what it means, and the button that leaves the editor for it.
const WAYS = {
  none: ["No help", "Just play", "Play"],
  mistakes: ["Mistakes", "Where I went wrong", "Show mistakes"],
  step: ["Next step", "One move, and why", "Show next step"],
  pipes: ["Pipe by pipe", "One more at each tap", "Show a pipe"],
  whole: ["Everything", "The whole solution", "Show everything"],
};
const GROUPS = ["welcome-ways", "editor-ways", "ways"];
// Arrow keys would wrap round, from the least help straight to the most.
const ENDS = { none: ["ArrowUp", "ArrowLeft"], whole: ["ArrowDown", "ArrowRight"] };

for (const group of GROUPS) {
  for (const [value, [name, about]] of Object.entries(WAYS)) {
    const input = html("input", { type: "radio", name: group, value, ariaLabel: name });
    const caption = name.replace(" by", "\u00a0by"); // so that it wraps to two lines, not three
    byId(group).append(html("label", {}, input, caption, html("small", {}, about)));
  }
  onValue(group, ({ value }) => update({ way: value, pinned: null, byHand: false }));
  byId(group).addEventListener("keydown", (event) => {
    if (ENDS[event.target.value]?.includes(event.key)) event.preventDefault();
  });
}

export function renderWays() {
  for (const group of GROUPS) check(group, state.way);
  setText("solve", WAYS[state.way][2]);
}

/** Draws what the advice shows, as if the player had; the next advice follows from that. */
function follow({ then }) {
  const unclear = pipesNow().filter((pipe) => !pipe.clear);
  const pipes = then.reduce((drawn, { nodes }) => withPipe(drawn, nodes), unclear);
  commit({ pipes, pinned: null, byHand: false });
}

/** The main button's name, and what it does; nothing, while its advice is on the way. */
function mainAction() {
  const advice = currentAdvice();
  if (progress(pipesNow()).finished) return ["New level", () => byId("new-dialog").showModal()];
  if (state.way === "none") return [];
  if (advice?.failure) return ["Try again", askAgain];
  if (state.way === "step") return ["Take this step", advice && (() => follow(advice))];
  if (state.way !== "pipes") return [];
  if (advice?.isDrawn) return ["Next pipe", () => update({ pinned: null, byHand: false })];
  return ["Draw this pipe", advice && (() => follow(advice))];
}

export function renderCoach() {
  const [name, act] = mainAction();
  const { joined, pairs } = progress(pipesNow());
  setText("onward", name ?? "");
  byId("onward").hidden = !name;
  byId("onward").ariaDisabled = !act; // a disabled button would lose the keyboard's place
  byId("animate-switch").hidden = Boolean(name) || state.way !== "whole";
  byId("progress").hidden = Boolean(name) || state.way === "whole";
  setText("progress", `${joined} of ${pairs} joined`);
  byId("download").disabled = state.way === "none";
}

byId("onward").addEventListener("click", () => mainAction()[1]?.());
byId("edit").addEventListener("click", () => {
  update({ editing: true, alert: null, stroke: null });
  scrollTo(0, 0);
});

byId("download").addEventListener("click", () => {
  const shown = { ...state };
  const parameters = { ...parametersOf(shown), animate: shown.animate && shown.way === "whole" };
  inTurn("Drawing…", async (signal) => {
    const { blob, ending } = await api.download(shown, parameters, signal);
    download(blob, fileStem(shown) + ending);
  });
});
