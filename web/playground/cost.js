// The tab of what the last edit cost: each item of the file, and the queries of the chosen one.

import { abridged, byId, counted, element, span } from "../views/dom.js";
import { LazyList } from "../views/list.js";
import { orNothing } from "./engine.js";
/** @import { Engine } from "./engine.js" */
/** @import { CostedItem } from "./protocol.js" */

const PHASES = ["parsed", "resolved", "inferred", "checked"];

export class CostView {
  /** @type {CostedItem[]} */
  #items = [];
  #list = new LazyList(byId("cost"), (index) => itemRow(this.#items[index]));

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.#list.onPick((index) => this.#choose(index));
  }

  async refresh() {
    const cost = byId("cost-panel").hidden ? null : await orNothing(this.engine.ask("cost", {}));
    if (!cost) return;
    const { items, ran, checked, isFirst } = cost;
    const reused = items.filter((item) => phasesOf(item).length === 0).length;
    const queries = (/** @type {number} */ count) =>
      `${count} ${count === 1 ? "query" : "queries"}`;
    byId("cost-summary").textContent =
      `${isFirst ? "Reading the file" : "The last change"} ran ${queries(ran)}, and checked ${checked} more without running them. ` +
      `It reused ${reused} of ${counted(items.length, "item")}. Type something, and watch.`;
    this.#items = items;
    this.#list.redraw(items.length);
    const edited = items.findIndex((item) => phasesOf(item).includes("parsed"));
    this.#choose(edited >= 0 ? edited : items.findIndex((item) => item.queries.length > 0));
  }

  /** @param {number} index */
  #choose(index) {
    this.#list.choose(index);
    const item = this.#items[index];
    if (!item) return byId("queries").replaceChildren();
    const rows = item.queries.map(({ name, hasRun, purpose, reason }) =>
      element(
        "div",
        "query",
        element("code", "", name),
        span(`tag ${hasRun ? "ran" : "reused"}`, hasRun ? "ran" : "reused"),
        span("", purpose, span("faint", reason)),
      ),
    );
    const none = element(
      "p",
      "faint",
      "The engine knew that the change cannot reach it, so no query was even checked.",
    );
    byId("queries").replaceChildren(
      element("h2", "", `The queries of ${abridged(item.name, 60)}`),
      ...(rows.length > 0 ? rows : [none]),
    );
  }
}

/** Those of which a query has run. @param {CostedItem} item */
function phasesOf({ queries }) {
  return PHASES.filter((phase) => queries.some((query) => query.hasRun && query.phase === phase));
}

/** @param {CostedItem} item */
function itemRow(item) {
  const tags = phasesOf(item).map((phase) => span("tag ran", phase));
  const work = tags.length > 0 ? tags : [span("tag reused", "reused")];
  return element(
    "div",
    "",
    span("", abridged(item.name)),
    span("faint", String(item.span[0][0] + 1)),
    span("", ...work),
  );
}
