// The harness must notice the faults that it promises to, or every other test is worth less.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { scratchFile, withPage } from "./harness.js";

const FAULTS = {
  console: "<script>console.error('oops')</script>",
  exception: "<script>missing()</script>",
  request: "<img src='beside.svg'>",
};

writeFileSync(scratchFile("beside.svg"), "<svg xmlns='http://www.w3.org/2000/svg'/>");

for (const [kind, markup] of Object.entries(FAULTS)) {
  test(`a page fails by ${kind}`, async () => {
    const file = scratchFile(`${kind}.html`);
    writeFileSync(file, markup);
    await assert.rejects(
      withPage(file, async () => {}),
      new RegExp(`${kind}: `),
    );
  });
}
