// Writes a page with the binary that `SEMA` names, and opens it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

/** @typedef {import("playwright-core").Page} Page */

export const browser = await launch();
after(() => browser.close());

/**
 * A test of the page of the first of `files`. A console error or any request fails it.
 * @param {string} title @param {Record<string, string>} files
 * @param {(page: Page) => Promise<void>} check @param {string[]} flags
 */
export function pageTest(title, files, check, flags = []) {
  test(title, async (context) => {
    const cwd = mkdtempSync(join(tmpdir(), "sema-page-"));
    context.after(() => rmSync(cwd, { recursive: true }));
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    const command = ["explore", "--out", "page.html", ...flags, Object.keys(files)[0]];
    const { status, stderr } = spawnSync(process.env.SEMA ?? "sema", command, { cwd });
    assert(status === 0 || status === 1, String(stderr));

    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    context.after(() => page.close());
    const url = pathToFileURL(join(cwd, "page.html")).href;
    /** @type {string[]} */
    const mishaps = [];
    page.on("console", (message) => mishaps.push(message.text()));
    page.on("pageerror", (error) => mishaps.push(error.message));
    page.on("request", (request) => request.url() === url || mishaps.push(request.url()));
    await page.goto(url);
    assert.deepEqual(mishaps, []);
    await check(page);
    assert.deepEqual(mishaps, []);
  });
}

/** What the matching elements show, with single blanks. @param {Page} page @param {string} selector */
export async function shown(page, selector) {
  const texts = await page.locator(selector).allInnerTexts();
  return texts.map((text) => text.replace(/\s+/g, " ").trim());
}

/** The source text that is highlighted. @param {Page} page */
export async function marked(page) {
  return (await page.locator("#source .marked").allTextContents()).join("");
}

/** The chosen row of a list. @param {Page} page @param {string} id */
export async function chosen(page, id) {
  return (await shown(page, `#${id} [aria-selected=true]`)).join();
}

/** Clicks the last `word` of a line. @param {Page} page @param {number} line @param {string} word */
export async function clickSource(page, line, word) {
  const row = page.locator(`#source [data-index="${line - 1}"] [data-start]`);
  await row.getByText(word, { exact: true }).last().click();
}

/** Scrolls a list to a row, and lets the page answer. @param {Page} page @param {string} id @param {number} row */
export async function scroll(page, id, row) {
  await page.locator(`#${id}`).evaluate(async (list, top) => {
    list.scrollTop = top;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }, row * 22);
}

/** @param {Page} page @param {string} name */
export async function press(page, name) {
  await page.locator("button").getByText(name, { exact: true }).click();
}
