// The playground: an editor, and three workers for its keystrokes, its views and its runs.

import { EditorView, keymap } from "@codemirror/view";
import { setUpTheme } from "../views/controls.js";
import { byId, onKeys, visible } from "../views/dom.js";
import { setUpProblems } from "../views/problems.js";
import { assistance, formatText } from "./assistance.js";
import { Checker } from "./checker.js";
import { CostView } from "./cost.js";
import { editorState } from "./editor.js";
import { Engine } from "./engine.js";
import { chooseFeatures } from "./features.js";
import { Files } from "./files.js";
import { LiveViews } from "./live-views.js";
import { notify } from "./notice.js";
import { Stepper } from "./stepper.js";

/** @import { Text } from "@codemirror/state" */

const template = (/** @type {string} */ id) =>
  /** @type {HTMLTemplateElement} */ (byId(id)).content;
byId("graph-tab").after(template("more-tabs"));
byId("details").before(template("more-panels"));
setUpTheme();
setUpProblems();

/** It takes the bytes, since a server need not know the type of WebAssembly. */
async function compileEngine() {
  try {
    return await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer());
  } catch (error) {
    notify("The engine cannot be loaded. The page needs WebAssembly, and a web server.");
    throw error;
  }
}

const module = await compileEngine();
const view = new EditorView({ parent: byId("editor") });
const files = new Files({
  text: () => view.state.doc.toString(),
  replace(text) {
    view.setState(editorState(text, features));
    view.scrollDOM.scrollTo(0, 0);
    reopen();
  },
  languageChanged: reopen,
});
const program = () => files.program;
const failure = (/** @type {string} */ why) => `The engine has failed (${why}). Your text is kept.`;

/** After a failure it gets one more try on each text. @param {() => void} retry */
function restartingEngine(retry) {
  /** @type {Text | null} */
  let suspect = null;
  return new Engine(module, program, (why) => {
    notify(failure(why));
    if (suspect !== view.state.doc) retry();
    suspect = view.state.doc;
  });
}

const engine = restartingEngine(() => checker.check());
const cost = new CostView(engine);
/** @type {Checker} */
const checker = new Checker(view, engine, () => cost.refresh());
const stepper = new Stepper(
  view,
  new Engine(module, program, (why) => {
    notify(failure(why));
    stepper.end();
  }),
);
/** @type {LiveViews} */
const live = new LiveViews(
  view,
  restartingEngine(() => live.outdate()),
  () => {
    if (!files.name) return;
    void cost.refresh();
    stepper.refresh();
  },
);

function run() {
  stepper.runOrPause();
  live.views.goToTab("run");
  return true;
}

function save() {
  files.save();
  return true;
}

const features = [
  assistance(engine, live.showDefinition),
  keymap.of([
    { key: "Mod-Enter", run },
    { key: "Mod-s", run: save },
  ]),
  EditorView.updateListener.of((update) => {
    checker.follow(update);
    live.follow(update);
    if (!update.docChanged) return;
    notify("");
    files.edited();
    stepper.reset();
  }),
];

function reopen() {
  notify("");
  live.name = files.name;
  document.title = `${visible(files.name)} · sema playground`;
  engine.open();
  void checker.check();
  live.outdate();
  stepper.reset(0);
}

byId("features").addEventListener("click", () => chooseFeatures(engine, files));
byId("format").addEventListener("click", () => formatText(engine, view));
onKeys(document.body, { s: () => view.focus() });
await files.start();
