// The stack as frames of named cells. Static links are arrows on the left, and dynamic ones on the right.

import { abridged, byId, counted, element, shape, span } from "../views/dom.js";
/** @import { Cell, Frame } from "./protocol.js" */

/** In pixels. */
const [CELL_HEIGHT, LANE_WIDTH] = [22, 8];
const LANES = { static: 3, dynamic: 2 };

/** The outermost frame comes first. @param {Frame[]} frames */
export function showStack(frames) {
  /** @type {HTMLElement[]} */
  const rows = [];
  /** The row of each frame's title, by its base. @type {Map<number, number>} */
  const titles = new Map();
  /** @type {{cell: Cell, row: number}[]} */
  const links = [];
  let next = 1;
  for (const { procedure, base, cells } of frames) {
    for (const cell of cells) {
      if (cell.number > next)
        rows.push(
          element(
            "div",
            "cell faint",
            span(""),
            span("", `… ${counted(cell.number - next, "cell")}`),
          ),
        );
      if (cell.number === base)
        titles.set(
          base,
          rows.push(element("div", "frame", abridged(procedure ?? "program", 60))) - 1,
        );
      links.push({ cell, row: rows.length });
      const value = span(cell.value === null ? "faint" : "is-number", cell.value ?? "unset");
      rows.push(
        element(
          "div",
          `cell ${cell.role}`,
          span("faint", String(cell.number)),
          span("", abridged(cell.name, 60)),
          value,
        ),
      );
      next = cell.number + 1;
    }
  }
  const [left, right] = /** @type {const} */ (["static", "dynamic"]).map((role) => {
    const arrows = links.filter(({ cell }) => cell.role === role && titles.has(Number(cell.value)));
    const targets = [...new Set(arrows.map(({ cell }) => cell.value))];
    const width = (LANES[role] + 1) * LANE_WIDTH;
    const picture = shape("svg", {
      class: role,
      width,
      height: rows.length * CELL_HEIGHT,
      "aria-hidden": "true",
    });
    for (const { cell, row } of arrows) {
      const [from, to] = [row, titles.get(Number(cell.value)) ?? 0].map(
        (index) => (index + 0.5) * CELL_HEIGHT,
      );
      const lane = (1.5 + (targets.indexOf(cell.value) % LANES[role])) * LANE_WIDTH;
      const [edge, outwards] = role === "static" ? [width, -1] : [0, 1];
      picture.append(
        shape("path", { class: "link", d: `M${edge} ${from}h${outwards * lane}V${to}H${edge}` }),
        shape("path", { class: "head", d: `M${edge} ${to}l${outwards * 6} -4v8z` }),
      );
    }
    return picture;
  });
  const stack = byId("stack");
  stack.replaceChildren(
    ...(rows.length > 0 ? [left, element("div", "cells", ...rows), right] : []),
  );
  stack.scrollTop = stack.scrollHeight;
}
