// Which program is being edited: its language, the examples, opening, saving and links.

import EXAMPLES from "#examples";
import { abridged, byId, element } from "../views/dom.js";
import { linkTo, programIn } from "./link.js";
import { notify } from "./notice.js";
import { keepForGood, keepForTab, keptTexts, textOfTab } from "./shelf.js";
/** @import { Program } from "./protocol.js" */

const LANGUAGES = [
  { language: "cminus", title: "C-Minus", extensions: ["cm", "c-", "cminus"] },
  { language: "louden", title: "C-Minus, textbook", extensions: ["cm"] },
  { language: "cminus-f", title: "C-Minus, USTC", extensions: ["cminus"] },
  { language: "guelph", title: "C-Minus, Guelph", extensions: ["cm"] },
  { language: "sysy", title: "SysY", extensions: ["sy"] },
  { language: "cmm", title: "C--", extensions: ["cmm"] },
  { language: "pl0", title: "PL/0", extensions: ["pl0", "p0"] },
  { language: "c", title: "C", extensions: ["c", "h"] },
];
/** In milliseconds. */
const KEEP_DELAY = 400;

export class Files {
  name = "";
  /** @type {string[]} */
  features = [];
  /** The text as it was loaded, or last kept. */
  #kept = "";
  #lineEnd = "\n";
  #isEdited = false;
  #timer = 0;
  /** In the order of the menu. @type {Program[]} */
  #offered = [];
  #languageMenu = /** @type {HTMLSelectElement} */ (byId("language"));
  #textMenu = /** @type {HTMLSelectElement} */ (byId("examples"));

