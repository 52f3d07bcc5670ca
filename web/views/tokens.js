// The tab of the tokens.

import { data } from "./data.js";
import { abridged, element, span } from "./dom.js";
import { colourClass, describePlace, textAt } from "./sheet.js";
import { PlaceTable } from "./table.js";
/** @import { Place } from "./data.js" */

/** @param {(place: Place) => void} pick */
export function tokenTable(pick) {
  return new PlaceTable(
    {
      id: "tokens",
      heading: () => ["Place", "Kind", "Text"],
      whenEmpty: () => "There are no tokens.",
      rows: () => data.tokens,
      placeOf: ([, place]) => place,
      draw: ([kind, place]) =>
        element(
          "div",
          "",
          span("faint", describePlace(place)),
          span("kind", kind),
          span(colourClass(place), abridged(textAt(place))),
        ),
    },
    pick,
  );
}
