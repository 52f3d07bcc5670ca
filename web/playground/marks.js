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
  eq() {
    return true;
  }

  toDOM() {
    return span("breakpoint", "●");
  }
}

/** @type {StateEffectType<number>} */
const toggle = StateEffect.define();
/** Each is the first word of its line, which formatting does not remove. @type {StateField<number[]>} */
const breakpoints = StateField.define({
  create: () => /** @type {number[]} */ ([]),
  update(before, { changes, effects, newDoc }) {
    const kept = before.map((offset) => changes.mapPos(offset, 1));
    const toggled = effects.find((effect) => effect.is(toggle))?.value;
    if (toggled === undefined) return kept;
    const { from, to, text } = newDoc.lineAt(toggled);
    const others = kept.filter((offset) => offset < from || offset > to);
    return others.length < kept.length ? others : [...kept, from + text.search(/\S|$/)];
  },
});

/** @param {EditorView} view @param {number} offset */
export function toggleBreakpoint(view, offset) {
  view.dispatch({ effects: toggle.of(offset) });
  return true;
}

/** From 0. @param {EditorState} state */
export function breakpointLines(state) {
  return [
    ...new Set(state.field(breakpoints).map((offset) => state.doc.lineAt(offset).number - 1)),
  ];
}

export const marks = [
  colourLayer.field,
  chosenLayer.field,
  currentLayer.field,
  breakpoints,
  gutter({
    class: "breakpoints",
    markers: ({ state }) =>
      RangeSet.of(
        breakpointLines(state).map((line) => new Breakpoint().range(state.doc.line(line + 1).from)),
        true,
      ),
    renderEmptyElements: true,
    domEventHandlers: { mousedown: (view, line) => toggleBreakpoint(view, line.from) },
  }),
];