  /** @param {{text: () => string, replace: (text: string) => void, languageChanged: () => void}} editor */
  constructor(editor) {
    this.editor = editor;
    this.#languageMenu.append(
      ...LANGUAGES.map(({ language, title }) => new Option(title, language)),
    );
    this.#languageMenu.addEventListener("change", () => this.#changeLanguage());
    this.#textMenu.addEventListener("change", () =>
      this.#load(this.#offered[Number(this.#textMenu.value)]),
    );
    this.#textMenu.addEventListener("blur", () => this.#listTexts());
    const picker = /** @type {HTMLInputElement} */ (byId("file"));
    byId("open").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files?.[0]) this.#open(picker.files[0]);
      picker.value = "";
    });
    byId("save").addEventListener("click", () => this.save());
    byId("share").addEventListener("click", () => this.#share());
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("pagehide", () => this.#keep());
  }

  /** @returns {Program} */
  get program() {
    return {
      name: this.name,
      language: this.#languageMenu.value,
      features: this.features,
      text: this.editor.text(),
    };
  }

  async start() {
    this.#load(
      textOfTab() ?? keptTexts()[0] ?? EXAMPLES.find(({ language }) => language === "cminus"),
    );
    await this.#followLink();
  }

  edited() {
    this.#isEdited = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#keep(), KEEP_DELAY);
  }

  /** @param {string} name @param {boolean} isOn */
  setFeature(name, isOn) {
    this.#setFeatures([
      ...this.features.filter((other) => other !== name),
      ...(isOn ? [name] : []),
    ]);
    this.editor.languageChanged();
    this.edited();
  }

  /** @param {string[]} features */
  #setFeatures(features) {
    this.features = features;
    byId("features").textContent =
      features.length > 0 ? `Features (${features.length})` : "Features";
  }

  save() {
    const url = URL.createObjectURL(new Blob([this.#withLineEnds()]));
    Object.assign(document.createElement("a"), { href: url, download: this.name }).click();
    URL.revokeObjectURL(url);
  }

  #withLineEnds() {
    return this.editor.text().replaceAll("\n", this.#lineEnd);
  }

  #keep() {
    if (!this.name) return;
    const program = { ...this.program, text: this.#withLineEnds() };
    keepForTab(program);
    if (!this.#isEdited) return;
    if (keepForGood(program, this.#kept)) [this.#kept, this.#isEdited] = [program.text, false];
    else notify("The browser cannot keep this text. Save it to a file.");
  }

  /** What was there goes on the shelf. @param {Program} program */
  #load({ name, language, features, text }) {
    this.#keep();
    [this.#kept, this.#isEdited] = [text, false];
    this.name = name.replace(/[/\\]/g, "_").slice(0, 100) || "program";
    this.#setFeatures(Array.isArray(features) ? features.map(String) : []);
    this.#lineEnd = /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
    this.#languageMenu.value = LANGUAGES.some((known) => known.language === language)
      ? language
      : "cminus";
    this.editor.replace(text);
    this.#keep();
    // The arrows walk the menu by loading each entry, so it must stay as it is meanwhile.
    if (document.activeElement !== this.#textMenu) this.#listTexts();
  }

  /** An example gives way to one of the new language. Any other text stays. */
  #changeLanguage() {
    const { language, text } = this.program;
    const example = EXAMPLES.find((example) => example.language === language);
    if (example && EXAMPLES.some((other) => other.text === text)) return this.#load(example);
    this.#setFeatures([]);
    const extensions = LANGUAGES.find((known) => known.language === language)?.extensions ?? [];
    if (!extensions.includes(extensionOf(this.name)))
      this.name = `${this.name.replace(/\.[^.]*$/, "")}.${extensions[0]}`;
    this.editor.languageChanged();
    this.edited();
    this.#listTexts();
  }

  #listTexts() {
    const examples = EXAMPLES.filter(({ language }) => language === this.#languageMenu.value);
    const kept = keptTexts().filter(({ text }) => text !== this.#kept);
    this.#offered = [...examples, ...kept];
    const group = (
      /** @type {string} */ label,
      /** @type {string[]} */ titles,
      /** @type {number} */ first,
    ) => {
      const options = titles.map(
        (title, index) => new Option(abridged(title, 60), String(first + index)),
      );
      return titles.length > 0
        ? [Object.assign(element("optgroup", "", ...options), { label })]
        : [];
    };
    const when = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    this.#textMenu.replaceChildren(
      Object.assign(new Option("Examples", "", true, true), { disabled: true }),
      ...group(
        "Examples",
        examples.map(({ name }) => name),
        0,
      ),
      ...group(
        "Your earlier texts",
        kept.map(({ name, time }) => `${name}, ${when.format(Number(time) || 0)}`),
        examples.length,
      ),
    );
  }

  /** @param {File} file */
  #open(file) {
    const fitting = LANGUAGES.filter(({ extensions }) =>
      extensions.includes(extensionOf(file.name)),
    );
    const current = this.#languageMenu.value;
    const { language } = fitting.find((known) => known.language === current) ??
      fitting[0] ?? { language: current };
    const features = language === current ? this.features : [];
    // Unlike `file.text()`, this heeds a byte order mark of UTF-16.
    const reader = new FileReader();
    reader.addEventListener("error", () => notify(`${file.name} cannot be read.`));
    reader.addEventListener("load", () => {
      this.#load({
        name: file.name,
        language,
        features,
        text: String(reader.result),
      });
      if (String(reader.result).includes("\ufffd"))
        notify("Some bytes of this file are not UTF-8. Saving would replace them.");
    });
    reader.readAsText(file);
  }

  async #share() {
    const link = await linkTo(this.program);
    const box = Object.assign(document.createElement("input"), {
      value: link,
      readOnly: true,
      ariaLabel: "Link",
    });
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    byId("notice").replaceChildren(isCopied ? "Copied:" : "Copy this:", box);
    box.select();
  }

  async #followLink() {
    const fragment = location.hash;
    // A reload must bring the text as it is by then, and not that of the link.
    if (fragment) window.history.replaceState(null, "", location.href.split("#")[0]);
    const program = await programIn(fragment).catch(() =>
      notify("This link is damaged, or its text is too long."),
    );
    if (program) this.#load(program);
  }
}

/** @param {string} name */
function extensionOf(name) {
  return name.slice(name.lastIndexOf(".") + 1).toLowerCase();
}
