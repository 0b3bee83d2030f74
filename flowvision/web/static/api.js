// The server's routes (docs/web.md).

import { request } from "./backend.js";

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

async function post(route, parameters, body, signal) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  const response = await request(route, Object.fromEntries(given), body, signal);
  const blob = await response.blob();
  const isJson = !blob.type.startsWith("image/");
  const fields = isJson ? JSON.parse(await blob.text()) : {};
  signal?.throwIfAborted();
  if (response.ok) return { fields, blob, headers: response.headers };
  throw new Failure(fields, response.status);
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
