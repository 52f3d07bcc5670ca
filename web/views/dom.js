// Making elements. A string only ever becomes a text node.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} className @param {(Node | string)[]} children */
export function span(className, ...children) {
  return element("span", className, ...children);
}

/** @param {string} className @param {() => void} action @param {(Node | string)[]} children */
export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

/** Puts a mark in place of each character that is unseen or reorders others. @param {string} text */
export function visible(text) {
  return text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu, (it) =>
    it < " " ? String.fromCharCode(0x2400 + it.charCodeAt(0)) : "\ufffd",
  );
}

/** On one line, and cut to `longest` characters. @param {string} text */
export function abridged(text, longest = 120) {
  // Blanks within a line stay, since they may be part of a string.
  const line = text.slice(0, 8 * longest).replace(/\s+/g, (it) => (/[\r\n]/.test(it) ? " " : it));
  const characters = [...line];
  const isCut = characters.length > longest || text.length > 8 * longest;
  return visible(characters.slice(0, longest).join("")) + (isCut ? "…" : "");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Runs the action that is listed for a key, unless the key is part of a browser's shortcut.
 * @param {HTMLElement} target @param {Record<string, () => void>} actions
 */
export function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target !== target &&
      event.target.closest("input, select, dialog, .cm-editor");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/** An element of SVG. @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** A browser may refuse to keep anything, and the page must work all the same. @param {() => Storage} area */
export function storage(area) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return area().getItem(key);
      } catch {
        return null;
      }
    },
    /** Returns whether it is kept. @param {string} key @param {string} value */
    set(key, value) {
      try {
        area().setItem(key, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}
