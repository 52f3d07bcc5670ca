// The playground, used as a student uses it. `SEMA` names the binary that it must agree with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "node:test";
import { shown } from "./browser.mjs";
import { becomes, isInSight, keys, openFile, sees, siteTest, source, tabTo } from "./site.mjs";

/** @import { Page } from "playwright-core" */

const ROOT = join(import.meta.dirname, "../..");
const DOUBLE =
  "int twice(int n) { return n * 2; }\nint other(int n) { return n; }\nvoid main(void) {\n  output(twice(input()));\n  output(other(7));\n}\n";

for (const width of [400, 800, 1280]) {
  siteTest(
    `a whole lesson by the keyboard, at ${width} px`,
    async (page) => {
      await keys(page, "s", "Control+a", "Delete");
      await page.keyboard.type(
        "int twice(int n) { return n * 2; }\nvoid main(void) {\nint x; x = input() \noutput(twice(x));\n}",
      );
      await sees(page, "#problems", /^error 3:\d+ missing `;`.*fix/);
      await becomes(() => source(page), /\{\n {4}int x;.*\n {4}output.*\n\}$/);
      await keys(page, "ArrowUp", "ArrowUp", "Control+.");
      await sees(page, ".choices button:focus", /;/);
      await keys(page, "Enter");
      await sees(page, "#verdict", "no problems");

      await keys(page, "Control+Home", "Control+ArrowRight", "Control+ArrowRight");
      await sees(page, "#tree [aria-selected=true]", /NAME twice/);
      await keys(page, "Escape", "1");
      assert(await isInSight(page, "#tree [aria-selected=true]"));
      await sees(page, "#diagram", /twice/);
      await keys(page, "2", "End");
      await sees(page, "#tokens [aria-selected=true]", /R_BRACE/);
      assert(await isInSight(page, "#tokens [aria-selected=true]"));
      await keys(page, "3");
      await sees(page, "#scopes", /Offset \(bytes\).*x variable int 4 0 3/);
      await keys(page, "4");
      await sees(page, "#macros", "Only C has macros.");
      await keys(page, "5");
      await sees(page, "#pcode", /opr 0 14 input\(\)/);
      await keys(page, "6", "ArrowDown");
      await becomes(
        async () => String(await page.locator("#graph svg").textContent()),
        /block 0.*x = input\(\)/,
      );
      await keys(page, "7");
      await sees(page, "#cost .row", /^twice 1 reused\|main 2 parsed/);

      await keys(page, "8");
      await sees(page, "#run-status", /^Ready/);
      await keys(page, "Enter");
      await sees(page, "#run-status", /^Waiting for input on line 3/);
      await page.keyboard.type("21\n");
      await sees(page, "#console samp", "42");
      await tabTo(page, "#run", "Shift+Tab");
      await keys(page, "ArrowLeft");
      await sees(page, "#run-status", /^Paused on line 5/);
      await keys(page, "ArrowLeft");
      await sees(page, "#run-status", /^Paused on line 1/);
      await sees(page, "#stack .cell.variable", /x 21\|\d+ n 21$/);
      await sees(page, "#console samp", "");
      await keys(page, "ArrowDown", "ArrowDown");
      await sees(page, "#stack .cell.operand", /21\|\d+ operand 2$/);
      await keys(page, "ArrowUp");
      await sees(page, "#stack .cell.operand", /^\d+ operand 21$/);

      await keys(page, "s", "Control+End", "Home");
      await page.keyboard.type("while (1) ; ");
      await keys(page, "Control+Enter");
      await sees(page, "#run-status", /^Waiting/);
      await page.keyboard.type("1\n");
      await sees(page, "#run-status", /^Running/);
      await tabTo(page, "#go", "Shift+Tab");
      await keys(page, "Enter");
      await sees(page, "#run-status", /^Paused on line 5/);
      assert(await page.locator("html").evaluate((all) => all.scrollWidth <= all.clientWidth));

      const text = await source(page);
      await page.reload();
      await becomes(() => source(page), text);
      await tabTo(page, "#share");
      await keys(page, "Enter");
      const link = await page.locator("#notice input").inputValue();
      await page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
      const other = await page.context().newPage();
      await other.goto(link);
      await becomes(() => source(other), text);
    },
    width,
  );
}

