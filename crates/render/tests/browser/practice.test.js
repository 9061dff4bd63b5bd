import assert from "node:assert/strict";
import { test } from "node:test";
import { checkLooks, clickCandidate, ninefold, readBoard, withPage, writePage } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @param {string} technique */
function exercise(technique) {
  const args = ["learn", technique, "--practice", "--seed", "0"];
  const shown = ninefold([...args, "--answer", "show"]);
  const others = shown.split("Also right:")[1]?.split(";") ?? [];
  const answers = [shown.split("\n")[0], ...others].map(candidatesIn);
  return { file: writePage([...args, "--html"]), answers };
}

/**
 * The cells and digits of notation such as `r1c2,r1c3<>56`, each with 1 if it is placed.
 * @param {string} notation
 */
function candidatesIn(notation) {
  return [...notation.matchAll(/([rc\d,]+)(<>|=)(\d+)/g)].flatMap(([, cells, sign, digits]) =>
    [...cells.matchAll(/r(\d)c(\d)/g)].flatMap(([, row, column]) =>
      [...digits].map((digit) => [
        Number(row) * 9 + Number(column) - 10,
        Number(digit),
        Number(sign === "="),
      ]),
    ),
  );
}

/**
 * Marks just these candidates, and returns the verdict.
 * @param {Page} page
 * @param {number[][]} candidates
 */
async function submit(page, candidates) {
  await page.getByRole("button", { name: "Clear" }).click();
  const placingTakesTwo = await page.getByText("mark it twice").isVisible();
  for (const [cell, digit, placed] of candidates) {
    await clickCandidate(page, cell, digit);
    if (placed && placingTakesTwo) await clickCandidate(page, cell, digit);
  }
  await page.getByRole("button", { name: "Check" }).click();
  return page.locator(".verdict").getAttribute("data-verdict");
}

const pair = exercise("naked-pair");

test("every instance that the terminal accepts is right on the page", async () => {
  for (const { file, answers } of [exercise("hidden-single"), exercise("xy-chain")]) {
    await withPage(file, async (page) => {
      for (const answer of answers.filter((answer) => answer.length > 0)) {
        assert.equal(await submit(page, answer), "right");
      }
    });
  }
});

test("part of an answer is incomplete, and a true digit removed is wrong", () => {
  const { file, answers } = exercise("hidden-quad");
  return withPage(file, async (page) => {
    const [[cell, digit]] = answers[0];
    const solution = ninefold(["solve", (await readBoard(page)).grid]);
    assert.equal(await submit(page, [[cell, digit]]), "incomplete");
    assert.equal(await submit(page, [...answers[0], [cell, Number(solution[cell])]]), "wrong");
    assert.equal(await submit(page, answers[0]), "right");
  });
});

test("the answer stays hidden until it is asked for, and the next position is new", () =>
  withPage(pair.file, async (page) => {
    const { grid } = await readBoard(page);
    const removals = page.locator(".cell .candidate.bad");
    assert.equal(await removals.count(), 0);
    await page.getByRole("button", { name: "Show" }).click();
    assert.equal(await removals.count(), pair.answers[0].length);
    await page.getByRole("button", { name: "Next" }).click();
    assert.equal(await removals.count(), 0);
    assert.notEqual((await readBoard(page)).grid, grid);
  }));

test("it fits a phone and a projector", () =>
  checkLooks("practice", pair.file, (page) => submit(page, pair.answers[0])));
