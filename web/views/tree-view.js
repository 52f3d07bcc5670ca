// The tree as an outline that folds, with its search box.

import { lastFrom } from "./data.js";
import { abridged, byId, element, onKeys, span } from "./dom.js";
import { Finder } from "./finder.js";
import { LazyList } from "./list.js";
import { textAt } from "./sheet.js";
import { Tree, isLeaf } from "./tree.js";
/** @import { TreeNode } from "./tree.js" */

/** Deeper rows state their depth, and are indented no further. */
const DEEPEST_INDENT = 60;
/** In pixels, as `--indent` in the style. */
export const INDENT = 16;

export class TreeView {
  tree = Tree.named("abstract");
  /** @type {TreeNode | null} */
  chosen = null;
  /** @type {TreeNode[]} */
  #rows = [];
  /** @type {Set<TreeNode>} */
  #matches = new Set();
  /** @type {Finder<TreeNode>} */
  #finder = new Finder({
    box: "search",
    list: "tree",
    find: (query) => this.tree.search(query),
    redraw: () => {
      this.#matches = new Set(this.#finder.matches);
      this.#refresh();
    },
    go: (node) => this.pick(node),
  });

  /** @param {(node: TreeNode) => void} pick */
  constructor(pick) {
    this.pick = pick;
    this.list = new LazyList(byId("tree"), (index) => this.#row(this.#rows[index]));
    this.list.onPick((index, target) => {
      const node = this.#rows[index];
      if (target?.matches(".twisty")) this.#fold(node, !node.isOpen);
      else pick(node);
    });
    onKeys(this.list.viewport, {
      ArrowRight: () => this.#goIn(),
      ArrowLeft: () => this.#goOut(),
      Enter: () => this.chosen && this.#fold(this.chosen, !this.chosen.isOpen),
      "*": () => this.#foldAll(true),
    });
    byId("expand").addEventListener("click", () => this.#foldAll(true));
    byId("collapse").addEventListener("click", () => this.#foldAll(false));
  }

  /** @param {Tree} tree */
  show(tree) {
    this.tree = tree;
    this.chosen = null;
    this.#finder.update();
  }

  /** Opens the nodes above `node`, and scrolls to it. @param {TreeNode | null} node */
  reveal(node) {
    this.chosen = node;
    for (let above = node?.parent; above; above = above.parent) above.isOpen = true;
    this.#refresh();
    this.list.choose(this.list.current);
    const { viewport } = this.list;
    const indent = INDENT * Math.min(node?.depth ?? 0, DEEPEST_INDENT);
    viewport.scrollLeft = Math.max(0, indent - viewport.clientWidth / 2);
  }

  #refresh() {
    this.#rows = this.tree.unfolded();
    this.list.current = this.chosen ? this.#rows.indexOf(this.chosen) : -1;
    this.list.redraw(this.#rows.length);
  }

  /** If that hides the chosen node, the one that hides it is chosen. @param {TreeNode} node @param {boolean} isOpen */
  #fold(node, isOpen) {
    node.isOpen = isOpen;
    this.#refresh();
    const nearest = lastFrom(this.#rows, (it) => it.index, this.chosen?.index ?? -1);
    if (nearest !== this.list.current) this.pick(this.#rows[nearest]);
  }

  /** Everything below the chosen node, or below the root if that is a leaf. @param {boolean} isOpen */
  #foldAll(isOpen) {
    const top = this.chosen && !isLeaf(this.chosen) ? this.chosen : this.tree.nodes[0];
    for (const node of this.tree.nodes.slice(top.index, top.end)) node.isOpen = isOpen;
    this.#fold(top, true);
  }

  #goIn() {
    const node = this.chosen;
    if (!node || isLeaf(node)) return;
    if (node.isOpen) this.pick(this.tree.nodes[node.index + 1]);
    else this.#fold(node, true);
  }

  #goOut() {
    const node = this.chosen;
    if (node?.isOpen && !isLeaf(node)) this.#fold(node, false);
    else if (node?.parent) this.pick(node.parent);
  }

  /** @param {TreeNode} node */
  #row(node) {
    const guides = span("guides");
    guides.style.width = `${INDENT * Math.min(node.depth, DEEPEST_INDENT)}px`;
    const row = element("div", this.#matches.has(node) ? "match" : "", guides, span("twisty"));
    row.role = "treeitem";
    row.ariaLevel = String(node.depth + 1);
    if (!isLeaf(node)) row.ariaExpanded = String(node.isOpen);
    if (node.depth > DEEPEST_INDENT) row.append(span("faint", `[${node.depth}]`));
    if (node.role) row.append(span("faint", `${node.role}:`));
    row.append(span("kind", node.kind));
    if (node.text) row.append(element("b", "", this.tree.label(node)));
    if (node.type) row.append(span("is-type", abridged(node.type)));
    if (!node.isOpen && !isLeaf(node) && node.place) {
      row.append(span("faint preview", abridged(textAt(node.place), 60)));
    }
    return row;
  }
}
