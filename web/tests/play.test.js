import assert from "node:assert/strict";
import { test } from "node:test";
import { isOnScreen, ninefold, PHONE, readBoard } from "#tests/harness.js";
import { EASY, HARD, pencilMarks } from "#tests/traces.js";
import { gridOn, link, outlined, pointAt, press, puzzlesIn, sees, shows, withApp } from "./app.js";

/** With its first blank rightly filled. */
const BEGUN = `534${EASY.slice(3)}`;

test("the keyboard alone writes, marks and undoes, and a reload loses none of it", () =>
  withApp(link("play", EASY), async (page) => {
    for (const key of "ArrowRight Space 2 4 Space ArrowLeft 4 ArrowLeft 9".split(" ")) {
      await page.keyboard.press(key);
    }
    assert.equal(await page.textContent(".grid-input [role=status]"), "r1c2: clue 3");
    await page.reload();
    await shows(page, BEGUN);
    assert.equal((await readBoard(page)).candidates[3], "2");
    await page.keyboard.press("Control+z");
    const { grid, candidates } = await readBoard(page);
    assert.deepEqual([grid, candidates[3]], [EASY, "24"]);
    await press(page, "Redo");
    await press(page, "Start again");
    assert.equal(await gridOn(page), EASY);
    await press(page, "Fill in the marks");
    await page.locator(".candidate").first().waitFor();
    assert.deepEqual((await readBoard(page)).candidates, pencilMarks(EASY));
  }));

test("a clash shows at once, and a mistake only on request", () =>
  withApp(link("play", EASY), async (page) => {
    await page.keyboard.press("5");
    await page.locator(".spot.bad").first().waitFor();
    assert.deepEqual(await outlined(page, "bad"), [0, 2]);
    await page.keyboard.press("1");
    await page.locator(".spot.bad").first().waitFor({ state: "detached" });
    await press(page, "Check");
    await sees(page, "1 mistake");
    assert.deepEqual(await outlined(page, "bad"), [2]);
    await press(page, "Mend for me");
    await press(page, "Check");
    await sees(page, "No mistakes");
  }));

test("marks that are only some of the candidates are no mistake, and no hint rests on them", async () => {
  /** @type {(puzzle: string, cells: number[]) => Promise<void>} */
  const hintsAsIfUnmarked = (puzzle, cells) =>
    withApp(link("play", puzzle), async (page) => {
      await press(page, "Pencil");
      for (const cell of cells) {
        await pointAt(page, cell);
        await page.keyboard.press("1");
      }
      for (const name of ["Hint", "Which technique?", "Show the step"]) await press(page, name);
      const [first] = ninefold(["hint", puzzle, "-f", "jsonl"]).split("\n");
      assert.equal(await page.innerText(".step-reason"), JSON.parse(first).text);
    });
  await hintsAsIfUnmarked(EASY, [2, 18]);
  await hintsAsIfUnmarked(HARD, [1]);
});

test("a corrected digit gives back the marks that it hid, and one crossed off is a mistake", () =>
  withApp(link("play", EASY), async (page) => {
    await page.keyboard.press("1");
    await press(page, "Fill in the marks");
    await page.locator(".candidate").first().waitFor();
    await page.keyboard.press("4");
    assert.deepEqual((await readBoard(page)).candidates, pencilMarks(BEGUN));
    await press(page, "Check");
    await sees(page, "No mistakes");
    for (const key of ["ArrowRight", "Space", "6"]) await page.keyboard.press(key);
    await press(page, "Check");
    await sees(page, "1 mistake");
  }));

test("no button moves under a finger that taps twice", () =>
  withApp(
    link("play", EASY),
    async (page) => {
      const places = () =>
        page
          .locator(".tools button")
          .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().y));
      const before = await places();
      await page.keyboard.press("1");
      await press(page, "Check");
      await sees(page, "1 mistake");
      assert.deepEqual(await places(), before);
      await page.getByRole("button", { name: "Mend for me" }).dblclick();
      assert.deepEqual(await places(), before);
      assert.equal(await gridOn(page), EASY);
    },
    { viewport: PHONE, hasTouch: true },
  ));

test("keys reach the board after a dialog, and after the theme is switched", () =>
  withApp(link("play", EASY), async (page) => {
    for (const name of ["Share", "Close"]) await press(page, name);
    await page.keyboard.press("4");
    await shows(page, BEGUN);
    await page.getByLabel("Swap light and dark").click();
    await page.keyboard.press("Delete");
    await shows(page, EASY);
  }));

test("on a phone, a hint goes from the place to the technique to the step, and to its lesson", () =>
  withApp(
    link("play", EASY),
    async (page) => {
      const step = JSON.parse(ninefold(["hint", EASY, "-f", "jsonl"]));
      const coach = page.locator(".coach");
      await press(page, "Hint");
      await coach.getByText(ninefold(["hint", EASY, "--reveal", "where"]).trim()).waitFor();
      assert.doesNotMatch(await coach.innerText(), /single/i);
      assert.equal(await page.locator(".grid-input .unit").count(), 1);
      assert.equal(await page.locator(".grid-input .spot").count(), 0);
      await press(page, "Which technique?");
      await sees(page, "Hidden single");
      await press(page, "Show the step");
      assert.equal(await page.innerText(".step-reason"), step.text);
      assert.equal(await page.locator(".grid-input .candidate.good").count(), 1);
      assert.ok(await isOnScreen(coach));
      assert.ok(await isOnScreen(page.locator(".grid-input .spot.good")));
      await page.getByRole("link", { name: "Read the lesson" }).tap();
      await page.locator("article.lesson").waitFor();
      assert.match(await page.title(), /^Hidden single/);
      await page.goBack();
      await pointAt(page, 2, "tap");
      await page.getByRole("button", { name: "4" }).tap();
      await shows(page, BEGUN);
    },
    { viewport: PHONE, hasTouch: true },
  ));

test("hints alone solve a puzzle that needs eliminations", () => {
  const [puzzle] = puzzlesIn("levels/hard.txt");
  return withApp(link("play", puzzle), async (page) => {
    let steps = 0;
    while ((await gridOn(page)).includes(".")) {
      await page.keyboard.press("?");
      await page.waitForFunction(() => document.querySelector(".coach .primary"));
      await page.keyboard.type("???");
      assert.ok(++steps < 200);
    }
    await sees(page, "Solved!");
    assert.ok(steps > puzzle.split(".").length - 1);
    assert.equal(await gridOn(page), ninefold(["solve", puzzle]).trim());
  });
});

test("a 4×4 is played to its end", () =>
  withApp(link("play", "1..4341221434321", "&box=2x2"), async (page) => {
    await page.keyboard.press("3");
    await press(page, "Check");
    await sees(page, "1 mistake");
    await page.keyboard.press("2");
    await press(page, "Hint");
    for (const more of ["Which technique?", "Show the step", "Take the step"]) {
      await press(page, more);
    }
    await sees(page, "Solved!");
  }));
