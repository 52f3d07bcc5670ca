// The tab of the scopes: each with its symbol table, indented under the scope around it.

import { data } from "./data.js";
import { abridged, byId, element, span } from "./dom.js";
import { lineOf } from "./sheet.js";
import { PlaceTable } from "./table.js";
import { INDENT } from "./tree-view.js";
/** @import { Place, Scope, ScopeSymbol } from "./data.js" */

const DEEPEST_SCOPE_INDENT = 8;

/** @param {(place: Place) => void} pick */
export function scopeTable(pick) {
  return new PlaceTable(
    {
      id: "scopes",
      heading: () => [
        "Name",
        "Kind",
        "Type",
        `Size (${data.unit})`,
        `Offset (${data.unit})`,
        "Line",
      ],
      whenEmpty: () => "There are no scopes.",
      rows: scopeRows,
      reloaded: fitNames,
      placeOf: ({ scope, symbol }) => (symbol ?? scope).place,
      draw: ({ scope, symbol }) => {
        const [first, ...others] = symbol ? symbolCells(symbol) : [scopeTitle(scope)];
        const guides = span("guides");
        const depth = indentOf(scope);
        guides.style.width = `${INDENT * (depth + (symbol ? 1 : 0))}px`;
        return element("div", symbol ? "" : "caption", span("", guides, first), ...others);
      },
    },
    pick,
  );
}

/** @returns {{scope: Scope, symbol?: ScopeSymbol}[]} */
function scopeRows() {
  return data.scopes
    .filter((scope) => scope.kind !== "built-in" || scope.symbols.length > 0)
    .flatMap((scope) => [{ scope }, ...scope.symbols.map((symbol) => ({ scope, symbol }))]);
}

/** @param {Scope} scope */
function indentOf(scope) {
  return Math.min(Math.max(0, scope.depth - 1), DEEPEST_SCOPE_INDENT);
}

/** In a narrow window the table scrolls sideways, so that no name is cut. */
function fitNames() {
  const indent = (/** @type {Scope} */ scope) => (INDENT * (indentOf(scope) + 1)) / 7;
  const widths = data.scopes.flatMap((scope) =>
    scope.symbols.map(({ name }) => indent(scope) + Math.min(name.length, 40)),
  );
  byId("scopes").style.setProperty(
    "--names",
    `${Math.ceil(widths.reduce((one, other) => Math.max(one, other), 8))}ch`,
  );
}

/** @param {Scope} scope */
function scopeTitle({ kind, owner, level, place, symbols }) {
  const title =
    owner && kind !== "block"
      ? `${kind} ${kind === "members" ? "of " : ""}${abridged(owner)}`
      : kind;
  const notes = [
    `level ${level}`,
    place && `line ${lineOf(place)}`,
    symbols.length === 0 && "empty",
  ];
  return span(
    "",
    element("b", "", title),
    span("faint", ` · ${notes.filter(Boolean).join(" · ")}`),
  );
}

/** @param {ScopeSymbol} symbol */
function symbolCells({ name, kind, type, size, offset, value, address, bits, place }) {
  let described = abridged(type);
  if (value !== null) described += ` = ${value}`;
  if (address !== null) described += ` at ${address}`;
  if (bits) described += ` : ${bits[1]} from bit ${bits[0]}`;
  const typeCell = span("is-type", described);
  typeCell.title = described;
  return [
    span(`is-${kind}`, abridged(name)),
    span("faint", kind),
    typeCell,
    span("", size ?? ""),
    span("", offset ?? ""),
    span("faint", place ? String(lineOf(place)) : ""),
  ];
}
