// "Export or link". Every form came with the board, so this works while the server is silent.

import { byId, download, sentence, setText, stem } from "./dom.js";
import { state } from "./state.js";

/** The start of a download's name. A doubtful board's says so, as the command line's does. */
export const fileStem = ({ level, board }) =>
  stem(level.name) + (board.doubts.length ? ".draft" : "");

function save(format) {
  // As text/plain, a phone would add ".txt" to the name.
  const type = "application/octet-stream";
  const blob = new Blob([state.board.view.exports[format].text], { type });
  download(blob, `${fileStem(state)}.${format}`);
}

export function renderExports() {
  const { exports } = state.board.view;
  for (const [format, { text, note }] of Object.entries(exports)) {
    byId(`export-${format}`).disabled = text === null;
    setText(`${format}-note`, sentence(note));
  }
  byId("flow-note").classList.toggle("opens", exports.flow.opens === true);
  byId("link").hidden = exports.link.text === null;
  byId("link").value = location.origin + location.pathname + exports.link.text;
}

byId("export").addEventListener("click", () => {
  renderExports();
  byId("export-dialog").showModal();
});
for (const format of ["flow", "json"]) {
  byId(`export-${format}`).addEventListener("click", () => save(format));
}
byId("save").addEventListener("click", () =>
  save(state.board.view.exports.flow.text === null ? "json" : "flow"),
);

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
