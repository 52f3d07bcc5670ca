// A list whose rows stand for places in the source, and which follows what is chosen elsewhere.

import { covers, smallestAround } from "./data.js";
import { byId, element, span } from "./dom.js";
import { LazyList } from "./list.js";
import { rowAround } from "./sheet.js";
/** @import { Place } from "./data.js" */

/** @template Row */
export class PlaceTable {
  /** @type {Row[]} */
  rows = [];
  /** Rows inside this are shaded. @type {Place | null} */
  #shaded = null;
  #top = element("div", "");

  /**
   * @param {object} table
   * @param {string} table.id Of its element.
   * @param {() => string[]} table.heading
   * @param {() => string} table.whenEmpty
   * @param {() => Row[]} table.rows
   * @param {(row: Row) => Place | null} table.placeOf
   * @param {(row: Row) => HTMLElement} table.draw
   * @param {(row: Row | undefined) => void} [table.rowChosen]
   * @param {() => void} [table.reloaded]
   * @param {boolean} [table.staysOnLine] It follows only to a row of the cursor's line.
   * @param {(place: Place) => void} pick
   */
  constructor(table, pick) {
    const { id, placeOf, draw } = table;
    this.table = table;
    this.pick = pick;
    byId(id).append(this.#top);
    this.list = new LazyList(byId(id), (index) => {
      const row = draw(this.rows[index]);
      row.classList.toggle("shaded", covers(this.#shaded, placeOf(this.rows[index])));
      return row;
    });
    this.list.onPick((index) => this.pickRow(index));
  }

  /** Takes its rows from the data. */
  reload() {
    const { rows, heading, whenEmpty, reloaded } = this.table;
    [this.rows, this.#shaded, this.list.current] = [rows(), null, -1];
    const isEmpty = this.rows.length === 0;
    this.#top.className = isEmpty ? "empty" : "heading";
    this.#top.replaceChildren(
      ...(isEmpty ? [whenEmpty()] : heading().map((title) => span("", title))),
    );
    this.list.redraw(this.rows.length);
    reloaded?.();
  }

  /** @param {number} index */
  pickRow(index) {
    const place = this.table.placeOf(this.rows[index]);
    if (place) this.pick(place);
    this.#shaded = null;
    this.#choose(index);
  }

  /**
   * Goes to the row at `cursor`, or else to the first in `place`, or else to the one around it.
   * @param {Place} place @param {Place} cursor
   */
  follow(place, cursor) {
    const line = this.table.staysOnLine ? rowAround(cursor) : null;
    const placeOf = (/** @type {Row} */ row) => {
      const own = this.table.placeOf(row);
      return own && line && !covers(line, [own[0], own[1], own[1]]) ? null : own;
    };
    const around = smallestAround(this.rows, placeOf, cursor);
    const inside = this.rows.findIndex((row) => covers(place, placeOf(row)));
    const isExact = around >= 0 && covers(place, placeOf(this.rows[around]));
    this.#shaded = place;
    this.#choose(isExact || inside < 0 ? around : inside);
  }

  /** @param {number} index */
  #choose(index) {
    this.list.choose(index);
    this.table.rowChosen?.(this.rows[index]);
  }
}
