import assert from "node:assert/strict";
import { test } from "node:test";
import {
  checkLooks,
  clickCandidate,
  ninefold,
  PHONE,
  readBoard,
  withPage,
  writePage,
} from "./harness.js";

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

test("in the BUG exercise, placing the digit that is left is right", () => {
  const { file, answers } = exercise("bug");
  return withPage(file, async (page) => {
    const [[cell]] = answers[0];
    const solution = ninefold(["solve", (await readBoard(page)).grid]);
    assert.equal(await submit(page, [[cell, Number(solution[cell]), 1]]), "right");
    assert.equal(await submit(page, answers[0]), "right");
    assert.equal(await submit(page, [[cell, answers[0][0][1], 1]]), "wrong");
  });
});

test("a round keeps its place and its marks, and says when it is over", () =>
  withPage(pair.file, async (page) => {
    await submit(page, pair.answers[0]);
    await page.getByRole("button", { name: "Next" }).click();
    const { grid, candidates } = await readBoard(page);
    const cell = candidates.findIndex((marks) => marks);
    await clickCandidate(page, cell, Number(candidates[cell]?.[0]));
    await page.reload();
    assert.equal((await readBoard(page)).grid, grid);
    assert.equal(await page.locator(".cell .candidate.bad").count(), 1);
    for (const name of ["Back", "Next", "Show", "Clear", "Undo"]) {
      await page.getByRole("button", { name }).click();
    }
    assert.equal(await page.locator(".cell .candidate.bad").count(), 1);
    for (const name of ["Next", "Next", "Next", "Next", "Finish"]) {
      await page.getByRole("button", { name }).click();
    }
    assert.match(await page.locator(".round-end").innerText(), /solved 1 of 6 positions/);
  }));

test("progress stored as version 1 keeps opening", () =>
  withPage(pair.file, async (page) => {
    const stored = '{"version":1,"rounds":{"naked-pair/0":{"at":2,"solved":[0,2],"claims":[]}}}';
    await page.evaluate((text) => localStorage.setItem("ninefold.course", text), stored);
    await page.reload();
    assert.equal(await page.locator(".question code").innerText(), "3 of 6, solved");
  }));

test("damaged progress is ignored, and that of a later version is left alone", () =>
  withPage(pair.file, async (page) => {
    const damaged = { version: 1, rounds: { "naked-pair/0": { at: "x", claims: ["r0c0=<", 3] } } };
    const later = { version: 2, rounds: { "naked-pair/0": { at: 4 } } };
    for (const stored of ["{", JSON.stringify(damaged), JSON.stringify(later)]) {
      await page.evaluate((text) => localStorage.setItem("ninefold.course", text), stored);
      await page.reload();
      await page.getByText("1 of 6").waitFor();
      await page.getByRole("button", { name: "Next" }).click();
      await page.getByText("2 of 6").waitFor();
    }
    const kept = await page.evaluate(() => localStorage.getItem("ninefold.course"));
    assert.equal(kept, JSON.stringify(later));
  }));

test("on a phone, the verdict comes into view", () => {
  const viewport = { ...PHONE, height: 600 };
  /** @param {Page} page */
  const check = async (page) => {
    const button = page.getByRole("button", { name: "Check" });
    await button.evaluate((element) => element.scrollIntoView({ block: "end" }));
    await button.dispatchEvent("click");
    const box = (await page.locator(".verdict").boundingBox()) ?? assert.fail("no verdict");
    assert.ok(box.y >= 0 && box.y + box.height <= viewport.height, JSON.stringify(box));
  };
  return withPage(pair.file, check, { viewport });
});

test("it fits a phone and a projector", () =>
  checkLooks("practice", pair.file, (page) => submit(page, pair.answers[0])));
