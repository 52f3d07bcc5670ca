// CodeMirror, with what it can do without the engine.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { marks, toggleBreakpoint } from "./marks.js";

/** @import { Extension } from "@codemirror/state" */

const INDENT_WIDTH = 4;

/** As the line above, and deeper after one that opens a block. */
const indentation = indentService.of((context, offset) => {
  const above = context.lineAt(offset, -1);
  const opens = /(\{|\bbegin)\s*$/i.test(above.text);
  const closes = /^\s*(\}|end\b)/i.test(context.textAfterPos(offset));
  return Math.max(
    0,
    context.lineIndent(offset, -1) + INDENT_WIDTH * (Number(opens) - Number(closes)),
  );
});

/** Every language has these comments. */
const COMMENTS = { commentTokens: { block: { open: "/*", close: "*/" } } };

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
      EditorState.languageData.of(() => [COMMENTS]),
      EditorView.contentAttributes.of({ "aria-label": "Source. Escape leaves it" }),
      keymap.of([
        ...closeBracketsKeymap,
        ...searchKeymap,
        ...historyKeymap,
        ...lintKeymap,
        { key: "F9", run: (view) => toggleBreakpoint(view, view.state.selection.main.head) },
        { key: "Escape", run: leave },
        ...defaultKeymap,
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
