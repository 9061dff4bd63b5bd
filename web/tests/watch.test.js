// Explaining, watching and learning: the pages' components, fed by the worker.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ninefold, readBoard } from "#tests/harness.js";
import { EASY, HARD, seek, traceEvents } from "#tests/traces.js";
import { link, openTab, pointAt, press, sees, shows, withApp } from "./app.js";

test("the steps are the command's, and a reload or Back returns to the same one", () =>
  withApp(link("explain", EASY), async (page) => {
    const third = JSON.parse(ninefold(["explain", EASY, "-f", "jsonl"]).split("\n")[2]).text;
    await seek(page, 3);
    assert.equal(await page.innerText(".step-reason"), third);
    await page.reload();
    assert.equal(await page.innerText(".step-reason"), third);
    await page.getByRole("link", { name: "Read the lesson" }).click();
    await page.locator("article.lesson").waitFor();
    await page.goBack();
    await page.locator(".walkthrough").getByText(third).waitFor();
  }));

test("every algorithm can be watched, and ends as the command says", () =>
  withApp(link("watch", EASY), async (page) => {
    const menu = page.getByLabel("Algorithm", { exact: true });
    await menu.waitFor();
    const options = menu.locator("option:not([value=race])");
    const strategies = await options.evaluateAll((all) =>
      all.map((it) => `${it.getAttribute("value")}`),
    );
    assert.ok(strategies.length >= 6);
    for (const strategy of strategies) {
      await menu.selectOption(strategy);
      await page.locator(`.player[data-strategy=${strategy}]`).waitFor();
      await press(page, "Last");
      assert.equal(await page.innerText(".sentence"), traceEvents(EASY, strategy).at(-1)?.text);
    }
  }));

test("a race is run again with a changed clue, and Back undoes that", () =>
  withApp(link("watch", EASY), async (page) => {
    await page.getByLabel("Algorithm", { exact: true }).selectOption("race");
    await press(page, "backtrack");
    await press(page, "Change a clue");
    await pointAt(page, 2);
    await page.keyboard.press("1");
    await sees(page, "No solution");
    await press(page, "Run again");
    await press(page, "Last");
    assert.deepEqual(await page.locator(".lane .tag").allTextContents(), [
      "No solution",
      "No solution",
    ]);
    await page.goBack();
    await shows(page, EASY);
  }));

test("in Change a clue, Backspace and Ctrl-Z take a digit back, and closing applies the rest", () =>
  withApp(link("watch", EASY), async (page) => {
    await press(page, "Change a clue");
    const dialog = page.getByRole("dialog");
    await pointAt(page, 3);
    for (const key of ["6", "Backspace"]) await page.keyboard.press(key);
    assert.equal((await readBoard(dialog)).grid, EASY);
    await page.keyboard.press("Control+z");
    await press(page, "Close");
    await page.locator(`.player [data-grid="53.6${EASY.slice(4)}"]`).waitFor();
  }));

test("after the menu of algorithms, a letter skips and does not choose again", () =>
  withApp(link("watch", EASY), async (page) => {
    const menu = page.getByLabel("Algorithm", { exact: true });
    await menu.focus();
    await menu.selectOption("forward-checking");
    await page.locator(".player[data-strategy=forward-checking]").waitFor();
    await page.keyboard.press("d");
    assert.equal(await page.textContent(".tag"), "Dead end");
    assert.equal(await menu.inputValue(), "forward-checking");
  }));

test("each tab returns to where it was left, and a reload to the same inference", () =>
  withApp(link("explain", HARD, "&at=1"), async (page) => {
    const inference = page.locator(".story [aria-current]");
    await inference.waitFor();
    for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    const sentence = await inference.innerText();
    const [, steps] = (await page.locator("#step .eyebrow").textContent())?.split(" of ") ?? [];
    assert.equal(await page.innerText("#controls .readout"), `1 / ${steps}`);
    await page.reload();
    assert.equal(await inference.innerText(), sentence);

    await openTab(page, "Watch");
    await page.locator(".player").waitFor();
    await seek(page, 40);
    await openTab(page, "Learn");
    await page.locator('a[data-route="x-wing"]').click();
    await sees(page, "Your turn");
    await page.mouse.wheel(0, 500);
    await page.waitForFunction(() => scrollY === 500);
    await page.getByRole("link", { name: "Explain", exact: true }).dispatchEvent("click");
    await page.locator(".walkthrough").waitFor();
    assert.equal(await inference.innerText(), sentence);
    await openTab(page, "Watch");
    await page.locator(".player").waitFor();
    await openTab(page, "Watch");
    assert.equal(await page.getByLabel("Position").inputValue(), "40");
    await openTab(page, "Learn");
    await sees(page, "Your turn");
    await page.waitForFunction(() => scrollY === 500);
  }));

test("a proof of uniqueness that is cut short shows the solution that it found", () =>
  withApp(link("watch", HARD, "&s=mrv&limit=2&at=999999"), async (page) => {
    assert.match(await page.innerText(".sentence"), /^Cut short.* 1 solution/);
    await shows(page, ninefold(["solve", HARD]).trim());
  }));

test("an algorithm's lesson leads to Watch, in place of shell commands", () =>
  withApp("#v=1&view=learn&page=backtracking", async (page) => {
    const watch = page.locator(".watch a").first();
    await watch.waitFor();
    assert.equal(await page.locator(".shell:visible").count(), 0);
    await watch.click();
    await page.locator("[data-strategy=backtrack]").waitFor();
  }));

test("a player that has been left stops, and hears no more keys", () =>
  withApp(link("watch", HARD), async (page) => {
    await press(page, "Play");
    await openTab(page, "Enter");
    await sees(page, "One solution");
    await page.keyboard.press("End");
    await page.keyboard.press("g");
    assert.doesNotMatch(page.url(), /&at=/);
  }));

test("the course has lessons and fresh practice, and keeps its progress", () =>
  withApp("#v=1&view=learn", async (page) => {
    await page.locator('a[data-route="rules"]').first().click();
    await page.locator(".neighbours a").last().click();
    await page.getByRole("link", { name: /Practise on more/ }).click();
    await page.getByText("← The lesson").waitFor();
    await page.reload();
    await page.getByRole("button", { name: "Check" }).waitFor();
    assert.match(await page.title(), /^Practice/);
    await press(page, "Share");
    assert.match(
      await page.innerText("[data-copy=command] code"),
      /^ninefold learn \S+ --practice --seed 0$/,
    );
    await press(page, "Close");
    await openTab(page, "Learn");
    await page.locator('a.done[data-route="rules"]').first().waitFor();
  }));
