// The tab of the control-flow graph of one function.

import { covers, data, smallestAround } from "./data.js";
import { abridged, byId, element, onKeys, shape, visible } from "./dom.js";
/** @import { Place, Shape } from "./data.js" */

export class GraphView {
  #frame = byId("graph");
  #menu = /** @type {HTMLSelectElement} */ (byId("graph-function"));
  /** The steps in sight. @type {{place: Place, text: SVGElement}[]} */
  #steps = [];
  #current = -1;

  /** @param {(place: Place) => void} pick */
  constructor(pick) {
    this.pick = pick;
    this.#menu.addEventListener("change", () => this.#draw());
    const move = (/** @type {number} */ way) => () => this.#pickStep(this.#current + way);
    onKeys(this.#frame, { ArrowDown: move(1), ArrowUp: move(-1) });
  }

  reload() {
    const shown = this.#menu.selectedOptions[0]?.text;
    const options = data.graphs.map(({ name }) => new Option(abridged(name, 60)));
    this.#menu.replaceChildren(...options);
    this.#menu.selectedIndex = Math.max(
      0,
      options.findIndex((option) => option.text === shown),
    );
    byId("graph-bar").hidden = options.length === 0;
    this.#draw();
  }

  /** @param {Place} place @param {Place} cursor */
  follow(place, cursor) {
    const around = smallestAround(data.graphs, (graph) => graph.place, cursor);
    if (around >= 0 && around !== this.#menu.selectedIndex) {
      this.#menu.selectedIndex = around;
      this.#draw();
    }
    const step = smallestAround(this.#steps, (it) => it.place, cursor);
    this.#choose(step >= 0 ? step : this.#steps.findIndex((it) => covers(place, it.place)));
  }

  /** @param {number} index */
  #pickStep(index) {
    if (!this.#steps[index]) return;
    this.pick(this.#steps[index].place);
    this.#choose(index);
  }

  /** @param {number} index */
  #choose(index) {
    this.#current = index;
    this.#steps.forEach(({ text }, position) =>
      text.classList.toggle("chosen", position === index),
    );
    const [step, frame] = [this.#steps[index]?.text, this.#frame].map((it) =>
      it?.getBoundingClientRect(),
    );
    if (step && (step.top < frame.top || step.bottom > frame.bottom))
      this.#frame.scrollTop += step.top - frame.top - frame.height / 2;
  }

  #draw() {
    const graph = data.graphs[this.#menu.selectedIndex];
    [this.#steps, this.#current] = [[], -1];
    if (!graph?.size) {
      return this.#frame.replaceChildren(
        element(
          "p",
          "empty",
          graph ? "This function has too many blocks to draw." : "There is no function.",
        ),
      );
    }
    const [width, height] = graph.size;
    const picture = shape("svg", {
      width,
      height: height + 12,
      role: "img",
      "aria-label": `Control flow of ${abridged(graph.name)}`,
    });
    for (const part of graph.shapes) picture.append(this.#figure(part));
    this.#frame.replaceChildren(picture);
  }

  /** @param {Shape} part */
  #figure(part) {
    if (part[0] === "path") return shape("path", { class: part[1], d: part[2] });
    const common = { class: part[1], x: part[2], y: part[3] };
    if (part[0] === "rect")
      return shape("rect", { ...common, width: part[4], height: part[5], rx: 5 });
    const text = shape("text", common, visible(part[4]));
    if (part[5]) {
      const index = this.#steps.push({ place: part[5], text }) - 1;
      text.addEventListener("click", () => this.#pickStep(index));
    }
    return text;
  }
}
