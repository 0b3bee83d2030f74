// What outlives a reload. The player's choices are kept apart from the board, and need no server.

import { onChange, state } from "./state.js";

const [LEVEL, CHOICES] = ["flowvision", "flowvision-choices"];
// A tab keeps its own; a new tab starts with the last used.
const STORES = ["sessionStorage", "localStorage"];

function keep(key, value) {
  for (const store of STORES) {
    try {
      window[store].setItem(key, JSON.stringify(value));
    } catch {
      // Storage is full or switched off; the page works without it.
    }
  }
}

function kept(key) {
  try {
    return JSON.parse(STORES.map((store) => window[store].getItem(key)).find(Boolean) ?? "null");
  } catch {
    return null;
  }
}

export const keptLevel = () => kept(LEVEL);
export const keptChoices = () => kept(CHOICES);

onChange((changes) => {
  const { board, editing, answer, way, letters } = state;
  if ("way" in changes || "letters" in changes) keep(CHOICES, { way, letters });
  if (board && ["board", "editing", "answer"].some((key) => key in changes)) {
    const { text, picture, warnings, source } = board;
    const { name } = source;
    keep(LEVEL, { board: { text, picture, warnings, name }, editing, wish: answer?.wish });
  }
});
