import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkLooks, ninefold, scratchFile, setting, withPage, writePage } from "./harness.js";

/** @import { Page } from "playwright-core" */

const PAPERS = ["A4", "Letter"].flatMap((format) => [{ format }, { format, landscape: true }]);
const A4 = { width: 794, height: 1123 };
const COUNT = 13;
const puzzles = ninefold(["generate", "-n", `${COUNT}`, "--seed", "1"]);

/**
 * The puzzles or the answers as lines, going by where each digit is drawn.
 * @param {Page} page
 * @param {"Puzzle" | "Answer"} part
 * @param {number} [size]
 */
function readGrids(page, part, size = 9) {
  return page.locator(`g[aria-label^=${part}]`).evaluateAll(
    (grids, size) =>
      grids.map((grid) => {
        const frame = grid.getBoundingClientRect();
        const cells = Array(size * size).fill(".");
        for (const digit of grid.querySelectorAll("text")) {
          const { x, y, width, height } = digit.getBoundingClientRect();
          const row = Math.floor((size * (y + height / 2 - frame.y)) / frame.height);
          const column = Math.floor((size * (x + width / 2 - frame.x)) / frame.width);
          cells[row * size + column] = digit.textContent;
        }
        return `${cells.join("")}\n`;
      }),
    size,
  );
}

/**
 * How many boards and words leave their sheet or run into another.
 * @param {Page} page
 */
function countMisplaced(page) {
  return page.locator(".sheet > g:not(.rule)").evaluateAll((items) => {
    /** @param {DOMRect} a @param {DOMRect} b */
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return items.filter((item) => {
      const box = item.getBoundingClientRect();
      const sheet = item.parentElement?.getBoundingClientRect();
      const others = items.filter((other) => other !== item);
      const leaves = !sheet || box.right > sheet.right + 1 || box.bottom > sheet.bottom + 1;
      return leaves || others.some((other) => meet(box, other.getBoundingClientRect()));
    }).length;
  });
}

/** @param {Page} page @param {Parameters<Page["pdf"]>[0]} paper */
async function countPages(page, paper) {
  return (await page.pdf(paper)).toString("latin1").match(/\/Type \/Page\b/g)?.length;
}

test("the sheet shows the puzzles, their levels and their solutions", async () => {
  await withPage(writePage(["print", "-o"], puzzles), async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.equal((await readGrids(page, "Puzzle")).join(""), puzzles);
    assert.equal((await readGrids(page, "Answer")).join(""), ninefold(["solve"], puzzles));
    const ratings = ninefold(["rate", "-f", "jsonl"], puzzles).trim().split("\n");
    const levels = ratings.map((line) => JSON.parse(line).level);
    const pages = levels.map((_, index) => `page ${Math.floor(index / 6) + 1}`);
    assert.deepEqual(await page.locator(".remark").allTextContents(), [...levels, ...pages]);
    const numbers = levels.map((_, index) => `${index + 1}`);
    assert.deepEqual(await page.locator(".number").allTextContents(), [...numbers, ...numbers]);
  });
});

test("with --paper, each sheet is one page of that size", () =>
  withPage(writePage(["print", "--paper", "148x210mm", "-o"], puzzles), async (page) => {
    const sheets = await page.locator(".sheet").count();
    assert.equal(await countPages(page, { preferCSSPageSize: true }), sheets);
  }));

for (const perPage of [1, 2, 4, 6]) {
  test(`at ${perPage} a page, each sheet is one page of A4 or Letter, either way up`, async () => {
    const file = writePage(["print", "--per-page", `${perPage}`, "-o"], puzzles);
    await withPage(file, async (page) => {
      await page.emulateMedia({ media: "print" });
      assert.equal(await countMisplaced(page), 0);
      for (const paper of PAPERS) {
        const expected = Math.ceil(COUNT / perPage) + Math.ceil(COUNT / 12);
        assert.equal(await countPages(page, paper), expected, JSON.stringify(paper));
      }
    });
  });
}

