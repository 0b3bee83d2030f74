// The Paste button. A phone has no Ctrl+V, and offers to paste no picture into a text field.

import { openFile, openText } from "./opening.js";
import { report } from "./turns.js";

async function paste() {
  const [item] = await navigator.clipboard.read();
  const picture = item?.types.find((type) => type.startsWith("image/"));
  if (picture) return openFile(new File([await item.getType(picture)], "Pasted picture"));
  if (!item?.types.includes("text/plain")) return report("Copy a screenshot first.");
  return openText(await (await item.getType("text/plain")).text());
}

const button = document.getElementById("paste");
button.hidden = !navigator.clipboard?.read; // as over plain HTTP
button.onclick = () =>
  paste().catch(() => report("Pasting was not allowed. Allow it, or open the saved screenshot."));
