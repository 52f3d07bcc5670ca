// The list of problems under the source, and the bar that resizes it.

import { abridged, button, byId, counted, element, onKeys, span, visible } from "./dom.js";

/** @typedef {{message: string, where: string, go: () => void}} Pointer */
/**
 * @typedef {Pointer & {severity: string, code: string, label: string | null, help: string | null,
 *   related: Pointer[], fixes?: {title: string, apply: () => void}[]}} ListedProblem
 */

/** @param {ListedProblem[]} problems @param {boolean} hasMore There are more than these. */
export function listProblems(problems, hasMore = false, mostListed = Infinity) {
  const errors = problems.filter((it) => it.severity === "error").length;
  const warnings = problems.length - errors;
  const counts = [
    errors && counted(errors, "error"),
    warnings && counted(warnings, "warning"),
    hasMore && "and more",
  ];
  byId("verdict").textContent = counts.filter(Boolean).join(", ") || "no problems";
  byId("verdict").className = `chip ${errors > 0 ? "error" : warnings > 0 ? "warning" : ""}`;
  byId("problems-title").textContent = `Problems (${problems.length}${hasMore ? "+" : ""})`;
  const rows = problems.slice(0, mostListed).flatMap(problemRows);
  if (problems.length > mostListed)
    rows.push(element("p", "faint", "The rest are marked in the text."));
  byId("problems").replaceChildren(...rows);
  [...byId("problems").querySelectorAll("button")]
    .slice(1)
    .forEach((entry) => (entry.tabIndex = -1));
}

/** @param {ListedProblem} problem */
function problemRows({ severity, code, message, label, help, where, go, related, fixes = [] }) {
  const words = span("", visible(message), " ", span("faint", `[${code}]`));
  if (label) words.append(span("help", abridged(label, 1000)));
  for (const line of help?.split("\n") ?? [])
    words.append(span("faint help", `help: ${abridged(line, 1000)}`));
  return [
    button("", go, span(severity, severity), span("faint", where), words),
    ...related.map((it) =>
      button("", it.go, span(""), span("faint", it.where), span("faint", visible(it.message))),
    ),
    ...fixes.map((it) =>
      button("fix", it.apply, span(""), span("", "fix"), span("", visible(it.title))),
    ),
  ];
}

export function setUpProblems() {
  const [grip, list] = [byId("problems-grip"), byId("problems")];
  moveWithArrows(list);
  const resize = (/** @type {number} */ wanted) => {
    const whole = grip.closest(".pane")?.clientHeight ?? innerHeight;
    const height = Math.max(0, Math.min(wanted, whole - 160));
    Object.assign(list.style, { height: `${height}px`, maxHeight: "none" });
    grip.ariaValueNow = String(Math.round((100 * height) / whole));
  };
  onKeys(grip, {
    ArrowUp: () => resize(list.offsetHeight + 44),
    ArrowDown: () => resize(list.offsetHeight - 44),
  });
  grip.addEventListener("pointerdown", ({ pointerId }) => grip.setPointerCapture(pointerId));
  grip.addEventListener("pointermove", ({ pointerId, clientY }) => {
    if (grip.hasPointerCapture(pointerId))
      resize(list.getBoundingClientRect().bottom - clientY - grip.offsetHeight / 2);
  });
}

/** `Tab` reaches only the first button of a list. @param {HTMLElement} list */
export function moveWithArrows(list) {
  const move = (/** @type {number} */ way) => () => {
    const entries = [...list.querySelectorAll("button")];
    entries[entries.findIndex((it) => it === document.activeElement) + way]?.focus();
  };
  onKeys(list, { ArrowDown: move(1), ArrowRight: move(1), ArrowUp: move(-1), ArrowLeft: move(-1) });
}
