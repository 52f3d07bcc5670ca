// What is known of the chosen node: its ancestors, its type and its declaration.

import { data } from "./data.js";
import { abridged, button, byId, element, span, visible } from "./dom.js";
import { describePlace, lineAround } from "./sheet.js";
/** @import { Place } from "./data.js" */
/** @import { Tree, TreeNode } from "./tree.js" */

const MOST_ANCESTORS = 3;

/**
 * @param {Tree} tree @param {TreeNode | null} node
 * @param {(node: TreeNode) => void} pickNode @param {(place: Place) => void} jump
 */
export function showDetails(tree, node, pickNode, jump) {
  if (!node) {
    const hint =
      "No node stands here. The trees have what headers declare only with sema explore --headers.";
    return byId("details").replaceChildren(element("p", "faint", hint));
  }
  const trail = element(
    "p",
    "trail",
    span("kind", node.kind),
    element("b", "", tree.label(node, 40)),
  );
  for (
    let above = node.parent, left = MOST_ANCESTORS;
    above && left > 0;
    above = above.parent, left--
  ) {
    const ancestor = above;
    trail.prepend(
      button("link", () => pickNode(ancestor), ancestor.kind),
      span("faint", "›"),
    );
  }
  const facts = element("p", "facts");
  const { place, type, declaration } = tree.meaningOf(node);
  if (place) facts.append(span("faint", "at"), span("", describePlace(place)));
  if (!node.parent && data.function !== null) {
    facts.append(span("faint", `Only ${visible(data.function)} is shown.`));
  }
  if (type) facts.append(span("faint", "type"), span("is-type", abridged(type, 200)));
  if (declaration) {
    const link = button("link", () => jump(declaration), describePlace(declaration));
    link.id = "declaration";
    facts.append(span("faint", "declared at"), link, element("code", "", lineAround(declaration)));
  }
  byId("details").replaceChildren(trail, facts);
}
