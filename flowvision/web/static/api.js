// The server's routes (docs/web.md).

const [GONE, SERVER_ERRORS] = [410, 500];

class Failure extends Error {
  /** `code` is undefined if the server was not reached. */
  constructor({ message, status }, code) {
    super(message);
    this.status = status; // as in `solve --json`, where the input is the cause
    this.pictureGone = code === GONE;
    this.mayPass = code === undefined || code >= SERVER_ERRORS;
  }
}

/** The whole body is read here, as the network can fail in the middle of it too. */
async function post(route, parameters, body, signal) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  let response, blob;
  try {
    response = await fetch(`/api/${route}?${query}`, { method: "POST", body, signal });
    blob = await response.blob();
  } catch {
    throw new Failure({ message: "The server does not answer. Is flowvision serve running?" });
  }
  const isJson = blob.type === "application/json";
  const fields = isJson ? JSON.parse(await blob.text()) : {};
  signal?.throwIfAborted();
  if (response.ok) return { fields, blob, headers: response.headers };
  const { status: code } = response;
  throw new Failure({ message: `The server failed (${code}).`, ...fields }, code);
}

export const open = async (file, parameters, signal) =>
  (await post("open", parameters, file, signal)).fields;

export const board = async ({ text, picture, edit }, signal) =>
  (await post("board", { picture }, JSON.stringify({ text, edit }), signal)).fields;

export const backdrop = async (picture) => (await post("draw", { picture }, "{}")).blob;

export async function overlay({ text, picture }, parameters, signal) {
  const { blob, headers } = await post("overlay", { picture, ...parameters }, text, signal);
  const { message, view } = JSON.parse(headers.get("Flowvision-Remarks"));
  return { blob, message, ...view };
}
