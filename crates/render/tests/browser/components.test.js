import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { clickCandidate, readBoard, withPage } from "./harness.js";

/** @import { Page } from "playwright-core" */

const FIXTURE = fileURLToPath(new URL("components.html", import.meta.url));

/** @param {(page: Page) => Promise<unknown>} use */
const withComponents = (use) => withPage(FIXTURE, use, { fixture: true, hasTouch: true });

/** @param {Page} page */
const position = async (page) => Number(await page.getAttribute("main", "data-position"));

test("the board draws digits, candidates, marks and links", () =>
  withComponents(async (page) => {
    const { grid, candidates } = await readBoard(page);
    assert.equal(grid, "53467....6..195".padEnd(81, "."));
    assert.deepEqual([candidates[0], candidates[5], candidates[70]], ["", "12479", "124579"]);
    const counts = { ".given": 7, ".guess": 1, ".spot": 5, ".unit": 2, ".strong": 1, ".weak": 2 };
    for (const [selector, count] of Object.entries(counts)) {
      assert.equal(await page.locator(selector).count(), count, selector);
    }
  }));

test("candidates are picked by mouse, keyboard and touch, and only candidates", () =>
  withComponents(async (page) => {
    await clickCandidate(page, 80, 9);
    for (const key of ["ArrowUp", "ArrowLeft", "3", "4"]) await page.keyboard.press(key);
    await page.locator('.cell[data-cell="20"] [data-digit="1"]').tap({ force: true });
    await page.getByRole("button", { name: "7" }).tap();
    assert.equal(await page.textContent("#picked"), "9r9c9 4r8c8 7r3c3 ");
  }));

test("the transport steps by key and by button, and stays within its ends", () =>
  withComponents(async (page) => {
    const keys = { ArrowLeft: 0, ArrowRight: 1, "Shift+ArrowRight": 11, End: 30, Home: 0 };
    for (const [key, expected] of Object.entries(keys)) {
      await page.keyboard.press(key);
      assert.equal(await position(page), expected, key);
    }
    const buttons = { Last: 30, "Step back": 29, First: 0, "Step forward": 1 };
    for (const [name, expected] of Object.entries(buttons)) {
      await page.getByRole("button", { name }).click();
      assert.equal(await position(page), expected, name);
    }
  }));

test("the transport plays at its speed, pauses, and stops at the end", () =>
  withComponents(async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.keyboard.press("Space");
    await page.clock.runFor(3500);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.clock.runFor(2000);
    assert.equal(await position(page), 3);
    await page.keyboard.press("+");
    await page.keyboard.press("Space");
    await page.clock.runFor(500);
    assert.equal(await position(page), 30);
    assert.ok(await page.getByRole("button", { name: "Play" }).isVisible());
  }));
