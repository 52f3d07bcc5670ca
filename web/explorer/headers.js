// The list of the headers, under the source.

import { data } from "../views/data.js";
import { button, byId, visible } from "../views/dom.js";
import { moveWithArrows } from "../views/problems.js";
import { fileName } from "../views/sheet.js";
/** @import { Data } from "../views/data.js" */

/** Those that only other system headers include come last. @param {(file: number) => void} open */
export function listHeaders(open) {
  byId("headers-drawer").hidden = data.headers.length === 0;
  byId("headers-summary").textContent = `Headers (${data.headers.length})`;
  const rank = (/** @type {Data["headers"][0]} */ it) =>
    it.isSystem ? 1 + Math.sign(it.depth) : 0;
  const names = data.headers.map((it) => fileName(it.file));
  for (const { file, isSystem } of data.headers.toSorted((one, other) => rank(one) - rank(other))) {
    const isShared = names.indexOf(fileName(file)) !== names.lastIndexOf(fileName(file));
    const entry = button(isSystem ? "" : "own", () => open(file), fileName(file, isShared ? 2 : 1));
    entry.title = visible(data.files[file].path);
    entry.dataset.file = String(file);
    if (byId("headers").firstChild) entry.tabIndex = -1;
    byId("headers").append(entry);
  }
  moveWithArrows(byId("headers"));
}

/** Says which file the source view has. @param {number} file */
export function nameShownFile(file) {
  byId("path").textContent = visible(data.files[file].path);
  for (const entry of byId("headers").querySelectorAll("button")) {
    entry.ariaCurrent = String(entry.dataset.file === String(file));
  }
}
