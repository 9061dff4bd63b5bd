import assert from "node:assert/strict";
import { test } from "node:test";
import { ninefold } from "#tests/harness.js";
import { EASY, HARD } from "#tests/traces.js";
import {
  gridOn,
  link,
  openTab,
  outlined,
  paste,
  pointAt,
  press,
  puzzlesIn,
  sees,
  shows,
  withApp,
} from "./app.js";

/** @param {string} puzzle */
const rating = (puzzle) => JSON.parse(ninefold(["rate", puzzle, "-f", "jsonl"]));

test("each key gets a verdict, and a sound puzzle its rating", () =>
  withApp(link("enter", ".".repeat(81)), async (page) => {
    await page.keyboard.type("5.5");
    await sees(page, "Clues clash");
    assert.deepEqual(await outlined(page, "bad"), [0, 2]);
    await page.keyboard.press("Backspace");
    await sees(page, "Several solutions");

    await pointAt(page, 0);
    await page.keyboard.type(EASY);
    const { level, er } = rating(EASY);
    await page.getByText(`30 clues. It is ${level}, rated ${er.toFixed(1)}`).waitFor();
    await press(page, "Solution");
    await shows(page, ninefold(["solve", EASY]).trim());

    await pointAt(page, 2);
    await page.keyboard.press("1");
    await sees(page, "No solution");
    await page.getByText(/Without .*, it can be solved/).waitFor();
    assert.ok((await outlined(page, "bad")).includes(2));
    await press(page, "Undo");
    await sees(page, "One solution");
  }));

test("Undo takes back Clear and a puzzle of another size, also after a change of view", () =>
  withApp(link("enter", ".".repeat(81)), async (page) => {
    await page.keyboard.type(EASY.slice(0, 14));
    await press(page, "Clear");
    await paste(page, "1..4.4....4.4.21");
    await shows(page, "1..4.4....4.4.21");
    await openTab(page, "File");
    await openTab(page, "Enter");
    for (const name of ["Undo", "Undo"]) await press(page, name);
    await shows(page, EASY.slice(0, 14).padEnd(81, "."));
    await page.keyboard.press("Control+y");
    await shows(page, ".".repeat(81));
  }));

test("the hardest step has the name that Explain gives it", () => {
  const puzzle = ninefold(["generate", "--technique", "xy-chain", "--seed", "1"]).trim();
  return withApp(link("enter", puzzle), (page) =>
    page.getByText("hardest step: XY-chain").waitFor(),
  );
});

test("Print has the puzzle alone on the paper", () =>
  withApp(link("play", EASY), async (page) => {
    await page.evaluate(() => {
      window.print = () => document.body.setAttribute("data-printed", "");
    });
    await press(page, "Print");
    await page.locator("[data-printed]").waitFor();
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("body > :visible").count(), 1);
    const picture = decodeURIComponent(
      `${await page.locator(".paper:visible").getAttribute("src")}`,
    );
    assert.equal(picture.match(/(?<=>)\d(?=<)/g)?.join(""), EASY.replaceAll(".", ""));
  }));

test("a rating goes on through nested chains", () =>
  withApp(link("enter", HARD), async (page) => {
    const { er } = JSON.parse(ninefold(["rate", HARD, "-f", "jsonl"]));
    await page.getByText(`rated ${er.toFixed(1)}.`).waitFor();
  }));

test("the cells in which two solutions differ are outlined", () => {
  const solution = ninefold(["solve", EASY]).trim();
  // These four cells hold 1 and 3 crosswise, in two boxes.
  const rectangle = [32, 35, 41, 44];
  const puzzle = [...solution].map((digit, cell) => (rectangle.includes(cell) ? "." : digit));
  return withApp(link("enter", puzzle.join("")), async (page) => {
    await sees(page, "Several solutions");
    assert.deepEqual(await outlined(page, "accent"), rectangle);
  });
});

test("any layout can be pasted, and Back returns to the puzzle before", () =>
  withApp(link("enter", EASY), async (page) => {
    for (const format of ["grid", "csv", "jsonl"]) {
      await paste(page, ninefold(["convert", HARD, "-f", format]));
      await shows(page, HARD);
      await page.goBack();
      await shows(page, EASY);
    }
    await paste(page, HARD.slice(0, 80));
    assert.match(await page.innerText(".refusal"), /80/);
    assert.equal(await gridOn(page), EASY);
  }));

