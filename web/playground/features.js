// The dialog that adds features to a dialect.

import { byId, element, span } from "../views/dom.js";
import { orNothing } from "./engine.js";
/** @import { Engine } from "./engine.js" */
/** @import { Files } from "./files.js" */

/** @param {Engine} engine @param {Files} files */
export async function chooseFeatures(engine, files) {
  const offered = (await orNothing(engine.ask("features", {}))) ?? [];
  const rows = offered.map(({ name, meaning }) => {
    const box = Object.assign(document.createElement("input"), {
      type: "checkbox",
      checked: files.features.includes(name),
    });
    box.addEventListener("change", () => files.setFeature(name, box.checked));
    return element(
      "label",
      "",
      box,
      element("code", "", name),
      span("faint", meaning.replaceAll("`", "")),
    );
  });
  byId("features-list").replaceChildren(
    ...(rows.length > 0 ? rows : [element("p", "", "This language has none to add.")]),
  );
  /** @type {HTMLDialogElement} */ (byId("features-dialog")).showModal();
}