siteTest("hover, completion, definition, rename and formatting", async (page) => {
  await openFile(page, "a.cm", DOUBLE);
  await page.locator(".cm-line .is-function", { hasText: "twice" }).last().hover();
  await sees(page, ".hover", "int twice(int n) global function");
  await page.locator(".cm-line .is-function", { hasText: "twice" }).last().click();
  await keys(page, "F12");
  await sees(page, ".facts", /^at 1:5/);
  await keys(page, "F2");
  await page.locator(".cm-dialog input").fill("other");
  await keys(page, "Enter");
  await sees(page, "#notice", /`other` is already declared/);
  await keys(page, "F2");
  await page.locator(".cm-dialog input").fill("doubled");
  await keys(page, "Enter");
  await becomes(() => source(page), DOUBLE.replaceAll("twice", "doubled"));
  await keys(page, "Shift+Alt+f");
  await becomes(() => source(page), /^int doubled\(int n\) \{\n {4}return n \* 2;/);
  await keys(page, "Control+End", "ArrowUp", "ArrowUp", "End", "Enter");
  await page.keyboard.type("dou");
  await sees(page, ".cm-tooltip-autocomplete [aria-selected]", /^doubled/);
  await page.locator(".cm-tooltip-autocomplete [aria-selected]").click();
  await page.keyboard.type("3");
  await becomes(() => source(page), /\n {4}doubled\(3\)\n/);
});

siteTest("the cost names the work of an edit, and why it was done", async (page) => {
  await openFile(page, "a.cm", DOUBLE);
  await keys(page, "7", "s", "End");
  await keys(page, "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await page.keyboard.type("0");
  await sees(
    page,
    "#cost .row",
    /^twice 1 parsedresolvedinferredchecked\|other 2 reused\|main 3 (reused|checked)$/,
  );
  await keys(page, "Home");
  await page.keyboard.insertText("/* note */ ");
  await sees(page, "#cost .row", /^twice 1 parsedchecked\|other 2 reused\|main 3 reused$/);
  await sees(
    page,
    "#queries",
    /lowered ran .*its text has changed.*infer reused .*body ran, and came out the same/,
  );
});

siteTest("breakpoints, links between frames, and going back over input", async (page) => {
  await page.locator("#language").selectOption("pl0");
  await page.locator(".cm-lineNumbers .cm-gutterElement").getByText("10", { exact: true }).click();
  await page.locator("#run-tab").click();
  await page.locator("#go").click();
  await sees(page, "#run-status", /^Paused on line 10/);
  await sees(page, ".current-line", "result := result * mine");
  await sees(page, "#stack .frame", "program|factorial|factorial|factorial|multiply");
  await sees(
    page,
    "#stack .cell.static",
    /^1 static link 0\|(\d+ static link 1\|){3}18 static link 14$/,
  );
  assert.deepEqual(
    [
      await page.locator("svg.static .link").count(),
      await page.locator("svg.dynamic .link").count(),
    ],
    [4, 4],
  );

  await openFile(
    page,
    "a.sy",
    "int main() { int a[3]; int n = getarray(a); putarray(n, a); return getch(); }",
  );
  await page.locator("#go").click();
  for (const line of ["2 5", "6"]) {
    await sees(page, "#run-status", /^Waiting/);
    await page.locator("#input").fill(line);
    await keys(page, "Enter");
  }
  await sees(page, "#run-status", /^Finished with the result 10/);
  await page.locator("#back-statement").click();
  await page.locator("#back-statement").click();
  await sees(page, "#console samp", "");
  await page.locator("#go").click();
  await sees(page, "#console samp", "2: 5 6");
});

siteTest("lines that are entered faster than the machine answers all count", async (page) => {
  const enterAtOnce = (/** @type {string[]} */ lines) =>
    page.locator("#input").evaluate((/** @type {HTMLInputElement} */ input, all) => {
      for (const line of all) {
        input.value = line;
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      }
    }, lines);
  const digits = "void main(void) { int n; n = input() * 10; n = n + input();\noutput(n); }";
  await openFile(page, "a.cm", digits);
  await page.locator("#run-tab").click();
  await page.locator("#go").click();
  await sees(page, "#run-status", /^Waiting/);
  // The second line comes when the run is resumed, and before that is answered.
  await page.locator("#input").evaluate((/** @type {HTMLInputElement} */ input) => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (/** @type {unknown} */ message) {
      post.call(this, message);
      if (!String(message).includes('"kind":"run"')) return;
      Worker.prototype.postMessage = post;
      input.value = "2";
      queueMicrotask(() => input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" })));
    };
  });
  await enterAtOnce(["4"]);
  await sees(page, "#console samp", "42");

  await page.locator("#reset").click();
  await enterAtOnce(["1", "7"]);
  await sees(page, "#console .faint", "input: 1 ⏎ 7");
  await page.locator("#go").click();
  await sees(page, "#console samp", "17");
});

siteTest("a breakpoint outlasts formatting, and counts for the next statement", async (page) => {
  await openFile(page, "a.cm", "void main(void) { int a;\nint b;\na=1; b=2;\noutput(a+b); }");
  await keys(page, "s", "ArrowDown", "F9", "Shift+Alt+f");
  await becomes(
    () => source(page),
    "void main(void) {\n    int a;\n    int b;\n    a = 1;\n    b = 2;\n    output(a + b);\n}\n",
  );
  await keys(page, "Control+Enter");
  await sees(page, "#run-status", /^Paused on line 4/);
});

siteTest("wrong input can be replaced, and endless output is stopped and kept", async (page) => {
  await openFile(page, "a.cm", "void main(void) { int n; n = input(); while (1) output(n); }");
  await keys(page, "8", "Enter");
  await sees(page, "#run-status", /^Waiting/);
  await page.keyboard.type("abc\n");
  await sees(page, "#run-status", /^Failed/);
  await page.locator("#back-statement").click();
  await sees(page, "#run-status", /^Ready/);
  await page.locator("#input").fill("1234567890");
  await keys(page, "Enter");
  await sees(page, "#console .faint", "input: 1234567890");
  await page.locator("#go").click();
  await sees(
    page,
    "#console",
    /1234567890 error: line 1: the program has printed more than 64 MiB$/,
  );
});

siteTest("a copy of a tab overwrites nothing, and line ends outlast a reload", async (page) => {
  await openFile(page, "a.cm", DOUBLE.replaceAll("\n", "\r\n"));
  const opened = page.context().waitForEvent("page");
  await page.evaluate(() => void open(location.href));
  const copy = await opened;
  for (const [tab, note] of /** @type {const} */ ([
    [page, "/*A*/"],
    [copy, "/*B*/"],
  ])) {
    await sees(tab, "#verdict", "no problems");
    await keys(tab, "s");
    await tab.keyboard.insertText(note);
    await tab.reload();
  }
  const kept = await page.evaluate(() => JSON.parse(localStorage["sema-texts"]));
  assert.deepEqual(
    kept.map((/** @type {{text: string}} */ { text }) => text),
    ["/*B*/", "/*A*/"].map((note) => note + DOUBLE.replaceAll("\n", "\r\n")),
  );
});

siteTest("a feature can be added, and a link carries it", async (page) => {
  await openFile(page, "a.cm", "void main(void) { output(-1); }");
  await sees(page, "#problems", /unary-minus/);
  await page.locator("#features").click();
  await page.getByLabel("unary-minus").check();
  await keys(page, "Escape");
  await sees(page, "#verdict", "no problems");
  await page.locator("#share").click();
  assert.match(await page.locator("#notice input").inputValue(), /features=unary-minus/);
  await page.reload();
  await sees(page, "#features", "Features (1)");
});

siteTest("C has its headers, macros and warnings", async (page) => {
  await page.locator("#language").selectOption("c");
  await page.locator("#macros-tab").click();
  await sees(page, "#macros .is-macro", /^LENGTH\(readings\)\|LARGER/);
  await page
    .locator(".cm-line .is-function", { hasText: "printf" })
    .click({ modifiers: ["Control"] });
  await sees(page, "#source .marked", "printf");
  await page.locator("#back").click();
  await sees(page, "#path", "macros.c");
  await page.locator("#examples").selectOption({ label: "mistakes.c" });
  await sees(page, "#problems", /format-mismatch.*use-after-free/);
});

siteTest(
  "no text is lost to an example, a link or a file, and a file keeps its line ends",
  async (page) => {
    const saved = DOUBLE.replaceAll("\n", "\r\n");
    await openFile(page, "mine.cm", Buffer.from(`\ufeff${saved}`, "utf16le"));
    await sees(page, "#verdict", "no problems");
    await keys(page, "s");
    await page.keyboard.insertText("/* é😀 */");
    const download = page.waitForEvent("download");
    await keys(page, "Control+s");
    assert.equal(readFileSync(await (await download).path(), "utf8"), `/* é😀 */${saved}`);
    await page.locator("#examples").selectOption({ label: "gcd.cm" });
    await page.goto(`${page.url()}#code=broken`);
    await sees(page, "#notice", /damaged/);
    await page.locator("#examples").selectOption({ index: 3 });
    await becomes(() => source(page), `/* é😀 */${DOUBLE}`);
  },
);

siteTest("markup in a text, a name, the input and the output stays text", async (page) => {
  const markup = "<img src=x onerror=console.log(1)>";
  await openFile(
    page,
    `${markup}.sy`,
    `// ${markup}\nint main() { putf("${markup}"); return getint(); }`,
  );
  await page.locator("#share").click();
  await page.goto(await page.locator("#notice input").inputValue());
  await page.reload();
  await sees(page, "#path", `${markup}.sy`);
  await page.locator(".cm-line .is-function", { hasText: "main" }).hover();
  await sees(page, ".hover", /<img/);
  await keys(page, "2");
  await sees(page, "#tokens", /<img/);
  await keys(page, "8", "Enter");
  await sees(page, "#console samp", markup);
  await page.keyboard.type(`${markup}\n`);
  await sees(page, "#console .error", /the input has `<img`/);
  assert.equal(await page.locator("img:not(.cm-widgetBuffer)").count(), 0);
});

siteTest("nesting up to the limits works, and beyond them is one error", async (page) => {
  const programs = (/** @type {number} */ depth, /** @type {number} */ length) => ({
    "a.cm": `void main(void) { int x; x = input(); ${"if (x) ".repeat(length)} output(${"(".repeat(depth)}x${")".repeat(depth)}); }`,
    "b.sy": `int main() { int x = getint(); return ${"x + ".repeat(length)}${"-(".repeat(depth / 2)}x${")".repeat(depth / 2)}; }`,
    "c.c": `#define F(x) x\nint f(int x) { ${"if (x == 1) x++; else ".repeat(length)} return ${"F(f(".repeat(depth)}x${"))".repeat(depth)}; }`,
    "d.pl0": `var x; begin ? x; ${"begin ".repeat(depth)} ! ${"x * ".repeat(length)} 1 ${"end ".repeat(depth)} end.`,
  });
  for (const [name, text] of Object.entries(programs(90, 480))) {
    await openFile(page, name, text);
    await sees(page, "#verdict", /^no problems$|^\d+ warnings?/);
    await sees(page, "#tree", /FUNCTION_DEFINITION|MAIN_STATEMENT/);
    await keys(page, "8");
    await sees(page, "#run-status", /^Ready|not offered for C/);
    await keys(page, "1");
    await sees(page, "#notice", "");
  }
  for (const [name, text] of Object.entries({
    ...programs(20000, 1),
    "e.cm": programs(2, 20000)["a.cm"],
  })) {
    await openFile(page, name, text);
    await sees(page, "#problems", /^error [^[]*\[limit-exceeded\][^[]*$/);
    await sees(page, "#notice", "");
  }
});

siteTest("after a trap the engine starts again, and the text is kept", async (page) => {
  await openFile(page, "a.cm", DOUBLE);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      JSON.parse = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await keys(page, "s");
  await page.keyboard.insertText("int x");
  await sees(page, "#notice", /has failed.*text is kept/);
  await sees(page, "#verdict", /error/);
  await page.keyboard.insertText(";");
  await sees(page, "#verdict", "no problems");
  await sees(page, "#tree", /NAME x/);
  assert.equal(await source(page), `int x;${DOUBLE}`);
});

siteTest("a long file shows the function at the cursor", async (page) => {
  const functions = Array.from(
    { length: 1500 },
    (_, n) => `int f${n}(int n) { return n + ${n}; }\n`,
  );
  await openFile(page, "a.cm", `${functions.join("")}void main(void) { }`);
  await keys(page, "s", "Control+End", "ArrowUp");
  await sees(page, "#views-note", /only f1499/);
  await page.locator("#tree .row", { hasText: "LITERAL" }).click();
  await sees(page, "#editor .marked", "1499");
});

/** @param {string[]} options @param {string} input */
function sema(options, input = "") {
  return spawnSync(process.env.SEMA ?? "sema", ["--no-config", ...options], {
    input,
    encoding: "utf8",
  });
}

/** The programs in a folder of the repository. @param {string} folder */
function programsIn(folder) {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => /\.(cm|cminus|sy|cmm|pl0|c)$/.test(name))
    .map((name) => join(ROOT, folder, name));
}

/** Asks a worker of the site's own, since the page lists only the first problems. @param {Page} page @param {object[]} requests */
function answers(page, requests) {
  return page.evaluate(async (all) => {
    const worker = new Worker("worker.js");
    worker.postMessage(await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer()));
    const replies = [];
    for (const request of all) {
      worker.postMessage(JSON.stringify(request));
      replies.push(
        await new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data))),
      );
    }
    return replies;
  }, requests);
}

