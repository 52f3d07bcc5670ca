// The line above the editor that tells what a command has done, or why not.

import { abridged, byId } from "../views/dom.js";

/** It stays until the next edit. @param {string} text */
export function notify(text) {
  byId("notice").textContent = abridged(text, 400);
}
