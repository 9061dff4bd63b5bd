import assert from "node:assert/strict";
import { test } from "node:test";
import { checkLooks, ninefold, scratchFile, withPage } from "./harness.js";

const COMPARE = ["compare", "puzzles/minimal.txt", "--repeat=1", "--max-nodes=20000"];

const file = scratchFile("comparison.html");
/** @type {{ strategy: string, puzzles_per_second: number, gave_up: number, cpu: string }[]} */
const rows = JSON.parse(ninefold([...COMPARE, "--sample=300", "-fjson", "--html", file]));

test("bars end at their rates on the logarithmic axis, fastest first", () =>
  withPage(file, async (page) => {
    const chart = page.locator(".throughput");
    const sorted = rows
      .filter((row) => row.gave_up <= 150)
      .toSorted((a, b) => b.puzzles_per_second - a.puzzles_per_second);
    assert.deepEqual(
      await chart.locator(".lane:has(.bar) .name").allTextContents(),
      sorted.map((row) => row.strategy),
    );

    const [first, second] = await chart.locator(".tick").evaluateAll((ticks) =>
      ticks.map((tick) => {
        const { x, width } = tick.getBoundingClientRect();
        const value = Number(tick.textContent?.replace("k", "e3").replace("M", "e6"));
        return { x: x + width / 2, value };
      }),
    );
    assert.ok(first && second);
    const ends = await chart
      .locator(".bar")
      .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().right));
    for (const [index, row] of sorted.entries()) {
      const decades = Math.log10(row.puzzles_per_second / first.value);
      const error = Number(ends[index]) - (first.x + decades * (second.x - first.x));
      assert.ok(Math.abs(error) < 3, `${row.strategy} is ${error}px off`);
    }
  }));

test("each histogram accounts for every puzzle", () =>
  withPage(file, async (page) => {
    const lines = await page.locator(".nodes .lane").all();
    assert.equal(lines.length, rows.length);
    for (const line of lines) {
      const bins = await line.locator(".bin title").allTextContents();
      assert.equal(
        bins.reduce((sum, bin) => sum + Number.parseInt(bin, 10), 0),
        300,
      );
    }
  }));

test("the page says who gave up, that it is a sample, and on which machine", () =>
  withPage(file, async (page) => {
    assert.equal(
      await page.locator(".unsure").count(),
      rows.filter((row) => row.gave_up > 0 && row.gave_up <= 150).length,
    );
    const text = await page.locator("main").innerText();
    for (const fact of ["lower bound", "sample of 300 from 1,000", String(rows[0]?.cpu)]) {
      assert.ok(text.includes(fact), fact);
    }
  }));

test("wrong and failed rivals stand out, and their names stay text", async () => {
  const name = "<script>alert(1)</script>";
  const rivals = ["--external", `${name}=cat`, "--external", "broken=exit 3"];
  const faulty = scratchFile("rivals.html");
  assert.throws(() => ninefold([...COMPARE, "--sample=20", ...rivals, "--html", faulty]), {
    status: 1,
  });
  await withPage(faulty, async (page) => {
    assert.deepEqual(await page.locator("tr.wrong th").allTextContents(), [name, "broken"]);
    assert.match(
      await page.locator(".faults").innerText(),
      /WRONG: <script>.*\n+line \d+: it hands the puzzle back.*FAILED: broken/s,
    );
  });
  await checkLooks("comparison-rivals", faulty);
});

const levels = ["easy", "medium", "hard"].map((level) => `puzzles/levels/${level}.txt`);
const series = scratchFile("series.html");
const EACH = [
  "compare",
  "--each-file",
  ...levels,
  "--repeat=2",
  "--sample=10",
  "--max-nodes=20000",
];
/** @type {{ strategy: string, microseconds_per_puzzle: number, gave_up: number }[]} */
const measured = JSON.parse(ninefold([...EACH, "-fjson", "--html", series]));
const points = measured.filter((row) => row.gave_up <= 5);

test("each curve of growth passes through its times, with their uncertainty", () =>
  withPage(series, async (page) => {
    const chart = page.locator(".growth.time");
    assert.deepEqual(await chart.locator(".stop").allTextContents(), ["easy", "medium", "hard"]);
    assert.equal(await chart.locator(".band").count(), points.length);
    const [low, next] = await chart.locator(".scale").evaluateAll((labels) =>
      labels.map((label) => ({
        y: Number.parseFloat(label.getAttribute("y") ?? "") - 4,
        value: Number(label.textContent),
      })),
    );
    assert.ok(low && next);
    for (const curve of await chart.locator(".curve").all()) {
      const name = (await curve.locator(".name").textContent())?.replace("× ", "");
      const heights = await curve
        .locator("circle")
        .evaluateAll((dots) => dots.map((dot) => Number.parseFloat(dot.getAttribute("cy") ?? "")));
      for (const [index, point] of points.filter((row) => row.strategy === name).entries()) {
        const decades = Math.log10(point.microseconds_per_puzzle / low.value);
        const error = Number(heights[index]) - (low.y + decades * (next.y - low.y));
        assert.ok(Math.abs(error) < 1, `${name} is ${error}px off`);
      }
    }
  }));

/** A4 is narrower than Letter: 210 mm, less two margins of 10 mm. */
const PAPER = { width: 718, height: 1000 };

test("nothing is cut off on paper", () =>
  withPage(
    series,
    async (page) => {
      await page.emulateMedia({ media: "print" });
      const edges = await page
        .locator("table, .chart text")
        .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().right));
      assert.ok(Math.max(...edges) <= PAPER.width, `it reaches ${Math.max(...edges)}px`);
    },
    { viewport: PAPER },
  ));

test("it fits a phone and a projector", async () => {
  await checkLooks("comparison", file);
  await checkLooks("comparison-series", series);
});
