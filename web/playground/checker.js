// The path of a keystroke: the edit goes to the engine, and diagnostics and colours come back.

import { setDiagnostics } from "@codemirror/lint";
import { element, visible } from "../views/dom.js";
import { listProblems } from "../views/problems.js";
import { goTo } from "./editor.js";
import { orNothing } from "./engine.js";
import { colourLayer, marking } from "./marks.js";
import { notify } from "./notice.js";
import { editsOf, rangeOf, spanOf } from "./protocol.js";
/** @import { Engine } from "./engine.js" */
/** @import { Change, Finding, Fix, Span, Token } from "./protocol.js" */

/** @import { Text } from "@codemirror/state" */
/** @import { EditorView, ViewUpdate } from "@codemirror/view" */

/** In milliseconds. Fixes can take a look at a whole function, so they wait for a pause. */
const FIX_DELAY = 200;
const MOST_LISTED = 50;

export class Checker {
  #timer = 0;

  /** @param {EditorView} view @param {Engine} engine @param {() => void} checked */
  constructor(view, engine, checked) {
    this.view = view;
    this.engine = engine;
    this.checked = checked;
  }

  /** @param {ViewUpdate} update */
  follow({ docChanged, viewportChanged, changes, startState }) {
    if (!docChanged) return viewportChanged ? void this.#recolour() : undefined;
    /** Last first, so that none moves another. @type {Change[]} */
    const edits = [];
    changes.iterChanges((from, to, _, __, text) =>
      edits.unshift([spanOf(startState.doc, { from, to }), text.toString()]),
    );
    // An engine that starts reads the text as it is by then.
    void this.check(this.engine.isStarted ? edits : []);
  }

  /** @param {Change[]} changes */
  async check(changes = []) {
    const { view, engine } = this;
    const { doc } = view.state;
    clearTimeout(this.#timer);
    const answer = await orNothing(
      engine.ask("edit", { changes, visible: spanOf(doc, view.viewport) }),
      (why) => {
        // Its text may now differ from the editor's.
        engine.stop();
        notify(why);
      },
    );
    if (!answer || doc !== view.state.doc) return;
    this.#show(answer.diagnostics, answer.hasMore, [], colouring(doc, answer.colours));
    this.checked();
    if (answer.diagnostics.length === 0) return;
    this.#timer = window.setTimeout(async () => {
      const listed = answer.diagnostics.slice(0, MOST_LISTED);
      const fixes = await orNothing(
        engine.ask("fixes", { span: [listed[0].span[0], listed[listed.length - 1].span[1]] }),
      );
      if (fixes?.length && doc === view.state.doc)
        this.#show(answer.diagnostics, answer.hasMore, fixes, []);
    }, FIX_DELAY);
  }

  async #recolour() {
    const { doc } = this.view.state;
    const tokens = await orNothing(
      this.engine.ask("colours", { visible: spanOf(doc, this.view.viewport) }),
    );
    if (tokens && doc === this.view.state.doc)
      this.view.dispatch({ effects: colouring(doc, tokens) });
  }

  /** @param {Finding[]} findings @param {boolean} hasMore @param {Fix[]} fixes @param {ReturnType<colouring>} effects */
  #show(findings, hasMore, fixes, effects) {
    const { view } = this;
    const { doc } = view.state;
    const identity = (/** @type {Finding} */ { code, span: ends }) => `${code} ${ends}`;
    const pointer = (
      /** @type {{message: string, span: Span | null}} */ { message, span: ends },
    ) => ({
      message,
      where: ends ? `${ends[0][0] + 1}:${ends[0][1] + 1}` : "header",
      go: () => ends && goTo(view, rangeOf(view.state.doc, ends)),
    });
    const problems = findings.map((finding) => ({
      ...finding,
      ...pointer(finding),
      related: finding.related.map(pointer),
      fixes: fixes
        .filter((fix) => identity(fix.diagnostic) === identity(finding))
        .map(({ title, changes }) => ({ title, apply: () => applyChanges(view, doc, changes) })),
    }));
    const diagnostics = problems.map((problem) => ({
      ...rangeOf(doc, problem.span),
      severity: problem.severity,
      message: problem.message,
      source: problem.code,
      renderMessage: () =>
        element(
          "div",
          "",
          visible(problem.message),
          ...(problem.help?.split("\n") ?? []).map((line) => element("p", "faint", visible(line))),
        ),
      actions: problem.fixes.map(({ title, apply }) => ({ name: title, apply })),
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics), { effects });
    listProblems(problems, hasMore, MOST_LISTED);
  }
}

/** @param {Text} doc @param {Token[]} tokens */
function colouring(doc, tokens) {
  return [
    colourLayer.replace.of(
      tokens.flatMap(([ends, colour]) => marking(`is-${colour}`, rangeOf(doc, ends))),
    ),
  ];
}

/** Unless the text is no longer `doc`, which they were made for. @param {EditorView} view @param {Text} doc @param {Change[]} changes */
export function applyChanges(view, doc, changes) {
  if (doc === view.state.doc)
    view.dispatch({ changes: editsOf(doc, changes), scrollIntoView: true });
  view.focus();
}
