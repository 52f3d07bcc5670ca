// What is drawn over the editor's text: colours, the chosen place, the current statement, breakpoints.

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { span } from "../views/dom.js";

/** @import { EditorState, Range, StateEffectType } from "@codemirror/state" */

/** Decorations that are replaced as a whole, and move with the text meanwhile. */
function layer() {
  /** @type {StateEffectType<Range<Decoration>[]>} */
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update(shown, { changes, effects }) {
      const next = effects.findLast((effect) => effect.is(replace));
      return next ? Decoration.set(next.value, true) : shown.map(changes);
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { replace, field };
}

export const colourLayer = layer();
export const chosenLayer = layer();
export const currentLayer = layer();

/** None for an empty range. @param {string} className @param {{from: number, to: number}} range */
export function marking(className, { from, to }) {
  return from < to ? [Decoration.mark({ class: className }).range(from, to)] : [];
}

class Breakpoint extends GutterMarker {
  toDOM() {
    return span("breakpoint", "●");
  }
}

/** @type {StateEffectType<number>} */
const toggle = StateEffect.define();
/** @type {StateField<RangeSet<GutterMarker>>} */
const breakpoints = StateField.define({
  create: () => RangeSet.empty,
  update(before, { changes, effects, newDoc }) {
    const kept = before.map(changes);
    const offset = effects.find((effect) => effect.is(toggle))?.value;
    if (offset === undefined) return kept;
    const line = newDoc.lineAt(offset);
    const others = kept.update({ filter: (from) => from < line.from || from > line.to });
    return others.size < kept.size
      ? others
      : kept.update({ add: [new Breakpoint().range(line.from)] });
  },
});

/** @param {EditorView} view @param {number} offset */
export function toggleBreakpoint(view, offset) {
  view.dispatch({ effects: toggle.of(offset) });
  return true;
}

/** From 0. @param {EditorState} state */
export function breakpointLines(state) {
  const lines = [];
  for (const each = state.field(breakpoints).iter(); each.value; each.next())
    lines.push(state.doc.lineAt(each.from).number - 1);
  return lines;
}

export const marks = [
  colourLayer.field,
  chosenLayer.field,
  currentLayer.field,
  breakpoints,
  gutter({
    class: "breakpoints",
    markers: (view) => view.state.field(breakpoints),
    renderEmptyElements: true,
    domEventHandlers: { mousedown: (view, line) => toggleBreakpoint(view, line.from) },
  }),
];
