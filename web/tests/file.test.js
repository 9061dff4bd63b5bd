import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ninefold, scratchFile } from "#tests/harness.js";
import { EASY, HARD } from "#tests/traces.js";
import { download, link, openTab, press, puzzlesIn, sees, withApp } from "./app.js";

/** @import { Page } from "playwright-core" */

const FILE_VIEW = "#v=1&view=file";

/** @type {(page: Page, name: string, content: string | Buffer) => Promise<void>} */
const choose = (page, name, content) =>
  page.setInputFiles("[type=file]", { name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** @type {(page: Page, name: string) => Promise<string[]>} */
async function table(page, name) {
  const rows = await page
    .locator(".statistics figure", { hasText: name })
    .locator("tr")
    .allInnerTexts();
  return rows.map((row) => row.split(/\s+/, 2).join(" "));
}

test("each job gives what the command gives", () =>
  withApp(FILE_VIEW, async (page) => {
    const puzzles = puzzlesIn("levels/medium.txt");
    const answers = ninefold(["solve"], puzzles.join("\n")).split("\n");
    const rows = puzzles.map((puzzle, index) => `${index},${puzzle},${answers[index]}\n`);
    const csv = `id,quiz,solution\n${rows.join("")}`;
    await choose(page, "class.csv", csv);
    for (const [job, format] of Object.entries({ Solve: "csv", Check: "jsonl", Rate: "csv" })) {
      await page.getByLabel("Result as").selectOption(format);
      await press(page, job);
      assert.equal(await download(page), ninefold([job.toLowerCase(), "-f", format], csv), job);
    }
    assert.deepEqual(await table(page, "Level"), [`medium ${puzzles.length}`]);
    await press(page, "Statistics");
    assert.deepEqual(
      JSON.parse(await download(page)),
      JSON.parse(ninefold(["stats", "-f", "json"], csv)),
    );
  }));

test("a ground truth is not marked in place of the replies", () =>
  withApp(FILE_VIEW, async (page) => {
    const truth = ninefold(["solve"], EASY).trim();
    const csv = `puzzle,truth,text\n${EASY},${truth},<answer>${truth.slice(0, 72)}</answer>\n`;
    await choose(page, "run.csv", csv);
    await press(page, "Check");
    await page.getByText(/name one under Columns/).waitFor();
    await page.getByLabel("Column to mark against").fill("truth");
    await press(page, "Check");
    assert.match(await download(page), /,unique,incomplete,72,/);
  }));

test("Check names the line of a clash, of an ambiguous puzzle and of a wrong answer", () =>
  withApp(FILE_VIEW, async (page) => {
    const answer = ninefold(["solve"], EASY).trim();
    const rows = Array(499).fill(`${EASY},${answer}`);
    rows.push(`555${EASY.slice(3)},${answer}`, `${".".repeat(40)}${EASY.slice(40)},${answer}`);
    rows.push(`${EASY},${answer.slice(0, 2)}1${answer.slice(3)}`);
    await choose(page, "class.csv", `puzzle,solution\n${rows.join("\n")}\n`);
    await press(page, "Check");
    await sees(page, "3 problems");
    const problems = await page.innerText(".problems");
    assert.match(problems, /^Line 501: invalid.*\nLine 502: multiple.*\nLine 503: .*r1c3/);
  }));

test("a JSON array that is cut off gives its line, and the rows before it", () =>
  withApp(FILE_VIEW, async (page) => {
    await choose(page, "cut.json", `[{"puzzle":"${EASY}"},\n{"puzzle":"${EASY}"},\n{"puzzle":"53`);
    await press(page, "Solve");
    assert.equal((await download(page)).match(/,unique,/g)?.length, 2);
    assert.match(await page.innerText(".problems"), /^Line 3: /);
  }));

test("the column and the encoding can be chosen, and the command to share has them", () =>
  withApp(FILE_VIEW, async (page) => {
    const csv = `name,mine,the other\nRené,${EASY},${HARD}\n`;
    await choose(page, "Zoe's.csv", Buffer.from(csv, "latin1"));
    await press(page, "Solve");
    await page.getByText(/"mine", "the other"; name one under Columns/).waitFor();
    await page.getByLabel("Column of puzzles").fill("the other");
    await press(page, "Solve");
    await page.getByText(/choose the file's encoding/).waitFor();
    await page.getByLabel("Encoding").selectOption("windows-1252");
    await press(page, "Solve");
    assert.match(await download(page), /\nRené,.*,unique,812753649/);
    await press(page, "Share");
    assert.equal(
      await page.innerText("[data-copy=command] code"),
      "ninefold solve 'Zoe'\\''s.csv' --format=csv --encoding=windows-1252 --puzzle-column='the other'",
    );
  }));

test("gzip is unpacked, and never in part", () =>
  withApp(FILE_VIEW, async (page) => {
    const packed = gzipSync(`${EASY}\n`.repeat(3));
    await choose(page, "three.txt.gz", packed);
    await press(page, "Solve");
    await sees(page, "3 puzzles");
    for (const bad of [packed.subarray(0, -9), Buffer.concat([packed, packed])]) {
      await choose(page, "bad.txt.gz", bad);
      await press(page, "Solve");
      await page.getByText(/unpack it first/).waitFor();
    }
  }));

test("a file may be dropped on any view, and a bad line costs no other", () =>
  withApp(link("play", EASY), async (page) => {
    await page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "<b>mine.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      `${EASY}\n${EASY.slice(1)}\n555${EASY.slice(3)}\n${EASY}\n`,
    );
    await page.getByText("<b>mine.txt").waitFor();
    await press(page, "Solve");
    await sees(page, "2 problems");
    assert.match(await page.innerText(".problems"), /^Line 2: .*\nLine 3: 5 appears /);
    assert.deepEqual(await table(page, "Status"), ["unique 2", "invalid 1", "unreadable 1"]);
    await press(page, "Statistics");
    await page.getByRole("heading", { name: /^4 puzzles, / }).waitFor();
    await sees(page, "4 puzzles");
  }));

test("a long job shows its progress, outlasts its view, and can be cancelled", () =>
  withApp(FILE_VIEW, async (page) => {
    await choose(page, "hard.txt", `${puzzlesIn("hard.txt").join("\n")}\n`.repeat(100));
    await press(page, "Rate");
    await page.getByText(/puzzles? so far/).waitFor();
    await openTab(page, "Enter");
    await sees(page, "One solution");
    await openTab(page, "File");
    await press(page, "Cancel");
    assert.ok(await page.getByRole("progressbar").isHidden());
    assert.equal(await page.getByText(/so far/).count(), 0);
    await choose(page, "one.txt", EASY);
    await press(page, "Rate");
    await sees(page, "1 puzzle");
  }));

test("a file that is too large, empty or of the wrong size is refused in words", () =>
  withApp(FILE_VIEW, async (page) => {
    const large = scratchFile("large.txt");
    writeFileSync(large, "");
    truncateSync(large, 200_000_001);
    await page.setInputFiles("[type=file]", large);
    await sees(page, "Too large");
    assert.ok(await page.getByRole("button", { name: "Solve" }).isDisabled());

    await choose(page, "empty.txt", "");
    await press(page, "Solve");
    await sees(page, "No puzzles");

    await choose(page, "small.txt", ninefold(["generate", "--size", "6", "-n", "5"]));
    await press(page, "Rate");
    await sees(page, "5 puzzles");
  }));
