// Holds what is chosen, and keeps every view in step with it.

import { setUpTabs } from "./controls.js";
import { showDetails } from "./details.js";
import { Diagram } from "./diagram.js";
import { byId } from "./dom.js";
import { GraphView } from "./graph.js";
import { macroTable } from "./macros.js";
import { pcodeTable } from "./pcode.js";
import { scopeTable } from "./scopes.js";
import { tokenTable } from "./tokens.js";
import { TreeView } from "./tree-view.js";
import { Tree } from "./tree.js";
/** @import { Place, TreeName } from "./data.js" */
/** @import { TreeNode } from "./tree.js" */

const TREE_NAMES = /** @type {const} */ (["abstract", "concrete", "typed"]);

/**
 * @typedef {object} Source What shows the text beside the views.
 * @property {(place: Place, cursor: Place) => void} mark
 * @property {(file: number) => void} open
 * @property {() => () => void} remember Returns a function that goes back to what is shown now.
 */
/** @typedef {{reload: () => void, follow: (place: Place, cursor: Place) => void}} Follower */

export class Views {
  tab = "tree";
  /** `place` is highlighted, and `cursor` is the part of it that was pointed at. @type {{place: Place, cursor: Place} | null} */
  #chosen = null;
  #tree = Tree.named("abstract");
  /** @type {TreeNode | null} */
  #node = this.#tree.nodes[0];
  /** The ways back from the links that were followed. @type {(() => void)[]} */
  #trail = [];

  pickNode = (/** @type {TreeNode} */ node) => this.#choose(node, node.place, node.place);
  pickPlace = (/** @type {Place} */ place) => this.#choose(this.#tree.nodeAt(place), place, place);
  pickSource = (/** @type {Place} */ piece) => {
    const node = this.#tree.nodeAt(piece);
    // A comment or a directive is in no node but the root, and marking the file would not help.
    this.#choose(node, node?.parent ? node.place : piece, piece);
  };
  /** Follows a link to a declaration. */
  jump = (/** @type {Place} */ place) => {
    this.#leaveTrail();
    // A macro's call stays in sight beside its definition.
    if (this.tab === "macros") this.source.mark(place, place);
    else this.pickPlace(place);
  };

  #outline = new TreeView(this.pickNode);
  #diagram = new Diagram(this.pickNode);
  /** @type {Record<string, Follower | undefined>} */
  #followers = {
    tokens: tokenTable(this.pickPlace),
    scopes: scopeTable(this.pickPlace),
    macros: macroTable(this.pickPlace, this.jump),
    pcode: pcodeTable(this.pickPlace),
    graph: new GraphView(this.pickPlace),
  };
  /** Each loads the data when its tab is first shown. @type {Set<Follower>} */
  #loaded = new Set();

  /** @param {Source} source @param {(tab: string) => void} tabShown */
  constructor(source, tabShown = () => {}) {
    this.source = source;
    for (const name of TREE_NAMES) byId(name).addEventListener("click", () => this.#showTree(name));
    byId("back").addEventListener("click", () => this.#goBack());
    this.#showTree("abstract");
    this.goToTab = setUpTabs((tab) => {
      this.tab = tab;
      this.#updateTab();
      tabShown(tab);
    });
  }

  /** Whether the tab in sight is one of these views. */
  get isShown() {
    return this.tab === "tree" || this.tab in this.#followers;
  }

  /** Shows data that has been replaced. */
  reload() {
    this.#chosen = null;
    this.#loaded.clear();
    this.#showTree(this.#tree.name);
  }

  /** As `pickSource`, for a cursor that the source already shows. @param {Place} piece */
  followCursor(piece) {
    const node = this.#tree.nodeAt(piece);
    [this.#node, this.#chosen] = [
      node,
      { place: (node?.parent && node.place) || piece, cursor: piece },
    ];
    this.#updateTab();
  }

  /** @param {number} file */
  openFile(file) {
    this.#leaveTrail();
    this.source.open(file);
  }

  forgetTrail() {
    this.#trail = [];
    byId("back").hidden = true;
  }

  #leaveTrail() {
    const [tree, node, chosen, restoreSource] = [
      this.#tree,
      this.#node,
      this.#chosen,
      this.source.remember(),
    ];
    this.#trail.push(() => {
      this.#chosen = chosen;
      this.#node = tree === this.#tree ? node : chosen && this.#tree.nodeAt(chosen.place);
      this.#updateTab();
      restoreSource();
    });
    byId("back").hidden = false;
  }

  #goBack() {
    this.#trail.pop()?.();
    byId("back").hidden = this.#trail.length === 0;
  }

  /** @param {TreeName} name */
  #showTree(name) {
    for (const other of TREE_NAMES) byId(other).ariaPressed = String(other === name);
    this.#tree = Tree.named(name);
    this.#outline.show(this.#tree);
    this.#node = this.#chosen ? this.#tree.nodeAt(this.#chosen.place) : this.#tree.nodes[0];
    this.#updateTab();
  }

  /** @param {TreeNode | null} node @param {Place | null} place @param {Place | null} cursor */
  #choose(node, place, cursor) {
    this.#node = node;
    if (place && cursor) {
      this.#chosen = { place, cursor };
      this.source.mark(place, cursor);
    }
    this.#updateTab();
    // The link or the box that was used is gone, and the keys would have nowhere to go.
    if (document.activeElement === document.body) byId(this.tab).focus({ preventScroll: true });
  }

  #updateTab() {
    byId("details").hidden = !this.isShown;
    showDetails(this.#tree, this.#node, this.pickNode, this.jump);
    if (this.tab === "tree") {
      this.#outline.reveal(this.#node);
      this.#diagram.show(this.#tree, this.#node);
    }
    const follower = this.#followers[this.tab];
    if (!follower) return;
    if (!this.#loaded.has(follower)) follower.reload();
    this.#loaded.add(follower);
    if (!this.#chosen) return;
    // The row of a name is that of its declaration.
    const meaning = this.tab === "scopes" && this.#node ? this.#tree.meaningOf(this.#node) : null;
    const declaration = meaning?.declaration;
    if (declaration?.[0] === 0) follower.follow(declaration, declaration);
    else follower.follow(this.#chosen.place, this.#chosen.cursor);
  }
}
