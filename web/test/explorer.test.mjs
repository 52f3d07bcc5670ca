// The page, used as a reader uses it.

import assert from "node:assert/strict";
import { chosen, clickSource, marked, pageTest, press, scroll, shown } from "./browser.mjs";

const SUM = {
  "sum.cm": `int total;
int twice(int n) { return n * 2; }
void main(void) {
  int i;
  i = input();
  if (i) { int j; j = i; total = twice(j) + 1; }
  output(total);
}
`,
};

const AREA = {
  "area.c": `#include "shape.h"
int area(struct shape *s) {
  return SQUARE(s->side) + margin;
}
`,
  "shape.h": `/* é */ #include "times.h"
#define SQUARE(x) TIMES(x, x)
struct shape { char mark; int side; };
extern long margin;
`,
  "times.h": "#define TIMES(a, b) ((a) * (b))\n",
};

pageTest("a node highlights its source, and is drawn", SUM, async (page) => {
  await page.locator("#tree .row", { hasText: "BINARY_EXPRESSION*" }).click();
  assert.equal(await marked(page), "n * 2");
  const boxes = (/** @type {string} */ part) => page.locator(part).allTextContents();
  assert.deepEqual(await boxes(".box-kind"), ["BINARY_EXPRESSION", "NAME_REFERENCE", "LITERAL"]);
  assert.deepEqual(await boxes(".box-label"), ["*", "n", "2"]);
  assert.equal(await page.locator("#diagram line").count(), 2);
  await page.locator(".box", { hasText: "LITERAL" }).click();
  assert.equal(await marked(page), "2");
});

pageTest("the source reveals its node, with type and declaration", SUM, async (page) => {
  await press(page, "Collapse");
  assert.equal(await page.locator("#tree .row").count(), 4);
  await clickSource(page, 6, "twice");
  assert.equal(await chosen(page, "tree"), "callee: NAME_REFERENCE twice int(int)");
  assert.match(
    (await shown(page, ".facts")).join(),
    /^at 6:34 type int\(int\) declared at 2:5 int twice/,
  );
  await press(page, "Concrete");
  assert.equal(await chosen(page, "tree"), "IDENT twice");
  assert.match((await shown(page, ".facts")).join(), /type int\(int\) declared at 2:5/);
  await press(page, "Typed");
  assert.equal(await chosen(page, "tree"), "callee: NAME twice int(int)");
  await press(page, "Abstract");
  await page.locator("#declaration").click();
  assert.equal(await chosen(page, "tree"), "inner: NAME twice int(int)");
});

pageTest("the keyboard searches, walks, folds and changes tabs", SUM, async (page) => {
  const { keyboard } = page;
  await keyboard.press("/");
  await keyboard.type("binary");
  assert.deepEqual([await shown(page, "#search-count"), await marked(page)], [["1 of 2"], "n * 2"]);
  await keyboard.press("Enter");
  assert.equal(await marked(page), "twice(j) + 1");
  for (const key of ["Escape", "ArrowRight"]) await keyboard.press(key);
  assert.equal(await marked(page), "twice(j)");
  for (const key of ["ArrowLeft", "ArrowDown"]) await keyboard.press(key);
  assert.equal(await marked(page), "1");
  for (const key of ["s", "ArrowDown", "ArrowRight", "ArrowRight", "d", "2"])
    await keyboard.press(key);
  assert.equal(await chosen(page, "tokens"), "1:5 IDENT total");
});

pageTest("tokens, scopes and p-code are linked to the source", SUM, async (page) => {
  await press(page, "Tokens");
  await clickSource(page, 2, "return");
  assert.equal(await chosen(page, "tokens"), "2:20 RETURN_KW return");
  await page.locator("#tokens .row", { hasText: "STAR" }).click();
  assert.equal(await marked(page), "*");

  await press(page, "Scopes");
  assert.deepEqual((await shown(page, "#scopes .caption")).slice(2), [
    "function twice · level 1 · line 2",
    "function main · level 1 · line 3",
    "block · level 2 · line 6",
  ]);
  await clickSource(page, 6, "j");
  assert.equal(await chosen(page, "scopes"), "j variable int 4 4 6");

  await press(page, "P-code");
  await clickSource(page, 2, "2");
  assert.match(await chosen(page, "pcode"), /^\d+ lit 0 2 2$/);
  await page.locator("#pcode .caption", { hasText: "line 7" }).click();
  assert.equal(await marked(page), "  output(total);");

  await press(page, "Macros");
  assert.deepEqual(await shown(page, "#macros"), ["Only C has macros."]);
});

