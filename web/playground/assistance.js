// Hover, completion, definition, rename, quick fixes and formatting.

import { autocompletion, snippetCompletion } from "@codemirror/autocomplete";
import { EditorView, hoverTooltip, keymap, showDialog } from "@codemirror/view";
import { abridged, button, element, onKeys } from "../views/dom.js";
import { moveWithArrows } from "../views/problems.js";
import { applyChanges } from "./checker.js";
import { orNothing } from "./engine.js";
import { notify } from "./notice.js";
import { pointAt, rangeOf, spanOf } from "./protocol.js";
/** @import { Engine } from "./engine.js" */
/** @import { Fix, Protocol } from "./protocol.js" */

/** @import { CompletionContext } from "@codemirror/autocomplete" */

/** @typedef {(target: NonNullable<Protocol["definition"][1]>) => void} ShowDefinition */

/** @param {Engine} engine @param {ShowDefinition} show */
export function assistance(engine, show) {
  /** @param {(view: EditorView, offset: number) => unknown} act */
  const atCursor = (act) => (/** @type {EditorView} */ view) => {
    act(view, view.state.selection.main.head);
    return true;
  };
  /** @param {EditorView} view @param {number} offset */
  const define = async (view, offset) => {
    const { doc } = view.state;
    const target = await orNothing(engine.ask("definition", { at: pointAt(doc, offset) }));
    if (!target) notify("Nothing here has a definition in the source.");
    else if (doc === view.state.doc) show(target);
  };
  return [
    hoverTooltip((view, offset) => hover(engine, view, offset), { hideOnChange: true }),
    autocompletion({ override: [(context) => complete(engine, context)], icons: false }),
    keymap.of([
      { key: "F12", run: atCursor(define) },
      { key: "F2", run: atCursor((view, offset) => rename(engine, view, offset)) },
      { key: "Mod-.", run: atCursor((view, offset) => offerFixes(engine, view, offset)) },
      { key: "Mod-i", run: atCursor((view, offset) => describe(engine, view, offset)) },
      { key: "Shift-Alt-f", run: atCursor((view) => formatText(engine, view)) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (offset !== null) void define(view, offset);
        return offset !== null;
      },
    }),
  ];
}

/** @param {Engine} engine @param {EditorView} view @param {number} offset */
async function hover(engine, view, offset) {
  const { doc } = view.state;
  const found = await orNothing(engine.ask("hover", { at: pointAt(doc, offset) }));
  if (!found || doc !== view.state.doc) return null;
  const { from, to } = rangeOf(doc, found.span);
  const dom = element(
    "div",
    "hover",
    element("code", "", found.code),
    element("p", "faint", found.notes.join(" · ")),
  );
  if (found.documentation) dom.append(element("p", "", found.documentation));
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

/** Hover, for the keyboard. @param {Engine} engine @param {EditorView} view @param {number} offset */
async function describe(engine, view, offset) {
  const found = await orNothing(engine.ask("hover", { at: pointAt(view.state.doc, offset) }));
  notify(
    found ? [found.code, ...found.notes, found.documentation].filter(Boolean).join(" · ") : "",
  );
}

/** @param {Engine} engine @param {CompletionContext} context */
async function complete(engine, context) {
  if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*|[\w\])](\.|->)/)) return null;
  const { doc } = context.state;
  const found = await orNothing(engine.ask("complete", { at: pointAt(doc, context.pos) }));
  if (!found) return null;
  const typed = doc.sliceString(rangeOf(doc, found.span).from, context.pos);
  // After a whole word, Enter starts a new line.
  if (!context.explicit && found.items.some(({ label }) => label === typed)) return null;
  const options = found.items.map(({ label, detail, documentation, snippet }) => {
    const option = { label, detail: detail ?? undefined, info: documentation ?? undefined };
    return snippet ? snippetCompletion(snippet.replace("$0", "${99}"), option) : option;
  });
  return { from: context.pos - typed.length, options, filter: false };
}

/** @param {Engine} engine @param {EditorView} view @param {number} offset */
async function rename(engine, view, offset) {
  const { doc } = view.state;
  const word = view.state.wordAt(offset);
  const input = { name: "name", value: word ? doc.sliceString(word.from, word.to) : "" };
  const { close, result } = showDialog(view, {
    label: "Rename to",
    input,
    submitLabel: "Rename",
    focus: true,
    top: true,
  });
  const form = await result;
  view.dispatch({ effects: close });
  view.focus();
  const name = form && new FormData(form).get("name");
  if (typeof name !== "string" || doc !== view.state.doc) return;
  const changes = await orNothing(
    engine.ask("rename", { at: pointAt(doc, offset), name: name.trim() }),
    notify,
  );
  if (changes) applyChanges(view, doc, changes);
}

/** Those of the cursor's line. @param {Engine} engine @param {EditorView} view @param {number} offset */
async function offerFixes(engine, view, offset) {
  const { doc } = view.state;
  const fixes = await orNothing(engine.ask("fixes", { span: spanOf(doc, doc.lineAt(offset)) }));
  if (!fixes?.length) return notify("There is no quick fix on this line.");
  const { close, result } = showDialog(view, {
    top: true,
    focus: "button",
    content(_, dismiss) {
      const choose = (/** @type {Fix} */ fix) => () => {
        dismiss();
        applyChanges(view, doc, fix.changes);
      };
      const choices = element(
        "div",
        "choices",
        ...fixes.map((fix) => button("", choose(fix), abridged(fix.title))),
      );
      moveWithArrows(choices);
      onKeys(choices, { Escape: dismiss });
      return choices;
    },
  });
  await result;
  view.dispatch({ effects: close });
  view.focus();
}

/** @param {Engine} engine @param {EditorView} view */
export async function formatText(engine, view) {
  const { doc } = view.state;
  const text = await orNothing(engine.ask("format", {}), notify);
  if (text !== null && doc === view.state.doc)
    view.dispatch({ changes: changedBlanks(doc.toString(), text), scrollIntoView: true });
}

/** Changing no more than the blanks keeps the cursor and the breakpoints in place. @param {string} before @param {string} after */
function changedBlanks(before, after) {
  if (before.replace(/\s/g, "") !== after.replace(/\s/g, ""))
    return [{ from: 0, to: before.length, insert: after }];
  // The gap before each other character, and the last one.
  const [old, next] = [before, after].map((text) => [...text.matchAll(/(?<!\s)\s*/g)]);
  return old.flatMap(({ 0: gap, index }, position) =>
    gap === next[position][0]
      ? []
      : [{ from: index, to: index + gap.length, insert: next[position][0] }],
  );
}
