// "Edit as text" and "Export or link".

import { applyText, inTurn } from "./actions.js";
import { byId, download, sentence, setText, stem } from "./dom.js";
import { state } from "./state.js";

export function editAsText() {
  inTurn(() => {
    byId("text").value = state.board?.text ?? "";
    byId("text-error").hidden = true;
    byId("text-dialog").showModal();
  });
}

async function apply() {
  try {
    await applyText(byId("text").value);
    byId("text-dialog").close();
  } catch (error) {
    setText("text-error", error.message);
    byId("text-error").hidden = false;
  }
}

byId("apply").addEventListener("click", apply);
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply();
});

function offerExports() {
  const { exports } = state.board.view;
  for (const [format, { text, note }] of Object.entries(exports)) {
    byId(`export-${format}`).disabled = text === null;
    setText(`${format}-note`, sentence(note));
  }
  byId("flow-note").classList.toggle("opens", exports.flow.opens === true);
  byId("link").hidden = exports.link.text === null;
  byId("link").value = location.origin + exports.link.text;
  byId("export-dialog").showModal();
}

byId("export").addEventListener("click", () => inTurn(offerExports));

for (const format of ["flow", "json"]) {
  byId(`export-${format}`).addEventListener("click", () => {
    // As text/plain, a phone would add ".txt" to the name.
    const type = "application/octet-stream";
    const blob = new Blob([state.board.view.exports[format].text], { type });
    download(blob, `${stem(state.board.name)}.${format}`);
  });
}

byId("export-link").addEventListener("click", async () => {
  const field = byId("link");
  field.select();
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Over plain HTTP, as on a phone, browsers offer only the old way.
    copied = document.execCommand("copy");
  }
  setText("link-note", copied ? "Copied." : "Copy the link from the field above.");
});

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
