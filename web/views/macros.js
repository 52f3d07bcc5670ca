// The tab of the macro calls, with the expansion of the chosen one.

import { data } from "./data.js";
import { abridged, button, byId, element, span } from "./dom.js";
import { Finder, matching } from "./finder.js";
import { describePlace, textAt } from "./sheet.js";
import { PlaceTable } from "./table.js";
/** @import { MacroCall, Place } from "./data.js" */

const LONGEST_EXPANSION = 20000;

/** @param {(place: Place) => void} pick @param {(place: Place) => void} jump */
export function macroTable(pick, jump) {
  /** @type {PlaceTable<MacroCall>} */
  const table = new PlaceTable(
    {
      id: "macros",
      heading: () => ["Place", "Call", "Expansion"],
      whenEmpty: () =>
        /^c\d*$/.test(data.language) ? "This code calls no macro." : "Only C has macros.",
      rows: () => data.macros.calls,
      placeOf: (call) => call.place,
      draw: (call) =>
        element(
          "div",
          finder.matches.includes(call) ? "match" : "",
          span("faint", describePlace(call.place)),
          span("is-macro", abridged(textAt(call.place))),
          span("", abridged(call.expansion)),
        ),
      rowChosen: (call) => showExpansion(call, jump),
      reloaded: () => {
        byId("expansion").hidden = byId("macro-bar").hidden = data.macros.calls.length === 0;
        showExpansion(undefined, jump);
        finder.update();
      },
    },
    pick,
  );
  /** @type {Finder<MacroCall>} */
  const finder = new Finder({
    box: "macro-search",
    list: "macros",
    find: (query) => matching(table.rows, query, (call) => [textAt(call.place), call.expansion]),
    redraw: () => table.list.redraw(),
    go: (call) => table.pickRow(table.rows.indexOf(call)),
  });
  return table;
}

/** @param {MacroCall | undefined} call @param {(place: Place) => void} jump */
function showExpansion(call, jump) {
  const panel = byId("expansion");
  if (!call)
    return panel.replaceChildren(
      element("p", "empty", "Choose a macro call, here or in the source."),
    );
  /** @param {string} text */
  const code = (text) => element("pre", "", abridged(text, LONGEST_EXPANSION));
  panel.replaceChildren(
    element("h2", "", "The call"),
    code(textAt(call.place)),
    element("h2", "", "expands to"),
    call.expansion ? code(call.expansion) : element("p", "faint", "nothing"),
    element("h2", "", "through"),
  );
  for (const index of call.macros) {
    const { name, directive, place } = data.macros.definitions[index];
    const definition = code(directive ?? `${name}, which the preprocessor computes`);
    if (place) definition.prepend(button("link", () => jump(place), describePlace(place)));
    panel.append(definition);
  }
}
