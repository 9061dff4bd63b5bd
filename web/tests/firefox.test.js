// The main tests again, in Firefox. Playwright drives only a build of its own, and Puppeteer a stock one.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { hiddenParts, ninefold, setting } from "#tests/harness.js";
import { EASY } from "#tests/traces.js";
import { APP, link } from "./app.js";
import { PICTURED, SCENES, viewport } from "./scenes.js";

/** @import { Page } from "puppeteer-core" */

/** What to click, and the text that must then appear. */
const WALK = [
  [".tabs ::-p-text(Play)", "51 cells to go"],
  [".keypad ::-p-text(4)", "50 cells to go"],
  [".tools ::-p-text(Hint)", "Where to look"],
  [".tabs ::-p-text(Explain)", "51 steps to the solution"],
  [".tabs ::-p-text(Watch)", "The search tree"],
  ["[aria-label=Last]", "4,208 nodes"],
  [".tabs ::-p-text(Learn)", "X-wing"],
  ["a[data-route=x-wing]", "Your turn"],
];

const browser = await puppeteer.launch({ browser: "firefox", executablePath: setting("FIREFOX") });
after(() => browser.close());

/** @type {(page: Page, text: string) => Promise<unknown>} */
const sees = (page, text) => page.waitForSelector(`main ::-p-text("${text}")`);

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.locator(`::-p-xpath(//button[.="${name}"])`).click();

/**
 * Opens the app in a new tab, with nothing stored for later tests. An exception fails it.
 * @param {string} hash
 * @param {(page: Page) => Promise<unknown>} use
 */
async function withTab(hash, use) {
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(pathToFileURL(APP).href + hash);
  await use(page);
  await page.evaluate(() => localStorage.clear());
  await page.close();
  assert.deepEqual(faults, []);
}

test("Firefox rates, hints, explains, traces and teaches", () =>
  withTab(link("enter", EASY), async (page) => {
    await sees(page, "It is easy");
    for (const [control, text] of WALK) {
      await page.locator(control).click();
      await sees(page, text);
    }
  }));

test("in Firefox, two tabs add to one game", () =>
  withTab(link("play", EASY), async (page) => {
    await press(page, "4");
    await withTab(link("play", EASY), async (other) => {
      await sees(other, "50 cells to go");
      await press(other, "6");
      await page.bringToFront();
      await sees(page, "49 cells to go");
      await page.reload();
      await page.waitForSelector(`[data-grid="5346${EASY.slice(4)}"]`);
    });
  }));

test("in Firefox, partial marks are no mistake, and no hint rests on them", () =>
  withTab(link("play", EASY), async (page) => {
    for (const name of ["Pencil", "1", "Hint"]) await press(page, name);
    await sees(page, ninefold(["hint", EASY, "--reveal", "where"]).trim());
  }));

for (const name of ["enter", "play-step", "explain-proof", "watch-clue", "race", "practice"]) {
  const { hash, presses = [], seen } = SCENES[name];
  test(`in Firefox, ${name} is in view`, () =>
    withTab(hash, async (page) => {
      for (const step of presses) {
        await (step.startsWith(".") ? page.waitForSelector(step) : press(page, step));
      }
      for (const part of seen) await page.waitForSelector(part);
      for (const screen of PICTURED) {
        await page.setViewport(viewport(screen));
        await page.evaluate(() => scrollTo(0, 0));
        await page.screenshot({ path: `${setting("SCREENSHOTS")}/firefox-${name}-${screen}.png` });
        assert.deepEqual(await page.evaluate(hiddenParts, seen), [], screen);
      }
    }));
}
