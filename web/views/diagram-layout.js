// Where the boxes of a diagram go: a parent centred over its children, and subtrees as close as
// their outlines allow.

/** @import { TreeNode } from "./tree.js" */

export const BOX_HEIGHT = 36;
export const LEVEL_HEIGHT = 60;
const BOX_GAP = 10;

/**
 * @typedef {object} Box
 * @property {TreeNode} node What a click on it chooses.
 * @property {string} kind
 * @property {string} label
 * @property {boolean} isEllipsis It stands for siblings that are left out.
 * @property {number} width
 * @property {number} level
 * @property {number} x Of its centre.
 * @property {Box[]} children
 */

/** Sets each `x`, and returns the size of the whole. @param {Box[]} boxes Parents come first. */
export function layOut(boxes) {
  /** The left and right edge of each level of a subtree, from its root's centre. @type {Map<Box, number[][]>} */
  const outlines = new Map();
  for (const box of boxes.toReversed()) {
    /** @type {number[][]} */
    const below = [];
    for (const child of box.children) {
      const outline = outlines.get(child) ?? [];
      const shared = outline.slice(0, below.length);
      child.x = Math.max(0, ...shared.map(([left], level) => below[level][1] + BOX_GAP - left));
      outline.forEach(([left, right], level) => {
        below[level] = [below[level]?.[0] ?? left + child.x, right + child.x];
      });
    }
    const middle = (box.children.at(-1)?.x ?? 0) / 2;
    for (const child of box.children) child.x -= middle;
    const centred = below.map((edges) => edges.map((edge) => edge - middle));
    outlines.set(box, [[-box.width / 2, box.width / 2], ...centred]);
  }
  const whole = outlines.get(boxes[0]) ?? [];
  const [left, right] = [Math.min(...whole.flat()), Math.max(...whole.flat())];
  boxes[0].x = -left;
  for (const box of boxes) for (const child of box.children) child.x += box.x;
  return { width: right - left, height: (whole.length - 1) * LEVEL_HEIGHT + BOX_HEIGHT };
}
