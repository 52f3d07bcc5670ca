// The tab of the p-code: the instructions, under the source line that each comes from.

import { data } from "./data.js";
import { abridged, byId, element, span, visible } from "./dom.js";
import { lineAround, lineOf, rowAround, textAt } from "./sheet.js";
import { PlaceTable } from "./table.js";
/** @import { Instruction, Place } from "./data.js" */

function pcodeRows() {
  /** @type {{instruction: Instruction, isLine: boolean}[]} */
  const rows = [];
  let shownLine = 0;
  for (const instruction of data.pcode.instructions) {
    const line = lineOf(instruction[4]);
    if (line !== shownLine) rows.push({ instruction, isLine: true });
    rows.push({ instruction, isLine: false });
    shownLine = line;
  }
  return rows;
}

/** @param {(place: Place) => void} pick */
export function pcodeTable(pick) {
  return new PlaceTable(
    {
      id: "pcode",
      heading: () => ["Address", "Op", "L", "A", "Generated for"],
      whenEmpty: () =>
        data.pcode.hindrance
          ? `No p-code: ${visible(data.pcode.hindrance)}.`
          : "There is no p-code.",
      rows: pcodeRows,
      staysOnLine: true,
      reloaded: () => (byId("pcode-note").hidden = data.pcode.instructions.length === 0),
      placeOf: ({ instruction, isLine }) => (isLine ? rowAround(instruction[4]) : instruction[4]),
      draw: ({ instruction: [address, mnemonic, level, argument, place], isLine }) => {
        if (isLine) {
          const title = span("", span("faint", `line ${lineOf(place)}  `), lineAround(place));
          return element("div", "caption", title);
        }
        return element(
          "div",
          "",
          span("faint", String(address)),
          span("is-keyword", mnemonic),
          span("", String(level)),
          span("is-number", argument),
          span("faint", abridged(textAt(place), 60)),
        );
      },
    },
    pick,
  );
}
