import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { hiddenParts, setting, smallControls } from "#tests/harness.js";
import { press, withApp } from "./app.js";
import { PICTURED, SCENES, viewport } from "./scenes.js";

/** @import { Page } from "playwright-core" */
/** @import { Scene } from "./scenes.js" */

const TOUCHED = ["360x640", "390x844", "768x1024", "844x390"];
const POINTED = ["800x600", "1024x768", "1280x720", "1920x1080"];

/**
 * What is wrong with the scene on this screen.
 * @param {Page} page
 * @param {string} screen
 * @param {Scene} scene
 */
async function faultsOn(page, screen, { seen, isLong }) {
  const { width, height } = viewport(screen);
  const { scrollWidth, scrollHeight } = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return { scrollWidth, scrollHeight };
  });
  const small = TOUCHED.includes(screen) ? await smallControls(page) : [];
  return [
    ...(await page.evaluate(hiddenParts, seen)).map((part) => `${part} is out of sight`),
    ...small.map((name) => `${name} is too small for a finger`),
    ...(scrollWidth > width ? ["it scrolls sideways"] : []),
    ...(width >= 1280 && !isLong && scrollHeight > height ? ["it takes more than one screen"] : []),
    ...(await page.evaluate(crowdedCounters)),
  ].map((fault) => `${screen}: ${fault}`);
}

/** The counters that run into the one after them. */
function crowdedCounters() {
  const boxes = [...document.querySelectorAll(".counters dd")].map((counter) => {
    const text = new Range();
    text.selectNodeContents(counter);
    return text.getBoundingClientRect();
  });
  return boxes
    .filter((box, at) => boxes[at + 1]?.top === box.top && boxes[at + 1].left - box.right < 6)
    .map(() => "two counters read as one number");
}

for (const [name, scene] of Object.entries(SCENES)) {
  test(`${name} is in view on every screen`, async () => {
    /** @type {string[]} */
    const faults = [];
    for (const screens of [TOUCHED, POINTED]) {
      /** @param {Page} page */
      const look = async (page) => {
        for (const step of scene.presses ?? []) {
          await (step.startsWith(".") ? page.locator(step).first().waitFor() : press(page, step));
        }
        for (const part of scene.seen) await page.locator(part).first().waitFor();
        for (const screen of screens) {
          await page.setViewportSize(viewport(screen));
          await page.evaluate(() => scrollTo(0, 0));
          faults.push(...(await faultsOn(page, screen, scene)));
          if (!PICTURED.includes(screen)) continue;
          await page.screenshot({
            path: join(setting("SCREENSHOTS"), `app-${name}-${screen}.png`),
          });
        }
      };
      const hasTouch = screens === TOUCHED;
      const colorScheme = hasTouch ? "light" : "dark";
      await withApp(scene.hash, look, { viewport: viewport(screens[0]), hasTouch, colorScheme });
    }
    assert.deepEqual(faults, []);
  });
}
