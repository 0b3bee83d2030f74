// The page's one way to its back end, here `flowvision serve`. The static app replaces this file.

/** Which inputs open, besides pictures and text, and how large they may be. */
export const takes = { pdf: true, recordings: true, bytes: 30_000_000 };

/** Gives the route's Response (docs/web.md), or a 503 with a message if there is none. */
export async function request(route, parameters, body, signal) {
  const address = `api/${route}?${new URLSearchParams(parameters)}`;
  try {
    const response = await fetch(address, { method: "POST", body, signal });
    return new Response(await response.blob(), response); // the network can fail midway too
  } catch {
    signal?.throwIfAborted();
    const message = "The server does not answer. Is flowvision serve running?";
    return new Response(JSON.stringify({ message }), { status: 503 });
  }
}

/** The files that another app has shared with the page, or null. */
export const sharedFiles = async () => null;
