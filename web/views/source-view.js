// The coloured text of one file, with its problems and the chosen place marked.

import { data, lastFrom, overlaps } from "./data.js";
import { abridged, byId, element, onKeys, span, visible } from "./dom.js";
import { literally } from "./finder.js";
import { LazyList } from "./list.js";
import { Sheet, colourClass, rowAround, textAt } from "./sheet.js";
/** @import { Place, Problem } from "./data.js" */

export class SourceView {
  sheet = Sheet.of(0);
  /** What is highlighted. @type {Place | null} */
  marked = null;
  /** Where the arrow keys go on from. @type {Place | null} */
  cursor = null;
  /** @type {(Problem & {place: Place})[]} */
  #problems = [];
  /** What a search has found. @type {Place[]} */
  matches = [];

  /**
   * @param {(place: Place) => void} pick @param {(file: number) => void} fileShown
   * @param {(file: number) => void} followInclude
   */
  constructor(pick, fileShown, followInclude) {
    const viewport = byId("source");
    this.pick = pick;
    this.fileShown = fileShown;
    this.list = new LazyList(viewport, (index) => this.#row(index));
    viewport.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || getSelection()?.type === "Range") return;
      const { start, end, header } = target.dataset;
      if (header) followInclude(Number(header));
      else if (start) pick([this.sheet.file, Number(start), Number(end)]);
    });
    const enter = () => {
      const header = this.cursor && includedAt(rowAround(this.cursor));
      if (typeof header === "number") followInclude(header);
    };
    onKeys(viewport, {
      ArrowRight: () => this.#step(1),
      ArrowLeft: () => this.#step(-1),
      Enter: enter,
    });
    this.list.onMove((row) => this.#goToRow(row));
  }

  /** @param {number} file */
  open(file) {
    const { list, sheet: previous } = this;
    this.#problems = data.diagnostics.flatMap((it) =>
      it.place ? [{ ...it, place: widened(it.place) }] : [],
    );
    this.sheet = Sheet.of(file);
    list.redraw(this.sheet.rows.length);
    if (file !== previous.file) {
      list.current = -1;
      list.viewport.scrollTo(0, 0);
    }
    this.fileShown(file);
  }

  /** Returns a function that shows again what is shown now. */
  remember() {
    const { marked, cursor, list, sheet } = this;
    const [{ current }, { scrollLeft, scrollTop }] = [list, list.viewport];
    return () => {
      Object.assign(this, { marked, cursor });
      this.open(sheet.file);
      list.current = current;
      list.viewport.scrollTo(scrollLeft, scrollTop);
      list.viewport.focus({ preventScroll: true });
    };
  }

  /** Each place in the shown file that has `query`, in any case. @param {string} query @returns {Place[]} */
  find(query) {
    const found = this.sheet.text.matchAll(new RegExp(literally(query), "giu"));
    return [...found].map((it) => [this.sheet.file, it.index, it.index + it[0].length]);
  }

  /** Highlights `place`, and brings `cursor` into sight. @param {Place} place @param {Place} cursor */
  mark(place, cursor) {
    this.marked = widened(place);
    this.cursor = cursor;
    this.open(cursor[0]);
    this.list.choose(this.sheet.rowAt(cursor[1]));
    const { viewport } = this.list;
    const piece = viewport.querySelector(".cursor");
    if (!(piece instanceof HTMLElement)) return;
    const [left, margin] = [piece.offsetLeft - viewport.scrollLeft, 64];
    if (left < margin || left > viewport.clientWidth - margin / 2) {
      const fitsUnscrolled = piece.offsetLeft < viewport.clientWidth - margin;
      viewport.scrollLeft = fitsUnscrolled ? 0 : piece.offsetLeft - viewport.clientWidth / 2;
    }
  }

  /** To the next word. @param {1 | -1} way */
  #step(way) {
    const from = this.cursor?.[0] === this.sheet.file ? this.cursor[1] : -1;
    for (const words of this.#wordsFrom(Math.max(0, this.sheet.rowAt(from)), way)) {
      const found = words.filter((it) => way * (it[1] - from) > 0).at(way < 0 ? -1 : 0);
      if (found) return this.pick(found);
    }
  }

  /** To its first word. A blank row is passed, or else the move stops short. @param {number} row */
  #goToRow(row) {
    const way = row < this.list.current ? -1 : 1;
    for (const direction of [way, -way]) {
      for (const [first] of this.#wordsFrom(row, direction)) if (first) return this.pick(first);
    }
  }

  /** The words of each row, from `row` to one end of the file. @param {number} row @param {number} way */
  *#wordsFrom(row, way) {
    for (; row >= 0 && row < this.sheet.rows.length; row += way) {
      yield this.sheet.pieces(row).filter((it) => textAt(it).trim());
    }
  }

  /** @param {number} index */
  #row(index) {
    const { start, end, line, lineStart } = this.sheet.rows[index];
    const problems = this.#problems.filter((it) =>
      overlaps(it.place, [this.sheet.file, start, end + 1]),
    );
    const worst = problems.find((it) => it.severity === "error") ?? problems[0];
    const number = span(
      `gutter ${worst?.severity ?? ""}`,
      start === lineStart ? String(line) : "↪",
    );
    const pieces = this.sheet.pieces(index).map((place) => this.#piece(place, problems));
    const row = element("div", "", number, ...pieces);
    if (worst && worst.place[1] >= start) {
      row.append(span(`remark ${worst.severity}`, abridged(worst.message)));
    }
    return row;
  }

  /** @param {Place} place @param {Problem[]} problems */
  #piece(place, problems) {
    const piece = span(colourClass(place), visible(textAt(place)));
    Object.assign(piece.dataset, { start: place[1], end: place[2] });
    const cursor = this.cursor ?? [-1, 0];
    if (overlaps(this.marked, place)) piece.classList.add("marked");
    if (overlaps([cursor[0], cursor[1], cursor[1] + 1], place)) piece.classList.add("cursor");
    const header = includedAt(place);
    if (header !== undefined) piece.dataset.header = String(header);
    const match = this.matches[lastFrom(this.matches, (it) => it[1], place[2] - 1)];
    if (match && overlaps(match, place)) piece.classList.add("found");
    const own = problems.filter((it) => overlaps(it.place, place));
    for (const { severity } of own) piece.classList.add(`has-${severity}`);
    if (own.length > 0) piece.title = own.map((it) => it.message).join("\n");
    return piece;
  }
}

/** The file that the name of a header in `place` leads to. @param {Place} place */
function includedAt(place) {
  return data.includes.find(([name]) => overlaps(name, place))?.[1];
}

/** An empty place, where something is missing, is shown at a character beside it. @param {Place} place @returns {Place} */
function widened([file, start, end]) {
  if (start < end) return [file, start, end];
  const followsText = /\S/.test(data.files[file].text.charAt(start - 1));
  return followsText ? [file, start - 1, end] : [file, start, end + 1];
}
