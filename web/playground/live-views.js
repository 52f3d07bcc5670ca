// The explorer's views, kept in step with the editor. They have a worker of their own, so that no
// keystroke waits for a tree.

import { EditorView } from "@codemirror/view";
import { data, setData } from "../views/data.js";
import { abridged, byId, visible } from "../views/dom.js";
import { Sheet } from "../views/sheet.js";
import { SourceView } from "../views/source-view.js";
import { Views } from "../views/views.js";
import { goTo } from "./editor.js";
import { orNothing } from "./engine.js";
import { chosenLayer, marking } from "./marks.js";
import { notify } from "./notice.js";
import { pointAt, rangeOf } from "./protocol.js";
/** @import { Data, NodeRow, Place } from "../views/data.js" */
/** @import { Source } from "../views/views.js" */
/** @import { ShowDefinition } from "./assistance.js" */
/** @import { Engine } from "./engine.js" */

/** @import { Text } from "@codemirror/state" */
/** @import { ViewUpdate } from "@codemirror/view" */

/** In milliseconds. */
const VIEW_DELAY = 150;

/** @returns {Data} */
function noData() {
  const tree = () => [/** @type {NodeRow} */ ([0, 1, 0, 0, 0, null, null])];
  return {
    ...{
      language: "",
      function: null,
      unit: "bytes",
      files: [{ path: "", text: "", firstLine: 1, colours: [] }],
    },
    ...{ headers: [], includes: [], diagnostics: [], tokens: [], scopes: [], graphs: [] },
    trees: { words: ["", "ROOT"], abstract: tree(), concrete: tree(), typed: tree() },
    macros: { calls: [], definitions: [] },
    pcode: { instructions: [], hindrance: null },
  };
}

export class LiveViews {
  /** Of the file. */
  name = "";
  /** The text that the data is of. @type {Text | null} */
  #doc = null;
  #timer = 0;
  #isAsking = false;
  /** It counts the changes of the text and of its language. */
  #version = 0;
  #header;

  /** @param {EditorView} view @param {Engine} engine @param {(tab: string) => void} tabShown */
  constructor(view, engine, tabShown) {
    this.view = view;
    this.engine = engine;
    setData(noData());
    this.#header = new SourceView(
      (piece) => this.#header.mark(piece, piece),
      (file) => this.#showFile(file),
      (file) => this.views.openFile(file),
    );
    /** @type {Source} */
    const source = {
      mark: (place, cursor) =>
        cursor[0] === 0 ? this.#mark(place, cursor) : this.#header.mark(place, cursor),
      open: (file) => (file === 0 ? this.#showFile(0) : this.#header.open(file)),
      remember: () => (byId("editor").hidden ? this.#header.remember() : this.#remember()),
    };
    this.views = new Views(source, (tab) => {
      this.#schedule(0);
      tabShown(tab);
    });
  }

  /** The text, its name or its language has changed. */
  outdate() {
    this.#version++;
    this.#doc = null;
    this.#showFile(0);
    this.views.forgetTrail();
    this.#schedule(VIEW_DELAY);
  }

  /** @param {ViewUpdate} update */
  follow({ docChanged, selectionSet }) {
    if (docChanged) this.outdate();
    else if (selectionSet) this.#schedule(0);
  }

  /** @type {(...target: Parameters<ShowDefinition>) => Promise<void>} */
  showDefinition = async ({ span: ends, header, declaration }) => {
    if (header === null) {
      this.views.openFile(0);
      return goTo(this.view, rangeOf(this.view.state.doc, ends));
    }
    await this.#load();
    const file = data.files.findIndex(({ path }) => path === header);
    if (file < 0) return notify(`${declaration}, in ${header}`);
    const start = Sheet.of(file).rows.find(({ line }) => line === ends[0][0] + 1)?.start ?? 0;
    /** @type {Place} */
    const place = [file, start + ends[0][1], start + ends[1][1]];
    this.views.openFile(file);
    this.#header.mark(place, place);
    byId("source").focus();
  };

  /** @param {number} delay */
  #schedule(delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#refresh(), delay);
  }

  async #refresh() {
    if (this.view.state.field(chosenLayer.field).size > 0 && this.view.hasFocus)
      this.view.dispatch({ effects: chosenLayer.replace.of([]) });
    if (!this.views.isShown) return void (byId("views-note").hidden = true);
    if (this.#isAsking) return this.#schedule(VIEW_DELAY);
    const wasCurrent = this.#isCurrent();
    await this.#load();
    byId("views-note").hidden = !byId("views-note").textContent;
    if (!this.#isCurrent() || (wasCurrent && !this.view.hasFocus)) return;
    const { state } = this.view;
    const { head } = state.selection.main;
    const { from, to } = state.wordAt(head) ?? {
      from: head,
      to: Math.min(head + 1, state.doc.length),
    };
    this.views.followCursor([0, from - this.#start(), to - this.#start()]);
  }

  #isCurrent() {
    const { doc, selection } = this.view.state;
    if (this.#doc !== doc) return false;
    const offset = selection.main.head - this.#start();
    return offset >= 0 && offset <= data.files[0].text.length;
  }

  async #load() {
    if (this.#isCurrent()) return;
    const { doc, selection } = this.view.state;
    const [before, note] = [this.#version, byId("views-note")];
    this.#isAsking = true;
    this.engine.open();
    const next = await orNothing(
      this.engine.ask("views", { at: pointAt(doc, selection.main.head) }),
      (why) => (note.textContent = why),
    );
    this.#isAsking = false;
    if (before !== this.#version) return;
    if (next)
      note.textContent =
        next.function === null
          ? ""
          : `The file is long, so this is only ${abridged(next.function)}.`;
    this.#doc = next && doc;
    this.#showFile(0);
    setData(next ?? noData());
    this.#header.open(0);
    this.views.reload();
  }

  /** Where the data's text starts in the editor's. */
  #start() {
    return this.#doc?.line(data.files[0].firstLine).from ?? 0;
  }

  /** @param {number} file */
  #showFile(file) {
    [byId("editor").hidden, byId("source").hidden] = [file !== 0, file === 0];
    byId("path").textContent = visible(file === 0 ? this.name : data.files[file].path);
  }

  /** @param {Place} place @param {Place} cursor */
  #mark([, from, to], [, head]) {
    if (this.#doc !== this.view.state.doc) return;
    const start = this.#start();
    this.#showFile(0);
    const marked = chosenLayer.replace.of(
      marking("marked", { from: start + from, to: start + to }),
    );
    this.view.dispatch({
      selection: { anchor: start + head },
      effects: [marked, EditorView.scrollIntoView(start + head)],
    });
  }

  #remember() {
    const [{ selection }, scroll] = [this.view.state, this.view.scrollSnapshot()];
    return () => {
      this.#showFile(0);
      this.view.dispatch({ selection, effects: scroll });
      this.view.focus();
    };
  }
}
