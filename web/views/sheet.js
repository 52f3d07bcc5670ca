// The text of a file, cut into the rows that the source view shows.

import { data, lastFrom, remembered } from "./data.js";
import { abridged, visible } from "./dom.js";
/** @import { Place, SourceFile } from "./data.js" */

/** A longer line goes on in the next row, so that no row is slow to draw. */
const LONGEST_ROW = 400;

/** @typedef {{start: number, end: number, line: number, lineStart: number}} SheetRow */

export class Sheet {
  /** @type {WeakMap<SourceFile, Sheet>} */
  static #made = new WeakMap();

  /** @param {number} file */
  static of(file) {
    return remembered(Sheet.#made, data.files[file], () => new Sheet(file));
  }

  /** @param {number} file */
  constructor(file) {
    const { text, firstLine, colours } = data.files[file];
    this.file = file;
    this.text = text;
    this.colours = colours;
    /** @type {SheetRow[]} */
    this.rows = [];
    let [lineStart, line] = [0, firstLine];
    for (const ending of text.matchAll(/\r\n|\r|\n|$/g)) {
      let start = lineStart;
      do {
        let end = Math.min(start + LONGEST_ROW, ending.index);
        if (/[\udc00-\udfff]/.test(text.charAt(end))) end += 1;
        this.rows.push({ start, end, line, lineStart });
        start = end;
      } while (start < ending.index);
      [lineStart, line] = [ending.index + ending[0].length, line + 1];
    }
  }

  /** @param {number} offset */
  rowAt(offset) {
    return lastFrom(this.rows, (row) => row.start, offset);
  }

  /** @param {number} offset */
  colourAt(offset) {
    const colour = this.colours[lastFrom(this.colours, (it) => it[0], offset)];
    return colour && offset < colour[1] ? colour[2] : "";
  }

  /** The words, runs of blanks and other characters of a row. @param {number} index */
  pieces(index) {
    const { start, end } = this.rows[index];
    const found = this.text.slice(start, end).matchAll(/[\p{L}\p{M}\p{N}_]+|\s+|./gsu);
    return [...found].map(
      (it) => /** @type {Place} */ ([this.file, start + it.index, start + it.index + it[0].length]),
    );
  }
}

/** The last `parts` of its path. @param {number} file */
export function fileName(file, parts = 1) {
  return visible(data.files[file].path.split(/[/\\]/).slice(-parts).join("/"));
}

/** @param {Place} place */
export function textAt([file, start, end]) {
  return data.files[file].text.slice(start, end);
}

/** @param {Place} place */
export function lineOf([file, start]) {
  const sheet = Sheet.of(file);
  return sheet.rows[sheet.rowAt(start)].line;
}

/** Such as `12:5`, or `stdio.h:12:5`. A column counts characters. @param {Place} place */
export function describePlace([file, start]) {
  const sheet = Sheet.of(file);
  const { line, lineStart } = sheet.rows[sheet.rowAt(start)];
  const column = sheet.text.slice(lineStart, start).replace(/[\udc00-\udfff]/g, "").length + 1;
  return `${file === 0 ? "" : `${fileName(file)}:`}${line}:${column}`;
}

/** @param {Place} place */
export function colourClass([file, start]) {
  const name = Sheet.of(file).colourAt(start);
  return name && `is-${name}`;
}

/** The row in which `place` starts. @param {Place} place @returns {Place} */
export function rowAround([file, offset]) {
  const sheet = Sheet.of(file);
  const { start, end } = sheet.rows[sheet.rowAt(offset)];
  return [file, start, end];
}

/** The text of that row, to quote. @param {Place} place */
export function lineAround(place) {
  return abridged(textAt(rowAround(place)).trim());
}
