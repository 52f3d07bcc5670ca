// A tree as a list in which each node precedes its descendants. Nothing here recurses, since a
// chain of operators is a tree as deep as it is long.

import { data, isSamePlace, remembered, smallestAround } from "./data.js";
import { abridged } from "./dom.js";
import { matching } from "./finder.js";
/** @import { NodeRow, Place, TreeName } from "./data.js" */

/**
 * @typedef {object} TreeNode
 * @property {number} index
 * @property {number} end The index after its last descendant.
 * @property {TreeNode | null} parent
 * @property {number} depth
 * @property {string} kind
 * @property {string} role
 * @property {string} text
 * @property {string} type
 * @property {Place | null} place
 * @property {Place | null} declaration
 * @property {boolean} isOpen
 */

/** A tree with more nodes starts with its items closed. */
const MOST_NODES_OPEN = 1500;

export class Tree {
  /** @type {WeakMap<NodeRow[], Tree>} */
  static #made = new WeakMap();

  /** @param {TreeName} name */
  static named(name) {
    return remembered(Tree.#made, data.trees[name], () => new Tree(name));
  }

  /** @param {TreeName} name */
  constructor(name) {
    const { words, [name]: rows } = data.trees;
    this.name = name;
    /** @type {TreeNode[]} */
    const path = [];
    this.nodes = rows.map(([depth, kind, role, text, type, place, declaration], index) => {
      for (const finished of path.splice(depth)) finished.end = index;
      /** @type {TreeNode} */
      const node = {
        index,
        end: rows.length,
        parent: path.at(-1) ?? null,
        depth,
        kind: words[kind],
        role: words[role],
        text: words[text],
        type: words[type],
        place,
        declaration,
        isOpen: depth === 0 || rows.length <= MOST_NODES_OPEN,
      };
      path.push(node);
      return node;
    });
  }

  /** @param {TreeNode} node */
  children(node) {
    const found = [];
    for (let at = node.index + 1; at < node.end; at = this.nodes[at].end)
      found.push(this.nodes[at]);
    return found;
  }

  /** Those that no closed node hides. */
  unfolded() {
    const found = [];
    for (let at = 0; at < this.nodes.length;) {
      const node = this.nodes[at];
      found.push(node);
      at = node.isOpen ? at + 1 : node.end;
    }
    return found;
  }

  /**
   * The smallest node around `place`. Many nodes of an expansion stand at the macro's call, and
   * the outermost is meant; but a node that only wraps another gives way to it.
   * @param {Place} place @returns {TreeNode | null}
   */
  nodeAt(place) {
    let node = this.nodes[smallestAround(this.nodes, (it) => it.place, place)];
    if (!node) return null;
    const isExpansion = data.macros.calls.some((call) => isSamePlace(call.place, node.place));
    while (!isExpansion && !isLeaf(node)) {
      const child = this.nodes[node.index + 1];
      if (child.end !== node.end || !isSamePlace(child.place, node.place)) break;
      node = child;
    }
    return node;
  }

  /** Those that have each word of `query` in their role, kind, text or type. @param {string} query */
  search(query) {
    return matching(this.nodes, query, ({ role, kind, text, type }) => [
      role,
      kind,
      ...kind.split("_"),
      text,
      type,
    ]);
  }

  /**
   * The node that has the type and the declaration of `node`. A concrete one has neither, so its
   * twin in the abstract tree answers for it.
   * @param {TreeNode} node
   */
  meaningOf(node) {
    if (this.name !== "concrete" || !node.place) return node;
    const twin = Tree.named("abstract").nodeAt(node.place);
    return twin && isSamePlace(twin.place, node.place) ? twin : node;
  }

  /** The node that names a function or a procedure in the abstract tree. @param {TreeNode} node */
  nameOf(node) {
    if (node.kind !== "FUNCTION_DEFINITION" && node.kind !== "PROCEDURE") return undefined;
    /** @type {TreeNode | undefined} */
    let part = node;
    while (part && part.kind !== "NAME") {
      part = this.children(part).find((it) => ["name", "declarator", "inner"].includes(it.role));
    }
    return part;
  }

  /** The name, operator or value. Blanks are quoted, to be seen. @param {TreeNode} node */
  label(node, longest = 120) {
    return isBlank(node)
      ? JSON.stringify(node.text.slice(0, longest))
      : abridged(node.text, longest);
  }
}

/** @param {TreeNode} node */
export function isLeaf(node) {
  return node.end === node.index + 1;
}

/** @param {TreeNode} node */
export function isBlank(node) {
  return node.text !== "" && node.text.trim() === "";
}
