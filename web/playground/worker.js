// The engine, off the page's thread. The first message is its module, and each later one a request.

import { Engine, initSync } from "#engine";

/** @type {Engine | undefined} */
let engine;

addEventListener("message", ({ data }) => {
  try {
    if (engine) return postMessage(JSON.parse(engine.ask(data)));
    initSync({ module: data });
    engine = new Engine();
  } catch (error) {
    // Nothing unwinds, so the engine's memory cannot be trusted any more.
    postMessage({ trap: String(error) });
  }
});