siteTest("the diagnostics are those of the command line", async (page) => {
  const folders = [
    "test_data/diagnostics",
    "test_data/flow",
    "test_data/c/constraints",
    "test_data/c/meaning",
    "web/playground/examples",
  ];
  const programs = folders
    .flatMap(programsIn)
    .map((path) => ({ path, text: readFileSync(path, "utf8") }));
  // A header of the tests is not in the browser.
  const alone = programs.filter(({ text }) => !/#include ("|<gnu)/.test(text));
  assert(alone.length > 40);
  const cases = alone.map(({ path, text }) => {
    const byExtension =
      { cm: "cminus", sy: "sysy" }[path.replace(/.*\./, "")] ?? path.replace(/.*\./, "");
    const language =
      /^\/\* --lang (\S+)/.exec(text)?.[1] ?? /examples\/([^/]+)/.exec(path)?.[1] ?? byExtension;
    return { path, text, language };
  });
  const visible = [
    [0, 0],
    [0, 0],
  ];
  const replies = await answers(
    page,
    cases.flatMap(({ path, text, language }) => [
      { ask: "open", name: basename(path), language, text },
      { ask: "edit", changes: [], visible },
    ]),
  );
  cases.forEach(({ path, language }, index) => {
    const expected = JSON.parse(
      sema(["check", "--format", "json", "--lang", language, path]).stdout,
    ).diagnostics;
    const line = (/** @type {Record<string, string>} */ it, /** @type {number} */ number) =>
      `${number} ${it.severity} ${it.code} ${it.message} ${it.help ?? ""}`;
    assert.deepEqual(
      replies[2 * index + 1].answer.diagnostics.map((/** @type {never} */ it) =>
        line(it, it["span"][0][0] + 1),
      ),
      expected.slice(0, 200).map((/** @type {never} */ it) => line(it, it["line"])),
      path,
    );
    if (path.includes("examples") && !path.includes("mistakes"))
      assert.deepEqual(expected, [], path);
  });
});

siteTest("the output is that of the command line", async (page) => {
  const input = "3 1 2 3 0x1.8p1 x";
  await page.locator("#run-tab").click();
  for (const path of programsIn("test_data/machine")) {
    await openFile(page, basename(path), readFileSync(path));
    await sees(page, "#run-status", /^Ready/);
    await page.locator("#input").fill(input);
    await page.locator("#input").press("Enter");
    await sees(page, "#console", /input: 3/);
    await page.locator("#go").click();
    const { stdout, status } = sema(["run", path], `${input}\n`);
    await sees(page, "#run-status", status === 0 ? /^Finished/ : /^Failed/);
    assert.equal(await page.locator("#console samp").textContent(), stdout, path);
  }
  assert((await shown(page, "#notice")).join() === "");
});

test("the site is under 2 MB compressed", () => {
  const folder = join(ROOT, "web/site");
  const sizes = readdirSync(folder).map(
    (name) => gzipSync(readFileSync(join(folder, name))).length,
  );
  assert(sizes.reduce((sum, size) => sum + size) < 2_000_000, String(sizes));
});

test("the site has the licences of its packages and crates", () => {
  const text = readFileSync(join(ROOT, "web/site/licences.txt"), "utf8");
  assert(/^view\n\nMIT License/m.test(text));
  assert(/^salsa \(.*\)\n\nPermission is hereby granted/m.test(text));
});
