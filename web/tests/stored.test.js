// Links and stored state. The texts here are version 1 as users have it: never change one to make
// a test pass.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readBoard } from "#tests/harness.js";
import { EASY, HARD } from "#tests/traces.js";
import { gridOn, link, press, sees, shows, withApp } from "./app.js";

/** @import { Page } from "playwright-core" */

const CLUES = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const GAME_KEY = `ninefold.game.puzzle=${CLUES}`;
const PLAYING = `{"version":1,"link":"#v=1&view=play&puzzle=${CLUES}"}`;

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const LINKS = {
  [`#v=1&view=enter&puzzle=${CLUES}`]: (page) => shows(page, EASY),
  [`#v=1&view=explain&at=7&puzzle=${CLUES}`]: (page) => page.getByText("Step 7 of").waitFor(),
  [`#v=1&view=watch&s=dlx&limit=2&at=9999&puzzle=${CLUES}`]: (page) =>
    page.getByText("so the solution is unique").waitFor(),
  [`#v=1&view=watch&s=backtrack,dlx&clock=nodes&at=60&puzzle=${CLUES}`]: async (page) => {
    await page.getByText("1st · 51").waitFor();
    assert.equal(await page.getByLabel("The clock counts").inputValue(), "nodes");
  },
  "#v=1&view=learn&page=x-wing/practice": (page) => page.getByText("← The lesson").waitFor(),
  [`#v=1&view=watch&s=ac3&puzzle=${CLUES}`]: async (page) =>
    assert.equal(await page.getByLabel("Algorithm", { exact: true }).inputValue(), "propagate"),
  "#v=1&view=file": (page) => sees(page, "A collection"),
  "#v=1&view=play&box=2x2&symbols=0ABC&marks=f.6.c.f.f.f.f.f.f.f.f.f.f.f.f.f&puzzle=0__C____________":
    async (page) => {
      await shows(page, "0..C............");
      assert.deepEqual((await readBoard(page)).candidates.slice(1, 3), ["AB", "BC"]);
    },
};

/**
 * Opens the app with no link, once these items are in storage.
 * @param {Page} page
 * @param {Record<string, string>} items
 */
async function visitWith(page, items) {
  await page.evaluate((all) => void Object.assign(localStorage, all), items);
  await page.goto(page.url().split("#")[0]);
}

test("links of version 1 open", () =>
  withApp("", async (page) => {
    const app = page.url().split("#")[0];
    for (const [hash, check] of Object.entries(LINKS)) {
      await page.goto(app + hash);
      await check(page);
      assert.equal(await page.locator(".notice").count(), 0, hash);
    }
  }));

test("a link opens with the punctuation of its sentence after it", () =>
  withApp("", async (page) => {
    const app = page.url().split("#")[0];
    for (const [clues, ending] of [
      [CLUES, "."],
      [HARD, ")."],
      [EASY, ","],
    ]) {
      await page.goto(app + link("play", clues) + ending);
      await shows(page, clues.replaceAll("0", "."));
      assert.equal(await page.locator(".notice").count(), 0, ending);
    }
  }));

test("the link to share is version 1", () =>
  withApp(link("explain", EASY), async (page) => {
    await press(page, "Step forward");
    await press(page, "Share");
    const shared = new URL(await page.innerText("[data-copy=link] code"));
    assert.equal(shared.hash, `#v=1&view=explain&at=1&puzzle=${CLUES}`);
    assert.equal(await page.innerText("[data-copy=puzzle] code"), EASY);
  }));

test("stored state of version 1 resumes, with what can be undone and redone", () =>
  withApp("", async (page) => {
    await visitWith(page, {
      "ninefold.theme": "dark",
      "ninefold.place": PLAYING,
      [GAME_KEY]: '{"version":1,"moves":[[[3,0,34]],[[2,4,0]],[[3,6,34]]],"done":2}',
    });
    await shows(page, `534${EASY.slice(3)}`);
    assert.equal((await readBoard(page)).candidates[3], "26");
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
    await press(page, "Redo");
    await shows(page, `5346${EASY.slice(4)}`);
  }));

test("a game from before marks had kinds is listed, and its marks are taken for partial", () =>
  withApp("", async (page) => {
    // A lone 1 in r1c3, which is a 4.
    await visitWith(page, { [GAME_KEY]: '{"version":1,"moves":[[[2,0,1]],[[3,6,0]]],"done":2}' });
    await press(page, "Games");
    await page.getByRole("link", { name: "50 cells to go" }).click();
    await press(page, "Check");
    await sees(page, "No mistakes");
    assert.equal((await readBoard(page)).candidates[2], "1");
  }));

test("damaged state is ignored, and that of a later version is left alone", () =>
  withApp("", async (page) => {
    for (const game of ["{", "null", '{"version":1,"moves":[[[81,1,0]],7],"done":2}']) {
      await visitWith(page, { "ninefold.place": PLAYING, [GAME_KEY]: game });
      await page.getByText("51 cells to go").waitFor();
    }
    await visitWith(page, { [GAME_KEY]: '{"version":2}' });
    await page.keyboard.press("4");
    assert.match(await page.getByRole("alert").innerText(), /newer Ninefold/);
    assert.equal(await page.evaluate((key) => localStorage[key], GAME_KEY), '{"version":2}');
  }));

test("a damaged link gets a message in which its text stays text, and the puzzle stays", () =>
  withApp(link("enter", EASY), async (page) => {
    const app = page.url().split("#")[0];
    const damaged = {
      [link("play", CLUES.slice(0, 64))]: "64 cells instead of 81",
      [link("play", `${CLUES.slice(1)}x`)]: "“x”, which is no digit",
      [link("<b>bold</b>", CLUES)]: "“<b>bold</b>”",
      [link("play", CLUES, "&box=9x9")]: "“box” cannot be “9x9”",
      [`#v=2&view=play&puzzle=${CLUES}`]: "needs a newer Ninefold",
      "#v=1&view=play": "no “puzzle”",
      "#%E0%A4%A": "no “v”",
    };
    for (const [hash, message] of Object.entries(damaged)) {
      await page.goto(app + hash);
      await page.getByRole("alert").getByText(message).waitFor();
      assert.equal(await gridOn(page), EASY);
    }
  }));
