// Nothing that a person enters is lost: to another tab, to a link, or to a browser that stores nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EASY, HARD } from "#tests/traces.js";
import { link, openTab, pointAt, press, sees, shows, withApp } from "./app.js";

test("two tabs add to one game, and each shows the other's moves", () =>
  withApp(link("play", EASY), async (page) => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await shows(other, EASY);
    for (const key of ["4", "ArrowRight", "6"]) await page.keyboard.press(key);
    await shows(other, `5346${EASY.slice(4)}`);
    await pointAt(other, 5);
    await other.keyboard.press("8");
    await shows(page, `534678${EASY.slice(6)}`);
    await page.reload();
    await shows(page, `534678${EASY.slice(6)}`);
    await press(page, "Undo");
    await shows(other, `5346${EASY.slice(4)}`);
  }));

test("a move adds to what is stored, even if the tab was not told of it", () =>
  withApp(link("play", EASY), async (page) => {
    await page.keyboard.press("4");
    // A page hears nothing of its own writing, as one that is asleep hears nothing of another's.
    await page.evaluate(() => {
      const key = `${Object.keys(localStorage).find((each) => each.includes("game"))}`;
      localStorage[key] = '{"version":1,"moves":[[[2,4,0]],[[5,8,0]]],"done":2}';
    });
    for (const key of ["ArrowRight", "6"]) await page.keyboard.press(key);
    await shows(page, `534678${EASY.slice(6)}`);
  }));

test("the list leads back to a game, and to typed clues, after another link", () =>
  withApp(link("play", EASY), async (page) => {
    const app = page.url().split("#")[0];
    await page.keyboard.press("4");
    await openTab(page, "Enter");
    await press(page, "Clear");
    await page.keyboard.type("123");
    await page.goto(app + link("play", HARD));
    await shows(page, HARD);
    await page.goto(app);
    await shows(page, HARD);

    await press(page, "Games");
    const states = page.locator(".games b");
    assert.deepEqual(await states.allTextContents(), ["Not begun", "50 cells to go"]);
    await states.first().click();
    await sees(page, "Several solutions");
    await shows(page, "123".padEnd(81, "."));

    await press(page, "Games");
    for (const item of await page.locator(".games li").all())
      await item.getByText("Remove").click();
    await page.getByText("Put back").last().click();
    await page.reload();
    await press(page, "Games");
    assert.equal(await states.count(), 1);
    await states.click();
    await page.locator(`main [data-grid="534${EASY.slice(3)}"]`).waitFor();
  }));

test("where the browser refuses to store, a game still outlasts a change of view", () =>
  withApp(link("play", EASY), async (page) => {
    await page.keyboard.press("4");
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    for (const key of ["ArrowRight", "6"]) await page.keyboard.press(key);
    await page.getByRole("alert").getByText("not being kept").waitFor();
    for (const tab of ["File", "Play"]) await openTab(page, tab);
    await shows(page, `5346${EASY.slice(4)}`);
  }));
