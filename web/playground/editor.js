// CodeMirror, with what it can do without the engine.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { marks, toggleBreakpoint } from "./marks.js";

/** @import { Extension } from "@codemirror/state" */

const INDENT_WIDTH = 4;

/** As the line above, and deeper after one that opens a block. */
const indentation = indentService.of((context, offset) => {
  const { doc } = context.state;
  let line = doc.lineAt(offset);
  let above = doc.sliceString(line.from, offset);
  while (!above.trim() && line.number > 1) above = (line = doc.line(line.number - 1)).text;
  const opens = /(\{|\bbegin)\s*$/i.test(above);
  const closes = /^\s*(\}|end\b)/i.test(context.textAfterPos(offset));
  return Math.max(
    0,
    context.countColumn(above, above.search(/\S|$/)) +
      INDENT_WIDTH * (Number(opens) - Number(closes)),
  );
});

/** Where the panes are stacked, showing a place must not scroll the page away from the view in use. */
const scrollingWithin = EditorView.scrollHandler.of((view, { head }) => {
  if (view.hasFocus) return false;
  const [{ top, bottom }, scroller] = [view.lineBlockAt(head), view.scrollDOM];
  const isInSight =
    top >= scroller.scrollTop && bottom + 8 <= scroller.scrollTop + scroller.clientHeight;
  if (!isInSight) scroller.scrollTop = top - scroller.clientHeight / 3;
  return true;
});

/** Of every language. A brace is not closed unasked, since its `}` would soon be lines away. */
const HABITS = {
  commentTokens: { block: { open: "/*", close: "*/" } },
  closeBrackets: { brackets: ["(", "["] },
  indentOnInput: /^\s*(\}|end.?)$/i,
};

/** `features` come first, so that their keys win. @param {string} doc @param {Extension} features */
export function editorState(doc, features) {
  const leave = () => {
    /** @type {HTMLElement | null} */ (
      document.querySelector("[role=tab][aria-selected=true]")
    )?.focus();
    return true;
  };
  return EditorState.create({
    doc,
    extensions: [
      features,
      marks,
      lineNumbers({
        domEventHandlers: { mousedown: (view, line) => toggleBreakpoint(view, line.from) },
      }),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      history(),
      bracketMatching(),
      closeBrackets(),
      search({ top: true }),
      indentUnit.of(" ".repeat(INDENT_WIDTH)),
      indentation,
      indentOnInput(),
      scrollingWithin,
      EditorState.languageData.of(() => [HABITS]),
      EditorView.contentAttributes.of({ "aria-label": "Source. Escape leaves it" }),
      keymap.of([
        ...closeBracketsKeymap,
        ...searchKeymap,
        ...historyKeymap,
        ...lintKeymap,
        { key: "F9", run: (view) => toggleBreakpoint(view, view.state.selection.main.head) },
        { key: "Escape", run: leave },
        ...defaultKeymap,
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
      ]),
    ],
  });
}

/** Puts the cursor there, and the keys. @param {EditorView} view @param {{from: number}} range */
export function goTo(view, { from }) {
  const anchor = Math.min(from, view.state.doc.length);
  view.dispatch({
    selection: { anchor },
    effects: EditorView.scrollIntoView(anchor, { y: "center" }),
  });
  view.focus();
}
