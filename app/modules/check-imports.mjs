// Fails if a module needs a symbol that Pyodide lacks. The browser would notice only on calling it.
// Usage: node check-imports.mjs PYODIDE_FOLDER MODULE...

import { readFileSync } from "node:fs";

const FROM_THE_LOADER = ["memory", "__indirect_function_table", "__memory_base", "__table_base"];

const [pyodide, ...files] = process.argv.slice(2);
const symbols = (side, file) =>
  WebAssembly.Module[side](new WebAssembly.Module(readFileSync(file))).map(({ name }) => name);

const runtime = `${pyodide}/pyodide.asm.wasm`;
const known = [...FROM_THE_LOADER, ...symbols("exports", runtime), ...symbols("imports", runtime)];
for (const file of files) {
  const given = new Set([...known, ...symbols("exports", file)]);
  const missing = symbols("imports", file).filter((name) => !given.has(name));
  if (missing.length) {
    console.error(`${file} needs what Pyodide lacks: ${missing.join(" ")}`);
    process.exitCode = 1;
  }
}
