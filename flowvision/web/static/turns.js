// Opening and editing take their turns here, under one waiting sign and one Stop.

import { state, update } from "./state.js";

export const WAITING = "Waiting…";

let queue = Promise.resolve();
let waiting = 0;
let running = new AbortController();

/** Quick taps each see what the one before left. `step` gets the signal that Stop aborts. */
export function inTurn(busy, step) {
  const { signal } = running;
  waiting += 1;
  update({ alert: null, busy: state.busy ?? busy });
  queue = queue.then(async () => {
    try {
      signal.throwIfAborted();
      update({ busy });
      await step(signal);
    } catch (error) {
      const again = error.mayPass ? { name: "Try again", act: () => inTurn(busy, step) } : null;
      if (!signal.aborted) report(error.message, error.remedy ?? again);
    } finally {
      waiting -= 1;
      if (!waiting) update({ busy: null });
    }
  });
  return queue;
}

/** Ends the step under way, and drops those behind it. */
export function stop() {
  running.abort();
  running = new AbortController();
}

/** For opening another board, which makes all that waits pointless. */
export function instead(busy, step) {
  stop();
  return inTurn(busy, step);
}

export const report = (message, remedy = null) => update({ alert: { message, remedy } });
