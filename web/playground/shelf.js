// The texts that the browser keeps. A text replaces only its own earlier state, so no tab overwrites another.

import { storage } from "../views/dom.js";
/** @import { Program } from "./protocol.js" */

/** @typedef {Program & {time: number}} Kept */

const SHELF = "sema-texts";
const CURRENT = "sema-text";
const MOST_KEPT = 20;

const [lasting, ofTab] = [storage(() => localStorage), storage(() => sessionStorage)];

/** @param {string | null} json */
function parsed(json) {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}

/** @param {Partial<Kept> | null} entry @returns {entry is Kept} */
function isKept(entry) {
  return [entry?.name, entry?.language, entry?.text].every((field) => typeof field === "string");
}

/** The latest first. @returns {Kept[]} */
export function keptTexts() {
  const all = parsed(lasting.get(SHELF));
  return Array.isArray(all) ? all.filter(isKept) : [];
}

/** What this tab had before it was reloaded. */
export function textOfTab() {
  const entry = parsed(ofTab.get(CURRENT));
  return isKept(entry) ? entry : null;
}

/** Until the tab is closed. @param {Program} program */
export function keepForTab(program) {
  ofTab.set(CURRENT, JSON.stringify(program));
}

/** Returns whether there was room. @param {Program} program @param {string} earlier Its text before the edits. */
export function keepForGood(program, earlier) {
  const others = keptTexts().filter(({ text }) => text !== earlier && text !== program.text);
  return lasting.set(
    SHELF,
    JSON.stringify([{ ...program, time: Date.now() }, ...others].slice(0, MOST_KEPT)),
  );
}
