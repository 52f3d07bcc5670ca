import assert from "node:assert/strict";
import { test } from "node:test";

import { documentFilters } from "../src/documents";

void test("a header is served by its name, and only with C", () => {
  const byName = (servesC: boolean) => documentFilters(servesC).filter((filter) => !filter.language);
  assert.deepEqual(byName(true), [{ scheme: "file", pattern: "**/*.h" }]);
  assert.deepEqual(byName(false), []);
});
