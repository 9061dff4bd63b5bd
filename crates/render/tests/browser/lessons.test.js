import assert from "node:assert/strict";
import { test } from "node:test";
import { checkLooks, ninefold, readBoard, withPage, writePage } from "./harness.js";

const course = writePage(["learn", "--html"]);
const lessonPage = (/** @type {string} */ topic) => writePage(["learn", topic, "--html"]);

test("the course's index leads through every lesson, each with its figures drawn", () =>
  withPage(course, async (page) => {
    const names = ninefold(["learn"]).match(/(?<=^ {2})\S+/gm) ?? assert.fail("no lessons");
    assert.equal(await page.locator("#index a").count(), names.length);
    await page.locator("#index a").first().click();
    for (const name of names) {
      const lesson = page.locator("article:visible");
      assert.equal(await lesson.getAttribute("id"), name);
      const drawn = await lesson.locator("figure:has(svg, table)").count();
      assert.ok(drawn > 0 && drawn === (await lesson.locator("figure").count()), name);
      await lesson.locator(".neighbours a").last().dispatchEvent("click");
    }
    assert.ok(await page.locator("#index").isVisible());
  }));

test("a worked example can be hidden, to be looked for first", () =>
  withPage(lessonPage("x-wing"), async (page) => {
    const figure = page.locator("figure").first();
    assert.equal(await figure.locator(".cell .candidate.primary").count(), 4);
    await figure.getByRole("button", { name: "Show the pattern" }).click();
    assert.equal(await figure.locator(".cell .candidate:not(.plain)").count(), 0);
    assert.ok(await figure.locator(".step-reason").isHidden());
  }));

test("the tiny search ends in the solver's solution", () =>
  withPage(lessonPage("propagation"), async (page) => {
    const figure = page.locator("figure").first();
    const puzzle = (await readBoard(figure)).grid;
    await figure.getByRole("button", { name: "Step forward" }).click();
    await page.keyboard.press("End");
    assert.equal((await readBoard(figure)).grid, ninefold(["solve", puzzle]).trim());
  }));

test("the dancing links unhook, and all return", () =>
  withPage(lessonPage("dancing-links"), async (page) => {
    const links = () =>
      page.locator(".tie.linked").evaluateAll((ties) => ties.map((tie) => tie.innerHTML));
    const before = await links();
    await page.getByText("Cover A,").first().click();
    assert.equal(await page.locator(".entry.unhooked").count(), 2);
    assert.equal((await links()).length, before.length - 3);
    await page.keyboard.press("End");
    assert.equal(await page.locator(".entry.unhooked").count(), 0);
    assert.deepEqual(await links(), before);
  }));

test("they fit a phone and a projector", async () => {
  await checkLooks("course", course);
  await checkLooks("course-lesson", course, (page) => page.click("#index [href='#x-wing']"));
  await checkLooks("lesson-aic", lessonPage("aic"));
  await checkLooks("lesson-simd", lessonPage("simd"));
  for (const topic of ["backtracking", "exact-cover", "dancing-links"]) {
    await checkLooks(`lesson-${topic}`, lessonPage(topic), (page) =>
      page.locator(".story li").nth(4).click(),
    );
  }
});
