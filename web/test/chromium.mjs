// Starts the Chromium on the path, or the one that `CHROMIUM_BIN` names.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const executablePath = process.env.CHROMIUM_BIN ?? onPath.find(existsSync);
  assert(executablePath, "Chromium is not installed");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
    ignoreDefaultArgs: ["--hide-scrollbars"],
  });
}