test("it generates by level and by technique", () =>
  withApp(link("enter", EASY), async (page) => {
    const generate = async (/** @type {string} */ wish) => {
      const before = await gridOn(page);
      await page.getByLabel("Level or technique").selectOption(wish);
      await press(page, "Generate");
      await page.locator(`[data-grid="${before}"]`).waitFor({ state: "detached" });
      return gridOn(page);
    };
    assert.equal(rating(await generate("level:hard")).level, "hard");
    assert.match(ninefold(["explain", await generate("technique:x-wing")]), /X-wing/);
  }));

test("it generates from a pattern, and says why a hopeless one cannot work", () =>
  withApp(link("enter", EASY), async (page) => {
    const dialog = page.getByRole("dialog");
    const generate = dialog.getByRole("button", { name: "Generate" });
    await page.getByLabel("Level or technique").selectOption("");
    await press(page, "Pattern…");
    await dialog.getByRole("button", { name: "Clear" }).click();
    await generate.click();
    await dialog.getByText(/needs at least 17/).waitFor();
    for (const key of ["Control+z", "ArrowRight", "ArrowRight", "Space"]) {
      await page.keyboard.press(key);
    }
    await sees(page, "32 clues");
    await generate.click();
    await page.getByText("9×9, 32 clues. It is").waitFor();
    const cells = (/** @type {string} */ line) => line.replace(/\d/g, "x");
    assert.equal(cells(await gridOn(page)), cells(`534${EASY.slice(3, 78)}179`));
  }));

test("other sizes are generated, pasted, solved and explained", () =>
  withApp(link("enter", EASY), async (page) => {
    await page.getByLabel("Size").selectOption("6×6");
    await page.getByLabel("Level or technique").selectOption("level:hard");
    await press(page, "Generate");
    await page.getByText("6×6,").waitFor();
    await page.getByText("Its hardest step").waitFor();
    const small = await gridOn(page);
    assert.equal(rating(small).level, "hard");
    await press(page, "Solution");
    await shows(page, ninefold(["solve", small]).trim());

    const usual = "123456789ABCDEFG";
    const large = ninefold(["generate", "--size", "16", "--clues", "130", "--seed", "1"]).trim();
    const hexadecimal = large.replace(/\w/g, (symbol) => "0123456789ABCDEF"[usual.indexOf(symbol)]);
    await paste(page, hexadecimal);
    await page.getByText("16×16,").waitFor();
    await page.reload();
    await press(page, "Solution");
    await shows(page, ninefold(["solve", hexadecimal]).trim());
    await openTab(page, "Explain");
    await page.getByText(/steps to the solution/).waitFor();
    await shows(page, hexadecimal);
  }));

test("given pencil marks single a solution out, also after a reload", () => {
  const solution = ninefold(["solve", EASY]).trim();
  // Each cell of the rectangle in which 1 and 3 could swap may hold its own digit, or a 9.
  const marks = [...solution].map((digit, cell) => {
    const allowed = [32, 35, 41, 44].includes(cell) ? `${digit}9` : digit;
    return "123456789".replace(/\d/g, (mark) => (allowed.includes(mark) ? mark : "."));
  });
  return withApp(link("enter", EASY), async (page) => {
    await paste(page, marks.join(""));
    await page.getByText("77 clues, marks given").waitFor();
    await page.reload();
    await sees(page, "One solution");
    await press(page, "Solution");
    await shows(page, solution);
  });
});

test("a very long search leaves the page alive, and can be cancelled", () => {
  // With an eighth of its clues gone, a sparse 25×25 puzzle keeps any search busy.
  let clues = 0;
  const puzzle = puzzlesIn("sizes/25x25.txt")[0].replace(/\w/g, (clue) =>
    ++clues % 8 ? clue : ".",
  );
  return withApp(link("enter", puzzle, "&box=5x5"), async (page) => {
    await page.locator(".report").getByRole("button", { name: "Cancel" }).click();
    await page.getByText("Cancelled.").waitFor();
    await press(page, "Try again");
    await paste(page, EASY);
    await sees(page, "One solution");
  });
});
