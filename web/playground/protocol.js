// What `crates/playground` is asked and answers, and its places as the editor's offsets.

/** @import { Data } from "../views/data.js" */

/** @import { Text } from "@codemirror/state" */

/** @typedef {[line: number, column: number]} Point From 0, in UTF-16 code units. */
/** @typedef {[Point, Point]} Span */
/** @typedef {[Span, string]} Change */
/** @typedef {[Span, colour: string]} Token */
/**
 * @typedef {{severity: "error" | "warning", code: string, message: string, label: string | null,
 *   help: string | null, span: Span, related: {message: string, span: Span | null}[]}} Finding
 */
/** @typedef {{title: string, diagnostic: Finding, changes: Change[]}} Fix */
/** @typedef {{name: string, hasRun: boolean, phase: string, purpose: string, reason: string}} Query */
/** @typedef {{name: string, span: Span, queries: Query[]}} CostedItem */
/** @typedef {{number: number, role: string, name: string, value: string | null}} Cell */
/** @typedef {{procedure: string | null, base: number, cells: Cell[]}} Frame */
/** @typedef {{message: string, span: Span}} Remark */
/**
 * @typedef {{state: "paused" | "unfinished" | "waiting" | "failed" | "finished",
 *   error: Remark | null, result: number | null, steps: number, frames: Frame[],
 *   registers: {p: number, b: number, t: number}, warnings: Remark[], output: string,
 *   hiddenOutput: number, input: string}} Machine
 */
/**
 * @typedef {{kind: "show" | "instruction" | "statement" | "backInstruction" | "backStatement"}
 *   | {kind: "run", breakpoints: number[]} | {kind: "input", line: string | null}} Command
 */
/** @typedef {{name: string, language: string, features?: string[], text: string}} Program */
/**
 * @typedef {object} Protocol Each request, and its answer.
 * @property {[Program, null]} open
 * @property {[{changes: Change[], visible: Span}, {diagnostics: Finding[], hasMore: boolean, colours: Token[]}]} edit
 * @property {[{visible: Span}, Token[]]} colours
 * @property {[{}, {items: CostedItem[], ran: number, checked: number, isFirst: boolean}]} cost
 * @property {[{at: Point}, {span: Span, code: string, notes: string[], documentation: string | null} | null]} hover
 * @property {[{at: Point}, {span: Span, items: {label: string, kind: string, detail: string | null,
 *   snippet: string | null, documentation: string | null}[]}]} complete
 * @property {[{at: Point}, {span: Span, header: string | null, declaration: string} | null]} definition
 * @property {[{at: Point, name: string}, Change[]]} rename
 * @property {[{span: Span}, Fix[]]} fixes
 * @property {[{}, string]} format
 * @property {[{}, {name: string, meaning: string}[]]} features
 * @property {[{at: Point}, Data]} views
 * @property {[{strict: boolean}, [instruction: string, Span][]]} start
 * @property {[{command: Command}, Machine]} machine
 */

/** @param {Text} doc @param {number} offset @returns {Point} */
export function pointAt(doc, offset) {
  const line = doc.lineAt(offset);
  return [line.number - 1, offset - line.from];
}

/** @param {Text} doc @param {{from: number, to: number}} range @returns {Span} */
export function spanOf(doc, { from, to }) {
  return [pointAt(doc, from), pointAt(doc, to)];
}

/** @param {Text} doc @param {Span} ends */
export function rangeOf(doc, ends) {
  const [from, to] = ends.map(([number, column]) => {
    const line = doc.line(Math.min(number + 1, doc.lines));
    return Math.min(line.from + column, line.to);
  });
  return { from, to };
}

/** @param {Text} doc @param {Change[]} changes */
export function editsOf(doc, changes) {
  return changes.map(([ends, insert]) => ({ ...rangeOf(doc, ends), insert }));
}
