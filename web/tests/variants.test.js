// Variants in the app: their rules are drawn, followed and kept.

import assert from "node:assert/strict";
import { test } from "node:test";
import { checkLooks, readBoard } from "#tests/harness.js";
import { APP, openTab, outlined, paste, press, sees, shows, withApp } from "./app.js";

/** @import { Page } from "playwright-core" */

const KILLER =
  ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~4~R1C3~R2C3.Cage~9~R1C4~R2C4~R3C4.Cage~8~R2C2~R3C2~R4C2" +
  ".Cage~6~R3C1~R4C1.Cage~3~R4C3~R4C4";
const SUMS = ["3", "4", "9", "8", "6", "3"];
const SOLUTION = "1234341221434321";
const EMPTY = ".".repeat(16);
/** Every kind of mark, with no solution in mind. */
const MIXTURE =
  ".Diagonal~1.Windoku.AntiKnight.Cage~15~R1C1~R1C2~R2C1.Cage~9~R1C2~R1C3.Cage~7~R9C1~R9C3" +
  ".Thermo~R5C1~R6C2~R7C2.Arrow~R1C9~R2C9~R3C8.WhiteDot~R5C4~R5C5.BlackDot~R5C5~R5C6" +
  ".X~R8C8~R9C8.V~R9C8~R9C9";

/** @type {(view: string, rules: string, clues: string) => string} */
const link = (view, rules, clues) =>
  `#v=1&view=${view}&rules=${rules}&clues=${clues.replaceAll(".", "0")}`;

/** @param {Page} page */
async function sums(page) {
  await page.locator(".sums").first().waitFor();
  return page.locator(".board").first().locator(".sums text").allTextContents();
}

test("a pasted variant is drawn, keeps its rules when a clue changes, and can drop them", () =>
  withApp("", async (page) => {
    await paste(page, `${KILLER}.~R4C4_1`);
    assert.deepEqual(await sums(page), SUMS);
    await sees(page, "One solution");
    await page.keyboard.press("4");
    await sees(page, "Clues clash");
    await page.getByText("the cage at r1c1").waitFor();
    await press(page, "Undo");
    await press(page, "Share");
    assert.equal(await page.innerText("[data-copy=puzzle] code"), `${KILLER}.~R4C4_1`);
    const shared = new URL(await page.innerText("[data-copy=link] code"));
    assert.equal(shared.hash, link("enter", KILLER, "...............1"));
    await press(page, "Close");
    await press(page, "Drop the extra rules");
    await sees(page, "Several solutions");
    await shows(page, "...............1");
    assert.equal(await page.locator(".cages").count(), 0);
  }));

test("a rule that we lack is refused by name, in a paste and in a link", () =>
  withApp(link("enter", KILLER, EMPTY), async (page) => {
    await paste(page, ".Renban~R1C1~R1C2");
    await page.getByText("Renban is not supported").waitFor();
    const app = page.url().split("#")[0];
    const damaged = {
      [link("play", ".Shape~4x4.Whisper~R1C1~R1C2", EMPTY)]: "Whisper is not supported",
      [link("play", "<b>bold</b>", EMPTY)]: "“<b>bold</b>”",
      [link("play", KILLER, EMPTY).split("&clues")[0]]: "no “clues”",
    };
    for (const [hash, message] of Object.entries(damaged)) {
      await page.goto(app + hash);
      await page.getByRole("alert").getByText(message).waitFor();
      assert.deepEqual(await sums(page), SUMS);
    }
  }));

test("marks and clashes follow the rules, and the game is stored with them", () =>
  withApp(link("play", ".Shape~4x4.AntiKnight", EMPTY), async (page) => {
    await page.getByText("a knight’s move apart").waitFor();
    await press(page, "Fill in the marks");
    await page.locator(".candidate").first().waitFor();
    await page.keyboard.press("1");
    // r2c3 is a knight's move from r1c1, and r2c4 is nothing to it.
    assert.deepEqual((await readBoard(page)).candidates.slice(6, 8), ["234", "1234"]);
    for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "1"])
      await page.keyboard.press(key);
    await page.locator(".spot.bad").first().waitFor();
    assert.deepEqual(await outlined(page, "bad"), [0, 6]);

    const app = page.url().split("#")[0];
    await page.goto(app);
    await shows(page, "1.....1.........");
    await page.goto(`${app}#v=1&view=play&box=2x2&puzzle=${"0".repeat(16)}`);
    await shows(page, EMPTY);
  }));

test("a killer is hinted at, explained and watched with its cages", () =>
  withApp(link("enter", KILLER, EMPTY), async (page) => {
    await sees(page, "One solution");
    await openTab(page, "Play");
    for (const name of ["Hint", "Which technique?", "Show the step"]) await press(page, name);
    await page.locator(".step-reason").getByText("cage").waitFor();
    for (const tab of ["Explain", "Watch"]) {
      await openTab(page, tab);
      await shows(page, EMPTY);
      await press(page, "Last");
      await shows(page, SOLUTION);
      assert.deepEqual(await sums(page), SUMS);
    }
  }));

test("it generates the rules that are chosen, and then a classic puzzle again", () =>
  withApp("", async (page) => {
    await page.getByLabel("Size").selectOption("6×6");
    for (const name of ["killer", "jigsaw", "Generate"]) await press(page, name);
    assert.ok((await sums(page)).length > 6);
    await page.getByText("It is easy").waitFor();
    assert.match(page.url(), /&rules=\.Shape~6x6\.NoBoxes\.Jigsaw~.*Cage/);
    for (const name of ["killer", "jigsaw", "Generate"]) await press(page, name);
    await page.waitForURL(/&box=2x3&puzzle=/);
  }));

test("a board with every kind of rule fits a phone and a projector", () =>
  checkLooks("variant", APP + link("play", MIXTURE, ".".repeat(81)), async (page) => {
    await press(page, "Fill in the marks");
    await page.locator(".candidate").first().waitFor();
  }));