for (const [size, boxRows, pages] of [
  [4, 2, 2],
  [6, 2, 2],
  [12, 3, 2],
  [16, 4, 3],
  [25, 5, 5],
]) {
  test(`${size}×${size} puzzles are drawn with their boxes, and with room to write`, () => {
    const lines =
      readFileSync(`puzzles/sizes/${size}x${size}.txt`, "utf8").match(/^[.\w]{16,}/gm) ?? [];
    const three = `${lines.slice(0, 3).join("\n")}\n`;
    return withPage(writePage(["print", "-o"], three), async (page) => {
      await page.emulateMedia({ media: "print" });
      await page.setViewportSize(A4);
      assert.equal((await readGrids(page, "Puzzle", size)).join(""), three);
      assert.equal((await readGrids(page, "Answer", size)).join(""), ninefold(["solve"], three));
      const thick = await page.locator(".thick path").first().getAttribute("d");
      const [width, height] = [(240 * size) / boxRows, 240 * boxRows];
      assert.ok(
        thick?.includes(`M0 0 ${width} 0 ${width} ${height} 0 ${height}z`),
        "the first box",
      );
      assert.equal(await page.locator(".sheet").count(), pages);
      const side = (await page.locator("g[aria-label]").first().boundingBox())?.width ?? 0;
      assert.ok(((side / 96) * 25.4) / size > 6, "a cell is too small to write in");
    });
  });
}

test("given pencil marks are printed", () => {
  const solution = ninefold(["solve"], puzzles).slice(0, 81);
  const only = (/** @type {string} */ digit) => digit.padStart(Number(digit), ".").padEnd(9, ".");
  const line = `123456789${[...solution.slice(1)].map(only).join("")}`;
  return withPage(writePage(["print", line, "-o"]), async (page) => {
    assert.equal(await page.textContent(".marks"), "123456789");
  });
});

test("a variant is printed with its rules, and so is its answer", () => {
  const killer = ".Shape~4x4.AntiKnight.Cage~3~R1C1~R1C2.Cage~7~R2C1~R2C2.~R1C1_1~R1C3_3~R2C1_4";
  return withPage(writePage(["print", killer, "-o"]), async (page) => {
    await page.emulateMedia({ media: "print" });
    for (const part of ["g[aria-label^=Puzzle]", "g[aria-label^=Answer]"]) {
      assert.deepEqual(await page.locator(`${part} .sums text`).allTextContents(), ["3", "7"]);
      assert.match((await page.textContent(`${part} .captions`)) ?? "", /knight/);
    }
    assert.equal(await page.locator(".found text").count(), 13);
    assert.equal(await countMisplaced(page), 0);
  });
});

test("names and the title stay text, and long ones do not break the page", async () => {
  const text = `</span><script>alert(1)</script><img src=x> &amp; ${"long ".repeat(30)}end`;
  const record = JSON.stringify({ name: text, puzzle: puzzles.slice(0, 81) });
  await withPage(writePage(["print", "--title", text, "-o"], record), async (page) => {
    await page.emulateMedia({ media: "print" });
    for (const words of [".name", ".title"]) {
      const lines = await page.locator(words).first().locator("text").allTextContents();
      assert.equal(lines.join(" "), text);
    }
    assert.equal(await page.textContent(".heading"), "Answers");
    assert.equal(await countMisplaced(page), 0);
  });
});

test("a picture's outlines stand where its unseen text does", () => {
  const file = scratchFile("picture.svg");
  ninefold(["print", puzzles.slice(0, 81), "-o", file]);
  return withPage(file, async (page) => {
    await page.screenshot({ path: `${setting("SCREENSHOTS")}/picture.png` });
    assert.deepEqual(await readGrids(page, "Puzzle"), [puzzles.slice(0, 82)]);
    const offsets = await page.locator(".given path").evaluateAll((paths) =>
      paths.map((path) => {
        const middle = (/** @type {Element | null} */ element) => {
          const { x, y, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
          return [x + width / 2, y + height / 2];
        };
        const [[x, y], [textX, textY]] = [middle(path), middle(path.nextElementSibling)];
        return Math.hypot(x - textX, y - textY);
      }),
    );
    assert.ok(offsets.length > 17 && Math.max(...offsets) < 5, `${offsets}`);
  });
});

test("the worksheet fits a phone and a projector", () =>
  checkLooks("worksheet", writePage(["print", "-o"], puzzles)));
