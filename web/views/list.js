// A scrolling list that has elements only for the rows in sight.

import { element, onKeys } from "./dom.js";

/** In pixels, as `--row` in the style. */
const ROW_HEIGHT = 22;
const SPARE_ROWS = 10;

export class LazyList {
  count = 0;
  /** The chosen row, or -1. */
  current = -1;
  /** The index of the first row that has an element. */
  #first = 0;

  /** @param {HTMLElement} viewport @param {(index: number) => HTMLElement} makeRow */
  constructor(viewport, makeRow) {
    this.viewport = viewport;
    this.makeRow = makeRow;
    this.body = element("div", "rows");
    viewport.append(this.body);
    viewport.addEventListener("scroll", () => this.#fill());
    // Not the content box: that changes while scrolling, as wide rows bring a scroll bar.
    new ResizeObserver(() => {
      if (this.current >= 0) this.scrollTo(this.current);
      this.#fill();
    }).observe(viewport, { box: "border-box" });
  }

  /** Makes every row afresh. */
  redraw(count = this.count) {
    this.count = count;
    this.body.style.height = `${count * ROW_HEIGHT}px`;
    // The padding would keep a list that has shrunk at its old height.
    this.body.style.paddingTop = "0";
    // Without its rows the list would be narrow for a moment, and scroll back to the left.
    const left = this.viewport.scrollLeft;
    this.body.replaceChildren();
    this.#fill();
    this.viewport.scrollLeft = left;
  }

  /** Marks a row as chosen, and brings it into sight. @param {number} index */
  choose(index) {
    this.current = index;
    if (index >= 0) this.scrollTo(index);
    this.redraw();
    // The new rows may have brought a scroll bar that covers it.
    if (index >= 0) this.scrollTo(index);
  }

  /** @param {number} index */
  scrollTo(index) {
    const { scrollTop, clientHeight } = this.viewport;
    const top = index * ROW_HEIGHT;
    const room = clientHeight - this.body.offsetTop - ROW_HEIGHT;
    const nearest = Math.min(top, Math.max(scrollTop, top - room));
    const isFar = Math.abs(nearest - scrollTop) > 2 * ROW_HEIGHT;
    this.viewport.scrollTop = isFar
      ? top - ROW_HEIGHT * Math.floor(room / 3 / ROW_HEIGHT)
      : nearest;
  }

  /** Lets the pointer and the keys pick a row. @param {(index: number, target?: Element) => void} pick */
  onPick(pick) {
    this.body.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element)) return;
      const row = target.closest(".row");
      if (row instanceof HTMLElement) pick(Number(row.dataset.index), target);
    });
    this.onMove(pick);
  }

  /** Lets the keys pick a row. @param {(index: number) => void} pick */
  onMove(pick) {
    /** @param {number} rows */
    const move = (rows) => {
      if (this.count > 0) pick(Math.max(0, Math.min(this.current + rows, this.count - 1)));
    };
    const page = () => Math.floor(this.viewport.clientHeight / ROW_HEIGHT) - 1;
    onKeys(this.viewport, {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(page()),
      PageUp: () => move(-page()),
      Home: () => move(-Infinity),
      End: () => move(Infinity),
    });
  }

  /** Rows that stay in sight are kept, and with them any text that is selected. */
  #fill() {
    const { body, viewport } = this;
    const top = Math.floor(viewport.scrollTop / ROW_HEIGHT);
    const first = Math.max(0, top - SPARE_ROWS);
    const end = Math.min(
      this.count,
      top + Math.ceil(viewport.clientHeight / ROW_HEIGHT) + SPARE_ROWS,
    );
    const next = () => this.#first + body.childElementCount;
    for (; this.#first < first && body.firstChild; this.#first++) body.firstChild.remove();
    while (next() > end && body.lastChild) body.lastChild.remove();
    if (!body.firstChild) this.#first = first;
    while (this.#first > first) body.prepend(this.#row(--this.#first));
    while (next() < end) body.append(this.#row(next()));
    body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    const chosen = body.querySelector("[aria-selected=true]");
    if (chosen) viewport.setAttribute("aria-activedescendant", chosen.id);
    else viewport.removeAttribute("aria-activedescendant");
  }

  /** @param {number} index */
  #row(index) {
    const row = this.makeRow(index);
    row.classList.add("row");
    row.dataset.index = String(index);
    if (this.viewport.role === "listbox") row.role = "option";
    if (row.role) {
      row.id = `${this.viewport.id}-${index}`;
      row.ariaSelected = String(index === this.current);
    }
    return row;
  }
}