const NESTED = { "a.pl0": "var x;\nprocedure p;\n  x := 7;\ncall p.\n" };
pageTest("PL/0 has its levels and addresses", NESTED, async (page) => {
  await press(page, "P-code");
  await page.locator("#pcode .row", { hasText: "sto13" }).click();
  assert.match(await marked(page), /^x/);
  await press(page, "Scopes");
  assert((await shown(page, "#scopes .row")).includes("p procedure procedure at 2 3 2"));
});

pageTest("a header is listed, shown in colour, and reached from a name", AREA, async (page) => {
  assert.deepEqual(await shown(page, "#headers .own"), ["shape.h", "times.h"]);
  await page.locator("#headers button", { hasText: "times.h" }).click();
  assert.deepEqual(await shown(page, "#source"), ["1#define TIMES(a, b) ((a) * (b)) 2"]);
  assert.deepEqual(await shown(page, "#source .is-macro"), ["TIMES"]);
  await page.locator("#back").click();
  await clickSource(page, 3, "margin");
  await press(page, "shape.h:4:13");
  assert.deepEqual([await shown(page, "#path"), await marked(page)], [["shape.h"], "margin"]);
});

pageTest(
  "with --headers, a header has nodes",
  AREA,
  async (page) => {
    await page.locator("#headers button", { hasText: "shape.h" }).click();
    await clickSource(page, 3, "side");
    assert.equal(await chosen(page, "tree"), "declarator: NAME side int");
  },
  ["--headers"],
);

pageTest("a macro call has its expansion and its definitions", AREA, async (page) => {
  await clickSource(page, 3, "SQUARE");
  assert.equal(await chosen(page, "tree"), "left: BINARY_EXPRESSION * int");
  await press(page, "Macros");
  const blocks = (await shown(page, "#expansion pre")).map((it) => it.replaceAll(" ", ""));
  assert.deepEqual(blocks, [
    "SQUARE(s->side)",
    "((s->side)*(s->side))",
    "shape.h:2:9#defineSQUARE(x)TIMES(x,x)",
    "times.h:1:9#defineTIMES(a,b)((a)*(b))",
  ]);
  await press(page, "times.h:1:9");
  assert.equal(await marked(page), "TIMES");
  await press(page, "P-code");
  assert.match((await shown(page, "#pcode")).join(), /not offered for C,/);
});

const BROKEN = { "a.cm": "void main(void) {\n  output(lost);\n  output(1)\n}\n" };
pageTest("a program with errors has a tree, and its errors are marked", BROKEN, async (page) => {
  assert.deepEqual(await shown(page, "#verdict"), ["2 errors"]);
  assert.deepEqual(await shown(page, "#source .has-error"), ["lost", ")"]);
  await page.locator("#problems button", { hasText: "undeclared-name" }).click();
  assert.equal(await chosen(page, "tree"), "argument: NAME_REFERENCE lost");
  await press(page, "P-code");
  assert.deepEqual(await shown(page, "#pcode"), ["No p-code: the program has errors."]);
});

const TWICE = { "a.cm": "int n;\nfloat n;\nvoid main(void) { }\n" };
pageTest("a problem leads to the other place that it concerns", TWICE, async (page) => {
  await page.locator("#problems button", { hasText: "1:5" }).click();
  assert.match((await shown(page, ".facts")).join(), /^at 1:5/);
});

const MARKUP = `</script><img src=x onerror=console.log(1)><!--<script>'&amp;`;
const NAME = `<img src=x onerror=console.log(2)>"'&amp;.c`;
const LINES = [
  `// ${MARKUP} /* SCRIPT */ /* STYLE */ "DATA" $&`,
  `#include "<b>.h"`,
  `char *s = TEXT "${MARKUP}";`,
  `#error ${MARKUP}'`,
];
const HOSTILE = { [NAME]: LINES.join("\n"), "<b>.h": `#define TEXT "${MARKUP}"\n` };
pageTest(
  "markup in comments, strings, messages and file names stays text",
  HOSTILE,
  async (page) => {
    assert.equal(await page.title(), `${NAME} · sema`);
    assert.equal(
      (await page.locator("#source [data-start]").allTextContents()).join(""),
      LINES.join(""),
    );
    assert((await shown(page, "#problems")).join().includes(MARKUP));
    assert.deepEqual(await shown(page, "#headers .own"), ["<b>.h"]);
    await clickSource(page, 3, "TEXT");
    for (const tab of ["Tokens", "Macros", "Tree"]) {
      await press(page, tab);
      assert((await shown(page, "[role=tabpanel]:not([hidden])")).join().includes(MARKUP), tab);
    }
    assert.deepEqual(
      [await page.locator("img").count(), await page.locator("script").count()],
      [0, 2],
    );
  },
);

