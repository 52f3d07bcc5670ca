// Times keys in the playground: from the key's event until the page has its diagnostics.
//
// Chromium runs no task between a key and the frame that draws it, so a worker's answer is for the
// frame after that at best. The last columns count from the key's frame.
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
  /** @type {{sinceKey: number, sinceFrame: number, isInNextFrame: boolean}[]} */
  const times = [];
  let [pressed, drawn, frames] = [0, 0, 0];
  const press = (/** @type {KeyboardEvent} */ event) => {
    [pressed, frames] = [event.timeStamp, 0];
    requestAnimationFrame(() => {
      [drawn, frames] = [performance.now(), 1];
      requestAnimationFrame(() => frames++);
    });
  };
  addEventListener("keydown", press, true);
  const verdict = /** @type {HTMLElement} */ (document.getElementById("verdict"));
  new MutationObserver(() => {
    // Asking for a size makes the browser lay the page out.
    const now = verdict.offsetWidth > 0 ? performance.now() : NaN;
    if (pressed)
      times.push({
        sinceKey: now - pressed,
        sinceFrame: frames > 0 ? now - drawn : 0,
        isInNextFrame: frames <= 1,
      });
    pressed = 0;
  }).observe(verdict, { childList: true });
  return times;
});

/** The median and the 95th percentile. @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  return [0.5, 0.95]
    .map((share) => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(1)} ms`)
    .join(", ");
}

console.log(`${lines.length} lines. A cell has the median and the 95th percentile.\n`);
console.log(
  "| Gap between keys | Keys | From the key | From its frame | In the next frame |\n|---|---|---|---|---|",
);
for (const delay of GAPS) {
  for (let round = 0; round < ROUNDS; round++) {
    await page.keyboard.type(TYPED, { delay });
    await page.locator("#problems", { hasText: "nosuchname" }).waitFor();
    for (let count = 0; count < TYPED.length; count++)
      await page.keyboard.press("Backspace", { delay });
    await page.getByText("no problems").waitFor();
  }
  const keys = await samples.evaluate((all) => all.splice(0));
  const [sinceKey, sinceFrame] = [
    keys.map((key) => key.sinceKey),
    keys.map((key) => key.sinceFrame),
  ].map(summary);
  console.log(
    `| ${delay} ms | ${keys.length} | ${sinceKey} | ${sinceFrame} | ${keys.filter((key) => key.isInNextFrame).length} |`,
  );
}
await browser.close();
server.close();
