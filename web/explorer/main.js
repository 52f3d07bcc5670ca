// The page of `sema explore`: the views, beside a text that cannot change.

import { setUpTheme } from "../views/controls.js";
import { data, setData } from "../views/data.js";
import { byId, onKeys, visible } from "../views/dom.js";
import { Finder } from "../views/finder.js";
import { listProblems, setUpProblems } from "../views/problems.js";
import { describePlace, fileName } from "../views/sheet.js";
import { SourceView } from "../views/source-view.js";
import { Tree } from "../views/tree.js";
import { Views } from "../views/views.js";
import { listHeaders, nameShownFile } from "./headers.js";
/** @import { Place } from "../views/data.js" */

setData(JSON.parse(byId("data").textContent ?? ""));

const title = fileName(0) + (data.function === null ? "" : ` · ${visible(data.function)}`);
byId("title").textContent = title;
document.title = `${title} · sema`;
byId("language").textContent = data.language;
setUpTheme();

let searchedFile = 0;
/** @type {SourceView} */
const source = new SourceView(
  (piece) => views.pickSource(piece),
  (file) => {
    nameShownFile(file);
    if (file === searchedFile) return;
    searchedFile = file;
    sourceFinder.update();
  },
  (file) => views.openFile(file),
);
/** @type {Finder<Place>} */
const sourceFinder = new Finder({
  box: "source-search",
  list: "source",
  find: (query) => source.find(query),
  redraw: () => {
    source.matches = sourceFinder.matches;
    source.list.redraw();
  },
  go: (place) => views.pickPlace(place),
});
source.open(0);
const views = new Views(source);
onKeys(document.body, { s: () => byId("source").focus(), f: () => byId("source-search").focus() });

/** @param {{message: string, place: Place | null}} problem */
const pointer = ({ message, place }) => ({
  message,
  where: place ? describePlace(place) : "",
  go: () => place && (place[0] === source.sheet.file ? views.pickPlace(place) : views.jump(place)),
});
setUpProblems();
listProblems(
  data.diagnostics.map((it) => ({ ...it, ...pointer(it), related: it.related.map(pointer) })),
);
byId("problems-drawer").hidden = data.diagnostics.length === 0;
listHeaders((file) => views.openFile(file));
if (data.function !== null) views.pickNode(Tree.named("abstract").nodes[1]);