const WIDE = {
  "a.c": `\ufeff/* é 😀 */\r\nint n;\rchar *s = "ü😀"; int f(void) { return n + 12; }\r\n`,
};
pageTest("accents, emoji and every line end keep places exact", WIDE, async (page) => {
  await page.locator("#tree .row", { hasText: "ü😀" }).click();
  assert.equal(await marked(page), `"ü😀"`);
  await clickSource(page, 3, "+");
  assert.equal(await marked(page), "n + 12");
  assert.deepEqual(await shown(page, ".facts"), ["at 3:38 type int"]);
  assert.deepEqual(await shown(page, "#source .is-keyword"), ["return"]);
});

const CHAIN = { "a.cm": `void main(void) { output(7${"+1".repeat(50000)}); }` };
pageTest("a tree 50,000 deep is shown with few elements", CHAIN, async (page) => {
  await clickSource(page, 1, "7");
  assert.match(await chosen(page, "tree"), /^\[5000\d\] left: LITERAL 7 int$/);
  await press(page, "Concrete");
  await press(page, "Expand");
  assert.equal(await marked(page), "7");
  assert((await page.locator("*").count()) < 30000);
});

const LONG = { "a.cm": `${`/* ${"é".repeat(100)} */\n`.repeat(6000)}${SUM["sum.cm"]}` };
pageTest(
  "--function opens one function of a file that is too long",
  LONG,
  async (page) => {
    assert.deepEqual(await shown(page, ".gutter"), ["6002"]);
    assert.equal(await marked(page), "int twice(int n) { return n * 2; }");
    await press(page, "Scopes");
    assert.match((await shown(page, "#scopes .caption")).slice(1).join(), /^function twice[^,]*$/);
  },
  ["--function", "twice"],
);

pageTest("an empty file has a page", { "a.c": "" }, async (page) => {
  assert.equal(await chosen(page, "tree"), "ROOT");
  await press(page, "Tokens");
  assert.deepEqual(await shown(page, "#tokens"), ["There are no tokens."]);
});

pageTest("the theme follows the system, and the button", SUM, async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator("[data-theme=dark]").waitFor();
  assert.notEqual(await background(), light);
  await press(page, "Light");
  assert.equal(await background(), light);
});

const TALL = {
  "a.c": `#include "a.h"\n${"int a;\n".repeat(999)}int ${"b".repeat(200)};\n${"int c;\n".repeat(999)}`,
  "a.h": "int h;\n",
};
pageTest("a scroll bar that appears does not scroll back to what is chosen", TALL, async (page) => {
  await clickSource(page, 2, "a");
  await scroll(page, "source", 1000);
  assert((await shown(page, ".gutter")).includes("1001"));
});

pageTest("a long tree that is collapsed keeps its rows and a choice", TALL, async (page) => {
  await press(page, "Expand");
  await scroll(page, "tree", 7000);
  await press(page, "Collapse");
  assert((await page.locator("#tree .row").count()) > 10);
  await clickSource(page, 3, "a");
  await press(page, "Collapse");
  assert.equal(await chosen(page, "tree"), "item: DECLARATION int a;");
});

const ODD = {
  "a.c": `#define S "a   b"\nchar *s[] = { S, "你好世界", "12345678" };\nint \u200bn;\n`,
};
pageTest(
  "blanks in strings, wide and unseen characters are shown as they are",
  ODD,
  async (page) => {
    assert.deepEqual(await shown(page, "#source .has-error"), ["\ufffd"]);
    await clickSource(page, 2, "S");
    assert.equal(await page.locator(".chosen .box-label").textContent(), `"a   b"`);
    const width = (/** @type {string} */ hasText) =>
      page.locator(".box", { hasText }).locator("rect").getAttribute("width");
    assert.equal(await width("你好世界"), await width("12345678"));
    await press(page, "Macros");
    assert.equal(await page.locator("#expansion pre").nth(1).textContent(), `"a   b"`);
  },
);

