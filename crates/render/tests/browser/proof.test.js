import assert from "node:assert/strict";
import { test } from "node:test";
import { checkLooks, isOnScreen, ninefold, withPage, writePage } from "./harness.js";
import { assertFillsOneScreen, HARD } from "./traces.js";

/** @import { Page } from "playwright-core" */

const file = writePage(["explain", HARD, "--html"]);
/** @type {{ step: number, details: string[] }[]} */
const steps = ninefold(["explain", HARD, "-f", "jsonl"])
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const branching = steps.find(({ details }) => details.length > 1) ?? assert.fail("there is none");
const longest = steps.reduce((a, b) => (b.details.join().length > a.details.join().length ? b : a));

/** @type {(page: Page, step: { step: number }) => Promise<void>} */
const open = (page, { step }) => page.locator("#steps button").nth(step).click();

/** @param {Page} page */
const look = (page) =>
  page.evaluate(() => ({
    text: document.querySelector(".proof [aria-current]")?.textContent ?? "",
    lit: document.querySelectorAll("#stage .link:not(.faint)").length,
    faint: document.querySelectorAll("#stage .link.faint").length,
    cells: [...document.querySelectorAll("#stage .spot")].map((spot) =>
      Number(spot.getAttribute("data-cell")),
    ),
  }));

test("a proof is played a branch at a time, and each sentence lights its own arrows", () =>
  withPage(file, async (page) => {
    await open(page, branching);
    assert.equal(await page.locator("#stage .link").count(), 0);
    for (const passage of branching.details) {
      let drawn = 0;
      for (const sentence of passage.split(/(?<=\.) (?=\[\d+\] )/)) {
        await page.keyboard.press("ArrowDown");
        const { text, lit, faint, cells } = await look(page);
        assert.deepEqual([text, faint], [sentence, drawn]);
        if (!sentence.includes("Without")) assert.equal(lit === 0, sentence.includes("Suppose"));
        assert.ok(cells.length > 0);
        for (const cell of cells) {
          assert.ok(text.includes(`r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`), text);
        }
        drawn += lit;
      }
    }
  }));

test("a proof that is left while it plays draws no more", () =>
  withPage(file, async (page) => {
    await open(page, longest);
    const proof = page.getByRole("group", { name: "Proof" });
    await proof.getByLabel("Speed").selectOption("4");
    await page.clock.install();
    await proof.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(600);
    assert.ok((await look(page)).lit + (await look(page)).cells.length > 0);
    await open(page, { step: 0 });
    await page.clock.runFor(600);
    assert.deepEqual(await look(page), { text: "", lit: 0, faint: 0, cells: [] });
  }));

test("the board and the sentence are on screen together", () =>
  checkLooks("proof", file, async (page) => {
    await open(page, longest);
    for (let inference = 0; inference < 9; inference++) await page.keyboard.press("ArrowDown");
    assert.ok(await isOnScreen(page.locator("#stage")));
    assert.ok(await isOnScreen(page.locator(".proof [aria-current]")));
    await assertFillsOneScreen(page);
  }));
