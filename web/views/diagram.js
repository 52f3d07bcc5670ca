// The chosen subtree as boxes and edges. It shows as much as fits, level by level.

import { BOX_HEIGHT, LEVEL_HEIGHT, layOut } from "./diagram-layout.js";
import { byId, shape } from "./dom.js";
import { Tree, isBlank, isLeaf } from "./tree.js";
/** @import { Box } from "./diagram-layout.js" */
/** @import { TreeNode } from "./tree.js" */

const MOST_BOXES = 150;
const [FEWEST_SIBLINGS, MOST_SIBLINGS] = [3, 12];
/** The least and the greatest. */
const SCALES = { usual: [1, 1.25], enlarged: [1.4, 1.9] };
const DIAGRAM_MARGIN = 16;
/** Of one character in each line of a box, in the fonts of the style. */
const [KIND_WIDTH, LABEL_WIDTH] = [6.7, 7.9];

export class Diagram {
  #frame = byId("diagram");
  tree = Tree.named("abstract");
  /** @type {TreeNode | null} */
  chosen = null;

  /** @param {(node: TreeNode) => void} pick */
  constructor(pick) {
    this.pick = pick;
    new ResizeObserver(() => this.#draw()).observe(this.#frame, { box: "border-box" });
    byId("parent").addEventListener("click", () => pick(this.#top().parent ?? this.#top()));
    byId("enlarge").addEventListener("click", () => {
      byId("enlarge").ariaPressed = String(document.body.classList.toggle("enlarged"));
      this.#draw();
    });
  }

  /** @param {Tree} tree @param {TreeNode | null} node */
  show(tree, node) {
    this.tree = tree;
    this.chosen = node;
    this.#draw();
  }

  /** A leaf alone would tell nothing, so it is drawn under its parent. */
  #top() {
    const node = this.chosen ?? this.tree.nodes[0];
    return (isLeaf(node) && node.parent) || node;
  }

  #draw() {
    const room = (/** @type {number} */ size) => size - 2 * DIAGRAM_MARGIN;
    const [across, down] = [room(this.#frame.offsetWidth), room(this.#frame.offsetHeight)];
    if (across <= 0) return;
    const [least, greatest] = document.body.matches(".enlarged") ? SCALES.enlarged : SCALES.usual;
    /** @param {Box[]} boxes */
    const measure = (boxes) => {
      const { width, height } = layOut(boxes);
      return { width, height, fit: Math.min(across / width, down / height) };
    };
    const boxes = this.#grow((it) => measure(it).fit >= least);
    const { width, height, fit } = measure(boxes);
    const scale = Math.max(least, Math.min(fit, greatest));
    const picture = shape("svg", {
      viewBox: `0 0 ${width} ${height}`,
      width: Math.ceil(width * scale),
      height: Math.ceil(height * scale),
      role: "img",
      "aria-label": `Diagram of ${boxes[0].kind}`,
    });
    picture.append(...boxes.flatMap(edgesBelow), ...boxes.map((box) => this.#figure(box)));
    this.#frame.replaceChildren(picture);
    const chosen = boxes.find((box) => box.node === this.chosen) ?? boxes[0];
    this.#frame.scrollLeft = chosen.x * scale - across / 2;
    byId("parent").toggleAttribute("disabled", !this.#top().parent);
  }

  /** @param {(boxes: Box[]) => boolean} fits */
  #grow(fits) {
    const boxes = [this.#box(this.#top(), 0)];
    const [top] = boxes;
    for (let most = MOST_SIBLINGS; most >= FEWEST_SIBLINGS; most--) {
      top.children = this.#boxesBelow(top, most);
      if (fits([top, ...top.children])) break;
    }
    boxes.push(...top.children);
    for (const box of boxes) {
      if (box === top || box.isEllipsis || isLeaf(box.node) || boxes.length >= MOST_BOXES) continue;
      box.children = this.#boxesBelow(box, MOST_SIBLINGS);
      if (fits([...boxes, ...box.children])) boxes.push(...box.children);
      else box.children = [];
    }
    return boxes;
  }

  /** Of many children, those around the chosen one. @param {Box} parent @param {number} most */
  #boxesBelow({ node, level }, most) {
    const all = this.tree.children(node).filter((it) => it === this.chosen || !isBlank(it));
    const centred = all.findIndex((it) => it === this.chosen) - (most >> 1);
    const start = Math.max(0, Math.min(centred, all.length - most));
    const end = start + most;
    /** @param {TreeNode} nearest @param {number} count @returns {Box} */
    const ellipsis = (nearest, count) => ({
      ...this.#box(nearest, level + 1),
      kind: `${count} more`,
      label: "",
      isEllipsis: true,
      width: 72,
    });
    return [
      ...(start > 0 ? [ellipsis(all[start - 1], start)] : []),
      ...all.slice(start, end).map((child) => this.#box(child, level + 1)),
      ...(end < all.length ? [ellipsis(all[end], all.length - end)] : []),
    ];
  }

  /** @param {TreeNode} node @param {number} level @returns {Box} */
  #box(node, level) {
    const [kind, label] = [node.kind, this.tree.label(this.tree.nameOf(node) ?? node, 18)];
    // East Asian characters and emoji take two columns.
    const columns = label.replace(/[\u2e80-\u{10ffff}]/gu, "..").length;
    const width = 14 + Math.max(kind.length * KIND_WIDTH, columns * LABEL_WIDTH);
    return { node, kind, label, isEllipsis: false, width, level, x: 0, children: [] };
  }

  /** @param {Box} box */
  #figure({ node, kind, label, isEllipsis, width, level, x, children }) {
    const group = shape("g", {
      class: "box",
      transform: `translate(${x} ${level * LEVEL_HEIGHT})`,
    });
    group.classList.toggle("chosen", node === this.chosen);
    group.classList.toggle("leaf", isLeaf(node) && !isEllipsis);
    group.classList.toggle("ellipsis", isEllipsis);
    group.append(
      shape("title", {}, [node.role, node.kind, node.type].filter(Boolean).join(" · ")),
      shape("rect", { x: -width / 2, width, height: BOX_HEIGHT, rx: 6 }),
      shape("text", { class: "box-kind", y: label ? 14 : 22 }, kind),
      shape("text", { class: "box-label", y: 29 }, label),
    );
    if (!isEllipsis && !isLeaf(node) && children.length === 0) {
      group.append(
        shape("text", { class: "box-rest", y: BOX_HEIGHT + 11 }, `+${node.end - node.index - 1}`),
      );
    }
    group.addEventListener("click", () => this.pick(node));
    return group;
  }
}

/** @param {Box} box */
function edgesBelow({ x, level, children }) {
  const [top, bottom] = [level * LEVEL_HEIGHT + BOX_HEIGHT, (level + 1) * LEVEL_HEIGHT];
  return children.map((child) => shape("line", { x1: x, y1: top, x2: child.x, y2: bottom }));
}