pageTest("a search for a short name finds that name", SUM, async (page) => {
  await page.locator("#search").fill("i");
  assert.deepEqual([await shown(page, "#search-count"), await marked(page)], [["1 of 4"], "i"]);
  await page.locator("#search").fill("if");
  assert.deepEqual(await shown(page, "#search-count"), ["1 of 1"]);
});

pageTest("the keys reach the ends of the source, the headers and the links", AREA, async (page) => {
  const type = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = () => page.evaluate(() => document.activeElement?.id);
  await type("s", "End", "ArrowLeft", "ArrowLeft");
  assert.equal(await marked(page), "margin");
  await type("Tab", "Tab", "Tab");
  assert.equal(await focused(), "tree-tab");
  await type("Shift+Tab", "ArrowRight", "Enter");
  assert.deepEqual(await shown(page, "#path"), ["times.h"]);
  await page.locator("#back").press("Enter");
  assert.equal(await focused(), "source");
  await page.locator(".trail .link").last().press("Enter");
  assert.equal(await focused(), "tree");
});

pageTest("the way back from a header keeps the reader's place", TALL, async (page) => {
  await scroll(page, "source", 500);
  await press(page, "a.h");
  await page.locator("#back").click();
  await page.locator(".gutter", { hasText: "501" }).waitFor();
});

const TWINS = {
  "a.c": `#include "x/t.h"\n#include "y/t.h"\n`,
  "x/t.h": "int x;",
  "y/t.h": "int y;",
};
pageTest("headers of one name are told apart", TWINS, async (page) => {
  assert.deepEqual(await shown(page, "#headers .own"), ["x/t.h", "y/t.h"]);
});

pageTest("text that has no node says why", AREA, async (page) => {
  await clickSource(page, 3, "margin");
  await page.keyboard.press("d");
  assert.match((await shown(page, "#details")).join(), /--headers/);
  assert.equal(await page.locator(".box.chosen").count(), 0);
});

