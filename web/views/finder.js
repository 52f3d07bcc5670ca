// A search box, and what its words match.

import { byId } from "./dom.js";

/**
 * The items that have each word of `query`. A word that is a whole name or part somewhere must be
 * so everywhere, or `i` would find every `int`. A `:` may end it, as in the tree's rows.
 * @template T @param {T[]} items @param {string} query @param {(item: T) => string[]} partsOf
 */
export function matching(items, query, partsOf) {
  const words = query
    .toLowerCase()
    .split(/(?<=\w):|\s/)
    .filter(Boolean);
  if (words.length === 0) return [];
  const all = items.map((item) => partsOf(item).join(" ").toLowerCase());
  const tests = words.map((word) => {
    const whole = new RegExp(`(?<![\\w$])${literally(word)}(?![\\w$])`);
    const isName = /^\w/.test(word) && (word.length <= 2 || all.some((text) => whole.test(text)));
    return (/** @type {string} */ text) => (isName ? whole.test(text) : text.includes(word));
  });
  return items.filter((_, index) => tests.every((test) => test(all[index])));
}

/** As a regular expression. @param {string} text */
export function literally(text) {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/** @template Match */
export class Finder {
  /** @type {Match[]} */
  matches = [];
  #current = -1;

  /**
   * @param {object} finder
   * @param {string} finder.box The id of the input. That of its count ends in `-count`.
   * @param {string} finder.list The id of what is searched.
   * @param {(query: string) => Match[]} finder.find
   * @param {() => void} finder.redraw
   * @param {(match: Match) => void} finder.go
   */
  constructor(finder) {
    this.finder = finder;
    this.box = /** @type {HTMLInputElement} */ (byId(finder.box));
    this.box.addEventListener("input", () => {
      this.update();
      this.#move(1);
      byId(finder.list).closest(".pane")?.scrollIntoView({ block: "nearest" });
    });
    this.box.addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Enter") this.#move(shiftKey ? -1 : 1);
      if (key === "Escape") {
        this.box.value = "";
        this.update();
      }
      if (key === "Escape" || key === "ArrowDown") byId(finder.list).focus();
    });
  }

  /** Searches again, since the query or what is searched has changed. */
  update() {
    const query = this.box.value.trim();
    [this.matches, this.#current] = [query ? this.finder.find(query) : [], -1];
    byId(`${this.box.id}-count`).textContent = query && `${this.matches.length} found`;
    this.finder.redraw();
  }

  /** @param {1 | -1} way */
  #move(way) {
    const count = this.matches.length;
    if (count === 0) return;
    this.#current = (Math.max(this.#current, way < 0 ? 0 : -1) + way + count) % count;
    byId(`${this.box.id}-count`).textContent = `${this.#current + 1} of ${count}`;
    this.finder.go(this.matches[this.#current]);
  }
}
