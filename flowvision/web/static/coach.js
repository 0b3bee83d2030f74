// The choice of what to see, and the controls of an answer.

import { ask } from "./answers.js";
import { showAnswer } from "./boards.js";
import { byId, check, counted, download, html, onValue, setText } from "./dom.js";
import { fileStem } from "./exporting.js";
import { colourOf, state, update } from "./state.js";
import { TAP_A_DOT } from "./status.js";
import { stop } from "./turns.js";

const WAYS = {
  mistakes: ["Mistakes", "Where I went wrong"],
  step: ["Next step", "One move, and why"],
  pipes: ["Pipe by pipe", "One more at each tap"],
  whole: ["Everything", "The whole solution"],
};
const AHEAD = ["welcome-ways", "editor-ways"]; // where the choice is made before there is an answer

for (const group of [...AHEAD, "ways"]) {
  for (const [value, [name, about]] of Object.entries(WAYS)) {
    const input = html("input", { type: "radio", name: group, value, ariaLabel: name });
    byId(group).append(html("label", {}, input, name, html("small", { textContent: about })));
  }
}

export function renderWays() {
  for (const group of AHEAD) check(group, state.way);
}

/** The stepper's text, and the name of the button that goes on. */
function progress({ wish: { way, count, label }, lacking }) {
  if (label) return [`Only ${colourOf(label).name}`];
  if (way === "whole") return [""];
  if (!lacking) return ["Nothing is left to draw."];
  if (way === "mistakes") return [TAP_A_DOT];
  if (way === "step") return [`Step ${count}`, "Another step"];
  return [`${Math.min(count, lacking)} of ${counted(lacking, "pipe")}`, "Next pipe"];
}

export function renderCoach() {
  const { answer } = state;
  const wish = answer?.wish ?? {};
  const way = wish.label ? null : wish.way;
  const [shown, onward] = answer ? progress(answer) : [""];
  check("ways", way);
  setText("progress", shown);
  setText("more-name", onward ?? "");
  byId("progress").hidden = way === "whole";
  byId("fewer").hidden = byId("more").hidden = !onward;
  byId("fewer").disabled = wish.count <= 1;
  byId("more").disabled = !answer?.more;
  byId("animate-switch").hidden = way !== "whole";
  byId("animate").checked = Boolean(wish.animate);
  byId("download").disabled = !answer;
}

/** A second tap on the same colour goes back to the chosen way. */
export const showPipe = (label) => ask((wish) => ({ label: wish.label === label ? null : label }));

for (const group of AHEAD) onValue(group, ({ value }) => update({ way: value }));
onValue("ways", ({ value }) => ask(() => ({ way: value, count: 1, label: null })));
onValue("animate", ({ checked }) => ask(() => ({ animate: checked })));
onValue("letters", ({ checked }) => {
  if (state.editing) update({ letters: checked });
  else ask(() => ({ letters: checked }));
});
byId("fewer").addEventListener("click", () =>
  ask(({ count = 1 }) => ({ count: Math.max(1, count - 1) })),
);
byId("more").addEventListener("click", () =>
  ask(({ count = 1 }) => ({ count: state.answer?.more ? count + 1 : count })),
);

byId("edit").addEventListener("click", () => {
  stop();
  showAnswer(null, { editing: true, alert: null });
  byId("stage").focus({ preventScroll: true });
});

byId("download").addEventListener("click", () => {
  download(state.answer.blob, fileStem(state.board) + state.answer.ending);
});
