// What the browser tests share. `cargo xtask browser` runs every `*.test.js` in this folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

export const PHONE = { width: 375, height: 740 };
/** The default, since fewer pixels are quicker to draw. Many projectors have no more. */
export const LAPTOP = { width: 1280, height: 720 };

/** @param {string} name */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set: run \`cargo xtask browser\``);
}

const folder = mkdtempSync(join(tmpdir(), "ninefold-pages-"));
const browser = await chromium.launch({
  executablePath: setting("CHROMIUM"),
  // For fixtures, which import the components from their own files.
  args: ["--allow-file-access-from-files"],
});
let pagesWritten = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A path in a folder that is removed after the tests.
 * @param {string} name
 */
export const scratchFile = (name) => join(folder, name);

/**
 * Runs `ninefold`, which must succeed, and returns its standard output.
 * @param {string[]} args
 * @param {string} [input]
 */
export function ninefold(args, input = "") {
  return execFileSync(setting("NINEFOLD"), args, {
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1 << 28,
  });
}

/**
 * Runs `ninefold` with a new file's path as its last argument, and returns that path.
 * @param {string[]} args These end with the flag that takes the path, such as `--html`.
 * @param {string} [input]
 */
export function writePage(args, input) {
  const file = scratchFile(`page-${++pagesWritten}.html`);
  ninefold([...args, file], input);
  return file;
}

/**
 * Opens `file` from disk, and hands it to `use`. Fails if the page logs an error or a warning,
 * throws, opens a dialog, or asks for anything but itself.
 * @param {string} file Its path, and perhaps a fragment after `#`.
 * @param {(page: Page) => Promise<unknown>} use
 * @param {BrowserContextOptions & { fixture?: boolean }} [options] A fixture may load local files.
 */
export async function withPage(file, use, { fixture = false, ...options } = {}) {
  const [path, fragment] = file.split(/(?=#)/);
  const url = pathToFileURL(path).href;
  const context = await browser.newContext({ viewport: LAPTOP, offline: true, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(`exception: ${error.stack}`));
  page.on("dialog", (dialog) => {
    faults.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) faults.push(`console: ${message.text()}`);
  });
  page.on("request", (request) => {
    const isOwn = request.url() === url || request.url().startsWith("blob:");
    const allowed = isOwn || (fixture && request.url().startsWith("file:"));
    if (!allowed) faults.push(`request: ${request.url()}`);
  });
  try {
    await page.goto(url + (fragment ?? ""));
    if (faults.length === 0) await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Checks that a page needs no sideways scrolling on a phone or a projector, and saves a screenshot
 * of each, in light and dark, as `target/screenshots/NAME-SCREEN-THEME.png`.
 * @param {string} name
 * @param {string} file
 * @param {(page: Page) => Promise<unknown>} [prepare] Brings the page to a state worth seeing.
 */
export async function checkLooks(name, file, prepare) {
  for (const [screen, viewport] of Object.entries({ phone: PHONE, projector: LAPTOP })) {
    /** @param {Page} page */
    const look = async (page) => {
      try {
        await prepare?.(page);
      } finally {
        // A failure is when the pictures are wanted most.
        for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
          await page.emulateMedia({ colorScheme });
          const path = join(setting("SCREENSHOTS"), `${name}-${screen}-${colorScheme}.png`);
          await page.screenshot({ path, fullPage: true, animations: "disabled" });
        }
      }
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= viewport.width, `${name} is ${width}px wide on a ${screen}`);
    };
    await withPage(file, look, { viewport, hasTouch: viewport === PHONE });
  }
}

/**
 * What is drawn on the first board within `scope`: the grid as a line, and the pencil marks of each
 * cell, such as `"247"`, marked or not.
 * @param {Page | Locator} scope
 */
export function readBoard(scope) {
  const board = scope.locator(".board").first();
  return board.locator(".cell").evaluateAll((cells) => ({
    grid: cells.map((cell) => cell.querySelector(".value")?.textContent ?? ".").join(""),
    candidates: cells.map((cell) => (cell.querySelector(".value") ? "" : cell.textContent)),
  }));
}

/**
 * Clicks a candidate with the mouse, on the first board within `scope`.
 * @param {Page | Locator} scope
 * @param {number} cell From 0 to 80.
 * @param {number} digit
 */
export function clickCandidate(scope, cell, digit) {
  const board = scope.locator(".board").first();
  return board.locator(`.cell[data-cell="${cell}"] [data-digit="${digit}"]`).click({ force: true });
}

/**
 * The smallest size, in pixels on the screen, of the SVG text that matches `selector`.
 * @param {Page} page
 * @param {string} selector
 */
export async function smallestText(page, selector) {
  const sizes = await page
    .locator(selector)
    .evaluateAll((/** @type {SVGTextElement[]} */ texts) =>
      texts.map(
        (text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0),
      ),
    );
  assert.ok(sizes.length > 0, `there is no ${selector}`);
  return Math.min(...sizes);
}

/**
 * The names of the visible controls that are too small for a finger.
 * @param {Page} page
 */
export function smallControls(page) {
  return page.locator("button:visible, select:visible").evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return Math.min(width, height) < 43.9;
      })
      .map((control) => control.ariaLabel ?? control.textContent),
  );
}

/**
 * Whether all of the element is on the screen.
 * @param {Locator} element
 */
export function isOnScreen(element) {
  return element.evaluate((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });
}

/**
 * The selectors whose first match is not all to be seen: it is off the screen, scrolled out of its
 * box, or under something else. A scripted click would scroll to it, and so prove nothing. This
 * runs in the page.
 * @param {string[]} selectors
 */
export function hiddenParts(selectors) {
  return selectors.filter((selector) => {
    const part = document.querySelector(selector);
    if (!part) return true;
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const whole = part.closest("svg") ?? part;
    /** @type {(x: number, y: number) => boolean} */
    const isShown = (x, y) => whole.contains(document.elementFromPoint(x, y));
    // Corners may be round, so the points lie a little within them.
    return ![left + 6, right - 6].every((x) => isShown(x, top + 3) && isShown(x, bottom - 3));
  });
}
