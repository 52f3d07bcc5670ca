// The tab strip, the theme and the keys that work everywhere.

import { byId, onKeys, storage } from "./dom.js";

/**
 * A tab `x` has the elements `x-tab`, `x-panel`, and `x`, which takes the keys.
 * Returns a function that goes to a tab.
 * @param {(tab: string) => void} shown
 */
export function setUpTabs(shown) {
  const tabs = [...document.querySelectorAll("[role=tab]")].map((tab) =>
    tab.id.replace("-tab", ""),
  );
  /** @param {string} wanted */
  const show = (wanted) => {
    for (const tab of tabs) {
      byId(`${tab}-tab`).ariaSelected = String(tab === wanted);
      byId(`${tab}-tab`).tabIndex = tab === wanted ? 0 : -1;
      byId(`${tab}-panel`).hidden = tab !== wanted;
    }
    shown(wanted);
  };
  /** @param {string} tab @param {string} focused */
  const enter = (tab, focused) => () => {
    show(tab);
    byId(focused).focus();
    byId("analysis").scrollIntoView({ block: "nearest" });
  };
  tabs.forEach((tab, index) => {
    const [before, after] = [tabs.length - 1, 1].map((step) => tabs[(index + step) % tabs.length]);
    byId(`${tab}-tab`).addEventListener("click", () => show(tab));
    onKeys(byId(`${tab}-tab`), {
      ArrowLeft: enter(before, `${before}-tab`),
      ArrowRight: enter(after, `${after}-tab`),
    });
    onKeys(document.body, { [index + 1]: enter(tab, tab) });
  });
  onKeys(document.body, {
    "/": () =>
      (byId("macro-search").checkVisibility()
        ? enter("macros", "macro-search")
        : enter("tree", "search"))(),
    d: () => document.getElementById("declaration")?.click(),
    b: () => byId("back").click(),
  });
  show("tree");
  return (/** @type {string} */ tab) => enter(tab, tab)();
}

/** It is the system's until the reader chooses one. */
export function setUpTheme() {
  const [kept, system] = [storage(() => localStorage), matchMedia("(prefers-color-scheme: dark)")];
  /** @param {string | null} chosen */
  const apply = (chosen) => {
    const isDark = chosen ? chosen === "dark" : system.matches;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    byId("theme").textContent = isDark ? "Light" : "Dark";
  };
  system.addEventListener("change", () => apply(kept.get("sema-theme")));
  byId("theme").addEventListener("click", () => {
    const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    kept.set("sema-theme", other);
    apply(other);
  });
  apply(kept.get("sema-theme"));
}
