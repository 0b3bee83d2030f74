// Runs the page's routes in Pyodide. The first message brings the archives; each later one is a
// request, and gets one reply. Any failure is thrown to the page, which then ends this worker.

const LIBRARY = "/lib/python3.14";
const UNDECODED = 415; // the reply to a picture that Python leaves to the browser

/** Yields each file's path and bytes. ../packing.py gives the format. */
async function* unpack(archive) {
  const stream = archive.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  for (const [path, size] of Object.entries(sizes)) {
    yield [path, bytes.subarray(start, (start += size))];
  }
}

async function loadPython([runtime, ...libraries]) {
  const files = {};
  for await (const [path, bytes] of unpack(runtime)) files[path] = bytes;
  const load = (name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));

  // Pyodide fetches two files. Its zip of the standard library is left empty, as ours is unpacked.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(files[`${url}`.split("/").pop()], { headers });
  // It would only log this failure, and then wait for ever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...source) => instantiateStreaming(...source).catch(fail);

  const { loadPyodide } = await load("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: location.origin,
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    env: { PYTHONPATH: LIBRARY },
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    async fsInit(FS) {
      for (const library of libraries) {
        for await (const [path, bytes] of unpack(library)) {
          const file = `${LIBRARY}/${path}`;
          FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
          FS.writeFile(file, bytes); // a copy, so that each can be freed on its own
        }
      }
    },
  });
  for (const name in files) delete files[name]; // `fetch` would keep them in memory
  return pyodide.pyimport("answering");
}

async function asPng(body) {
  const picture = await createImageBitmap(body);
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
  return canvas.convertToBlob();
}

async function answer(python, { route, parameters, body }) {
  const ask = async (blob) =>
    python.answer(route, JSON.stringify(parameters), await blob.arrayBuffer());
  const reply = await ask(body);
  const png = reply.status === UNDECODED && (await asPng(body).catch(() => null));
  return png ? ask(png) : reply;
}

const fail = (error) => reportError(error);

onmessage = ({ data: archives }) => {
  const started = loadPython(archives);
  started.then(() => postMessage("ready"), fail);
  onmessage = async ({ data: request }) =>
    answer(await started, request).then((reply) => postMessage(reply), fail);
};
