// The page of `explain --html`. With several puzzles, it has a menu of them.

import { takeAway } from "#pages/copyable.js";
import { find, html, pageData } from "#pages/dom.js";
import { isFull, mountWalkthrough } from "#pages/walkthrough.js";

/** @import { Solve } from "#pages/walkthrough.js" */

const solves = /** @type {Solve[]} */ (pageData());
let shown = new AbortController();

/** @param {Solve} solve */
function open(solve) {
  shown.abort();
  shown = new AbortController();
  const main = find("main");
  main.replaceChildren();
  mountWalkthrough(main, solve, {
    // One step, or a hint, needs no overview.
    start: solve.steps.length === 1 || !isFull(solve.end) ? 1 : 0,
    signal: shown.signal,
    lesson: (technique) => html("code", {}, `ninefold learn ${technique}`),
  });
  const command = `ninefold explain ${solve.puzzle}${solve.flags} --html steps.html`;
  main.append(takeAway(solve.puzzle, command));
}

function puzzleMenu() {
  if (solves.length === 1) return html("span", { class: "source muted" }, solves[0].name);
  const menu = html("select", { class: "source", "aria-label": "Puzzle" });
  for (const { name } of solves) menu.add(new Option(name));
  menu.addEventListener("change", () => open(solves[menu.selectedIndex]));
  return menu;
}

find("h1").after(puzzleMenu());
open(solves[0]);
