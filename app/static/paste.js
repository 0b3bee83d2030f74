// The Paste button. A phone has no Ctrl+V, and offers to paste no picture into a text field.

import { openFiles, openText } from "./opening.js";
import { report } from "./turns.js";

async function paste() {
  const [items, pictures] = [await navigator.clipboard.read(), []];
  for (const item of items) {
    const type = item.types.find((type) => type.startsWith("image/"));
    if (type) pictures.push(new File([await item.getType(type)], "Pasted picture"));
  }
  if (pictures.length) return openFiles(pictures);
  const [item] = items;
  if (!item?.types.includes("text/plain")) return report("Copy a screenshot first.");
  return openText(await (await item.getType("text/plain")).text());
}

const button = document.getElementById("paste");
button.hidden = !navigator.clipboard?.read; // as over plain HTTP
button.onclick = () =>
  paste().catch(() => report("Pasting was not allowed. Allow it, or open the saved screenshot."));
