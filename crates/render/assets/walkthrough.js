// The page of `explain --html`. Position 0 is the puzzle, position n is step n, and the last is the
// solved grid.

import { Board } from "./board.js";
import { find, html, pageData } from "./dom.js";
import { sceneOf, stepWords } from "./drawing.js";
import { Transport } from "./transport.js";

/** @import { BoardState, Drawing } from "./drawing.js" */

/** @typedef {{ name: string, steps: { state: BoardState, drawing: Drawing }[], end: BoardState }} Solve */

const solves = /** @type {Solve[]} */ (pageData());
let solve = solves[0];
const solveBoard = new Board(find("#stage"));
const solvePlayer = new Transport(find("#controls"), {
  last: 0,
  onChange: showSolveAt,
  speeds: [0.1, 0.25, 0.5, 1, 2, 4],
  speed: 0.5,
});

/** @param {number} position */
function showSolveAt(position) {
  const step = solve.steps[position - 1];
  const state = position === 0 ? (solve.steps[0]?.state ?? solve.end) : (step?.state ?? solve.end);
  solveBoard.show(sceneOf(state, step?.drawing));
  const words = step ? stepCard(position, step.drawing) : summaryCard(position > 0);
  find("#step").replaceChildren(...words);
  find("#step").scrollTop = 0;
  pointAtEntry(position);
}

/**
 * @param {number} number
 * @param {Drawing} drawing
 */
function stepCard(number, drawing) {
  const lesson = html("code", {}, `ninefold learn ${drawing.technique}`);
  const count = html("span", { class: "eyebrow" }, `Step ${number} of ${solve.steps.length}`);
  return [html("header", {}, count, lesson), ...stepWords(drawing)];
}

/**
 * What the solve takes, with a button to the first use of each technique.
 * @param {boolean} solved
 */
function summaryCard(solved) {
  const titles = solve.steps.map(({ drawing }) => drawing.title);
  const buttons = [...new Set(titles)].map((title) => {
    const uses = titles.filter((other) => other === title).length;
    const button = html("button", { type: "button" }, title, " ", html("b", {}, `×${uses}`));
    button.addEventListener("click", () => solvePlayer.seek(titles.indexOf(title) + 1));
    return button;
  });
  const steps = `${titles.length} step${titles.length === 1 ? "" : "s"}`;
  const advice = "Each is the simplest at its turn. Press → to begin, or jump to a technique.";
  const [heading, text] = solved
    ? ["Solved", `That took ${steps}.`]
    : [`${steps} to the solution`, titles.length > 0 ? advice : "The grid is already full."];
  return [
    html("header", {}, html("span", { class: "eyebrow" }, solved ? "The end" : "The puzzle")),
    html("h3", { class: "step-title" }, heading),
    html("p", { class: "step-reason" }, text),
    html("div", { class: "techniques" }, ...buttons),
  ];
}

/**
 * Marks the current step in the list, and scrolls the list to it, but never the page.
 * @param {number} position
 */
function pointAtEntry(position) {
  const list = find("#contents");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = list.querySelectorAll("button")[position];
  entry.ariaCurrent = "step";
  const above = entry.offsetTop - list.scrollTop;
  if (above < 0 || above + entry.offsetHeight > list.clientHeight) {
    list.scrollTop = entry.offsetTop - list.clientHeight / 3;
  }
}

/**
 * @param {number} position
 * @param {{ title: string, notation?: string, single?: boolean }} step
 */
function listEntry(position, { title, notation, single = true }) {
  const button = html(
    "button",
    { type: "button", class: single ? "minor" : "major" },
    html("span", { class: "number" }, notation ? String(position) : ""),
    html("span", { class: "name" }, title),
    html("code", {}, notation ?? ""),
  );
  button.addEventListener("click", () => solvePlayer.seek(position));
  return html("li", {}, button);
}

/** @param {Solve} chosen */
function openSolve(chosen) {
  solve = chosen;
  const drawings = solve.steps.map(({ drawing }) => drawing);
  const entries = [{ title: "The puzzle" }, ...drawings, { title: "Solved" }];
  find("#steps").replaceChildren(...entries.map((entry, position) => listEntry(position, entry)));
  solvePlayer.reset(entries.length - 1);
}

function puzzleMenu() {
  if (solves.length === 1) return html("span", { class: "source muted" }, solve.name);
  const menu = html("select", { class: "source", "aria-label": "Puzzle" });
  for (const { name } of solves) menu.add(new Option(name));
  menu.addEventListener("change", () => openSolve(solves[menu.selectedIndex]));
  return menu;
}

find("h1").after(puzzleMenu());
openSolve(solve);
