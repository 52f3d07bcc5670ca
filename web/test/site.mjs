// Serves the playground that `build.mjs` has built, and uses it by the keyboard.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../serve.mjs";
import { browser, shown } from "./browser.mjs";

/** @import { Page } from "playwright-core" */

const { server, url } = await serve(join(import.meta.dirname, "../site"), 0);
after(() => server.close());
/** In milliseconds. Only a failure waits so long. */
const PATIENCE = 30_000;

/**
 * A console message, or a request to another server, fails it.
 * @param {string} title @param {(page: Page) => Promise<void>} check
 */
export function siteTest(title, check, width = 1280) {
  test(title, async (test) => {
    const context = await browser.newContext({ viewport: { width, height: 720 } });
    test.after(() => context.close());
    /** @type {string[]} */
    const mishaps = [];
    context.on("console", (message) => mishaps.push(message.text()));
    context.on("weberror", (error) => mishaps.push(String(error.error().stack)));
    context.on(
      "request",
      (request) => request.url().startsWith(url) || mishaps.push(request.url()),
    );
    const page = await context.newPage();
    await page.goto(url);
    await sees(page, "#verdict", "no problems");
    try {
      await check(page);
    } finally {
      assert.deepEqual(mishaps, []);
    }
  });
}

/** Waits until `read` gives what is expected. @param {() => Promise<string>} read @param {string | RegExp} expected */
export async function becomes(read, expected) {
  const end = Date.now() + PATIENCE;
  for (;;) {
    const found = await read();
    if (typeof expected === "string" ? found === expected : expected.test(found)) return;
    if (Date.now() > end) assert.fail(`expected ${expected}, found ${found}`);
    await sleep(15);
  }
}

/** Several elements are joined by `|`. @param {Page} page @param {string} selector @param {string | RegExp} expected */
export function sees(page, selector, expected) {
  return becomes(async () => (await shown(page, selector)).join("|"), expected);
}

/** @param {Page} page @param {string[]} all */
export async function keys(page, ...all) {
  for (const key of all) await page.keyboard.press(key);
}

/** Reaches a control outside the editor with `Tab`. @param {Page} page @param {string} selector */
export async function tabTo(page, selector, key = "Tab") {
  for (let presses = 0; presses < 40; presses++) {
    if (await page.evaluate((wanted) => document.activeElement?.matches(wanted), selector)) return;
    await keys(page, key);
  }
  assert.fail(`${selector} cannot be reached`);
}

/** The lines in sight. @param {Page} page */
export async function source(page) {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** As the Open button does. @param {Page} page @param {string} name @param {string | Buffer} text */
export async function openFile(page, name, text) {
  await page.locator("#verdict").evaluate((chip) => (chip.textContent = "opening"));
  await page
    .locator("#file")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await sees(page, "#verdict", /problems|error|warning/);
}

/** Whether all of it is in the window, with nothing over it. @param {Page} page @param {string} selector */
export function isInSight(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      element.contains(document.elementFromPoint(Math.max(left, 0) + 14, y)),
    );
  });
}
