// The texts that the browser keeps. A tab has its own, so two tabs never overwrite each other.

import { storage } from "../views/dom.js";
/** @import { Program } from "./protocol.js" */

/** @typedef {Program & {id: string, time: number}} Kept */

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
  return [entry?.id, entry?.name, entry?.language, entry?.text].every(
    (it) => typeof it === "string",
  );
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

/** Returns whether there was room. @param {Kept} entry @param {boolean} isEdited Only then does it outlast the tab. */
export function keepText(entry, isEdited) {
  const hasRoom = ofTab.set(CURRENT, JSON.stringify(entry));
  if (!isEdited) return hasRoom;
  const others = keptTexts().filter(({ id, text }) => id !== entry.id && text !== entry.text);
  return lasting.set(SHELF, JSON.stringify([entry, ...others].slice(0, MOST_KEPT))) && hasRoom;
}
