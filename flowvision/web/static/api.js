// The server's four routes (docs/web.md).

const GONE = 410;

export class Failure extends Error {
  constructor(message, code) {
    super(message);
    this.pictureGone = code === GONE;
  }
}

async function post(route, body, signal) {
  let response;
  try {
    response = await fetch(`/api/${route}`, { method: "POST", body, signal });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Failure("The server does not answer. Is flowvision serve still running?");
  }
  if (response.ok) return response;
  const { message } = await response.json().catch(() => ({}));
  throw new Failure(message ?? `The server failed (${response.status}).`, response.status);
}

function ask(route, { picture, ...fields }, signal) {
  return post(picture ? `${route}?picture=${picture}` : route, JSON.stringify(fields), signal);
}

export async function open(file, name, signal) {
  return (await post(`open?${new URLSearchParams({ name })}`, file, signal)).json();
}

export const board = async (fields) => (await ask("board", fields)).json();
export const solve = async (fields, signal) => (await ask("solve", fields, signal)).json();
export const draw = async (fields, signal) => (await ask("draw", fields, signal)).blob();