pageTest(
  "--function leaves out the text around the function, and the headers",
  AREA,
  async (page) => {
    assert.deepEqual(await shown(page, ".gutter"), ["2", "3", "4"]);
    assert.equal(await page.locator("#headers button").count(), 0);
    await clickSource(page, 2, "margin");
    assert.match((await shown(page, "#details")).join(), /at 3:28 type long$/);
    await press(page, "Macros");
    await clickSource(page, 2, "SQUARE");
    assert.match((await shown(page, "#expansion")).join(), /#define TIMES/);
  },
  ["--function", "area"],
);

pageTest(
  "a narrow window has the controls, the title and the details in sight",
  SUM,
  async (page) => {
    for (const width of [820, 600]) {
      await page.setViewportSize({ width, height: 700 });
      await page.locator("#search").fill(width > 800 ? "call" : "binary");
      const fits = (/** @type {string} */ selector) =>
        page.locator(selector).evaluate((it) => it.scrollWidth <= it.clientWidth);
      assert.deepEqual([await fits("html"), await fits("h1")], [true, true]);
      const facts = await page.locator(".facts").boundingBox();
      assert(facts && facts.y + facts.height <= 700);
    }
  },
);

const NAMES = {
  "a.c":
    "int get(int);\nint get_all(int);\n#define ONE 1\n#define TWO 2\nint f(void) { return get(ONE) + get_all(TWO); }\n",
};
pageTest("a search takes whole names, and Escape clears it", NAMES, async (page) => {
  for (const [query, count] of [
    ["callee get", "1 of 1"],
    ["callee: get_all", "1 of 1"],
    ["callee:get", "1 of 1"],
    ["callee ge", "0 found"],
    ["calle", "1 of 2"],
  ]) {
    await page.locator("#search").fill(query);
    assert.deepEqual(await shown(page, "#search-count"), [count], query);
  }
  await page.keyboard.press("Escape");
  assert.deepEqual(
    [await shown(page, "#search-count"), await page.locator(".match").count()],
    [[""], 0],
  );
});

pageTest("the source and the macro calls can be searched", NAMES, async (page) => {
  await page.keyboard.press("f");
  await page.keyboard.type("GET_ALL(\n");
  assert.deepEqual(await shown(page, "#source-search-count"), ["2 of 2"]);
  assert.match((await shown(page, ".facts")).join(), /^at 5:33/);
  for (const key of ["Escape", "4", "/"]) await page.keyboard.press(key);
  await page.keyboard.type("two");
  assert.equal(await chosen(page, "macros"), "5:41 TWO 2");
});

const LOOP = {
  "a.pl0":
    "var x;\nbegin\n  x := 3;\n  while x > 0 do begin\n    x := x - 1\n  end;\n  if x = 0 then begin\n    ! x\n  end\nend.\n",
};
pageTest("`end` has the jump of its loop, and no code of another line", LOOP, async (page) => {
  await press(page, "P-code");
  await clickSource(page, 6, "end");
  assert.match(await chosen(page, "pcode"), /^\d+ jmp 0 \d+ end$/);
  await clickSource(page, 9, "end");
  assert.doesNotMatch(await chosen(page, "pcode"), /lod|lit/);
  await press(page, "Scopes");
  assert.match((await shown(page, "#scopes .heading")).join(), /Offset \(cells\)/);
  await press(page, "Graph");
  await page.locator("#graph .step", { hasText: "x > 0" }).click();
  assert.equal(await marked(page), "x > 0");
});

pageTest("an include is a link, and Back returns from it and from a macro", AREA, async (page) => {
  await clickSource(page, 3, "SQUARE");
  await press(page, "Macros");
  const before = [await marked(page), await chosen(page, "macros")];
  await press(page, "times.h:1:9");
  assert.equal(await chosen(page, "macros"), before[1]);
  await page.keyboard.press("b");
  await clickSource(page, 1, "shape");
  assert.deepEqual(await shown(page, "#path"), ["shape.h"]);
  await page.keyboard.press("b");
  assert.deepEqual([await marked(page), await chosen(page, "macros")], before);
});

pageTest("the problems have their labels, and their list can be resized", BROKEN, async (page) => {
  assert.match((await shown(page, "#problems")).join(), /add `;` here/);
  const height = () => page.locator("#problems").evaluate((list) => list.clientHeight);
  const before = await height();
  await page.locator("#problems-grip").press("ArrowUp");
  assert.equal(await height(), before + 44);
});

pageTest("the diagram can be read, and Enlarge enlarges it", SUM, async (page) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const fontSize = () =>
    page
      .locator(".box-kind")
      .first()
      .evaluate(
        (text) =>
          parseFloat(getComputedStyle(text).fontSize) *
          Number(/** @type {SVGTextElement} */ (text).getCTM()?.a),
      );
  const usual = await fontSize();
  await press(page, "Enlarge");
  assert(usual >= 11 && (await fontSize()) > 1.1 * usual);
});

const WORDY = {
  "a.cm": "void main(void) {\n  int aRatherLongName;\n  /* note */ aRatherLongName = 1;\n}\n",
};
pageTest("a narrow window cuts no name, and covers no chosen row", WORDY, async (page) => {
  await page.setViewportSize({ width: 400, height: 500 });
  for (const key of ["3", "End"]) await page.keyboard.press(key);
  const name = page.locator("#scopes [aria-selected=true] > :first-child");
  assert(await name.evaluate((cell) => cell.scrollWidth <= cell.clientWidth));
  for (const key of ["2", "End"]) await page.keyboard.press(key);
  const [row, details] = [
    await page.locator("#tokens [aria-selected=true]").boundingBox(),
    await page.locator("#details").boundingBox(),
  ];
  assert(row && details && row.y >= 0 && row.y + row.height <= Math.min(details.y + 1, 500));
});

pageTest(
  "the chosen theme outlasts a reload, and its highlight has contrast",
  WORDY,
  async (page) => {
    await press(page, "Dark");
    await page.reload();
    await page.locator("#tree .row", { hasText: "BLOCK" }).click();
    const contrast = await page
      .locator(".marked.is-comment")
      .first()
      .evaluate((piece) => {
        const { color, backgroundColor } = getComputedStyle(piece);
        const [text, ground] = [color, backgroundColor].map((rgb) => {
          const [red, green, blue] = (rgb.match(/\d+/g) ?? []).map(
            (part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4,
          );
          return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
        });
        return text / ground;
      });
    assert(contrast >= 4.5, String(contrast));
  },
);
