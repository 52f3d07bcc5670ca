// The analysis, as `crates/explorer/src/data.rs` writes it, and questions about places.

/** @typedef {[file: number, start: number, end: number]} Place In UTF-16 code units. */
/** @typedef {[start: number, end: number, name: string]} Colour */
/** @typedef {{path: string, text: string, firstLine: number, colours: Colour[]}} SourceFile */
/** @typedef {"abstract" | "concrete" | "typed"} TreeName */
/**
 * @typedef {[depth: number, kind: number, role: number, text: number, type: number,
 *   place: Place | null, declaration: Place | null]} NodeRow Its words are indexes.
 */
/**
 * @typedef {{severity: string, code: string, message: string, label: string | null, help: string | null,
 *   place: Place | null, related: {message: string, place: Place | null}[]}} Problem
 */
/**
 * @typedef {{name: string, kind: string, type: string, size: string | null, offset: string | null,
 *   value: string | null, address: number | null, bits: [first: number, count: number] | null,
 *   place: Place | null}} ScopeSymbol
 */
/**
 * @typedef {{kind: string, owner: string | null, level: number, depth: number,
 *   place: Place | null, symbols: ScopeSymbol[]}} Scope
 */
/** @typedef {{place: Place, expansion: string, macros: number[]}} MacroCall */
/** @typedef {{name: string, directive: string | null, place: Place | null}} MacroDefinition */
/** @typedef {[address: number, mnemonic: string, level: number, argument: string, Place]} Instruction */
/**
 * @typedef {["rect", className: string, x: number, y: number, width: number, height: number]
 *   | ["path", className: string, path: string]
 *   | ["text", className: string, x: number, y: number, text: string, Place | null]} Shape
 */
/** @typedef {{name: string, place: Place | null, size: [number, number] | null, shapes: Shape[]}} Graph */
/**
 * @typedef {object} Data
 * @property {string} language
 * @property {string | null} function
 * @property {SourceFile[]} files The first is the program's own.
 * @property {{file: number, depth: number, isSystem: boolean}[]} headers
 * @property {[Place, file: number][]} includes
 * @property {string} unit What sizes and offsets count.
 * @property {Graph[]} graphs
 * @property {Problem[]} diagnostics
 * @property {{words: string[]} & Record<TreeName, NodeRow[]>} trees
 * @property {[kind: string, Place][]} tokens
 * @property {Scope[]} scopes
 * @property {{calls: MacroCall[], definitions: MacroDefinition[]}} macros
 * @property {{instructions: Instruction[], hindrance: string | null}} pcode
 */

/** @type {Data} */
export let data;

/** @param {Data} next */
export function setData(next) {
  data = next;
}

/** @param {Place | null} outer @param {Place | null} inner */
export function covers(outer, inner) {
  return (
    !!outer && !!inner && outer[0] === inner[0] && outer[1] <= inner[1] && inner[2] <= outer[2]
  );
}

/** @param {Place | null} one @param {Place | null} other */
export function overlaps(one, other) {
  return !!one && !!other && one[0] === other[0] && one[1] < other[2] && other[1] < one[2];
}

/** @param {Place | null} one @param {Place | null} other */
export function isSamePlace(one, other) {
  return covers(one, other) && covers(other, one);
}

/**
 * The index of the first of the smallest items around `place`, or -1.
 * @template T @param {T[]} items @param {(item: T) => Place | null} placeOf @param {Place} place
 */
export function smallestAround(items, placeOf, place) {
  let [found, smallest] = [-1, Infinity];
  items.forEach((item, index) => {
    const around = placeOf(item);
    if (around && covers(around, place) && around[2] - around[1] < smallest) {
      [found, smallest] = [index, around[2] - around[1]];
    }
  });
  return found;
}

/**
 * The index of the last of the sorted items that starts at or before `offset`, or -1.
 * @template T @param {T[]} items @param {(item: T) => number} startOf @param {number} offset
 */
export function lastFrom(items, startOf, offset) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (startOf(items[middle]) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @template {object} K @template V @param {WeakMap<K, V>} made @param {K} key @param {() => V} make */
export function remembered(made, key, make) {
  const value = made.get(key) ?? make();
  made.set(key, value);
  return value;
}
