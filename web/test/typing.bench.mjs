// Times keys in the playground: from the key's event until the page has its diagnostics.
//
// Usage: npm run bench -- FILE. The file has no errors, and has lines that start with `return `.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../serve.mjs";
import { launch } from "./chromium.mjs";

const TYPED = "nosuchname + 1 + ";
const ROUNDS = 6;
/** In milliseconds. With the longer one, the views are made anew between two keys. */
const GAPS = [60, 250];

const path = process.argv[2];
const text = readFileSync(path, "utf8");
const { server, url } = await serve(join(import.meta.dirname, "../site"), 0);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
await page.goto(url);
await page.getByText("no problems").waitFor();
await page
  .locator("#file")
  .setInputFiles({ name: basename(path), mimeType: "text/plain", buffer: Buffer.from(text) });
await page.locator("#path", { hasText: basename(path) }).waitFor();

const lines = text.split("\n");
const middle = lines.findIndex(
  (line, index) => index > lines.length / 2 && line.trim().startsWith("return "),
);
for (const key of ["s", "Control+Alt+g"]) await page.keyboard.press(key);
await page
  .locator(".cm-dialog input")
  .fill(`${middle + 1}:${lines[middle].indexOf("return ") + "return ".length}`);
await page.keyboard.press("Enter");
await sleep(2000);

const samples = await page.evaluateHandle(() => {
  /** @type {number[]} */
  const times = [];
  let pressed = 0;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const verdict = /** @type {HTMLElement} */ (document.getElementById("verdict"));
  new MutationObserver(() => {
    // Asking for a size makes the browser lay the page out.
    if (pressed && verdict.offsetWidth > 0) times.push(performance.now() - pressed);
    pressed = 0;
  }).observe(verdict, { childList: true });
  return times;
});

console.log(
  "| Lines | Gap between keys | Keys | Median | p95 | Slowest |\n|---|---|---|---|---|---|",
);
for (const delay of GAPS) {
  for (let round = 0; round < ROUNDS; round++) {
    await page.keyboard.type(TYPED, { delay });
    await page.locator("#problems", { hasText: "nosuchname" }).waitFor();
    for (let count = 0; count < TYPED.length; count++)
      await page.keyboard.press("Backspace", { delay });
    await page.getByText("no problems").waitFor();
  }
  const times = (await samples.evaluate((all) => all.splice(0))).sort((one, other) => one - other);
  const at = (/** @type {number} */ share) =>
    `${times[Math.ceil(share * times.length) - 1].toFixed(1)} ms`;
  console.log(
    `| ${lines.length} | ${delay} ms | ${times.length} | ${at(0.5)} | ${at(0.95)} | ${at(1)} |`,
  );
}
await browser.close();
server.close();
