// Choosing the cells that are to hold the clues of a new puzzle.

import { headline, openDialog, toggle } from "#app/controls.js";
import { Edits } from "#app/edits.js";
import { isSameBoard, shapeOf } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { workbench } from "#app/workbench.js";
import { Board } from "#pages/board.js";
import { Cursor } from "#pages/board-cursor.js";
import { button, counted, html } from "#pages/dom.js";
import { isCommand, undoKey } from "#pages/keys.js";

/** @import { Puzzle } from "#app/calls.js" */

/** A pattern is held as a puzzle, in which any digit stands for a clue. It outlives its dialog. */
let edits = new Edits();

/**
 * @param {Puzzle} first The pattern to begin with, unless one of its size has been drawn.
 * @param {(pattern: string, signal: AbortSignal) => Promise<unknown>} generate
 */
export function openPatternEditor(first, generate) {
  if (!edits.canUndo || !isSameBoard(edits.current, first)) {
    edits = new Edits();
    edits.record(first);
  }
  const shape = shapeOf(first);
  const open = new AbortController();
  const task = new Task(open.signal);
  const element = html("div", { class: "grid-input pattern" });
  const board = new Board(element, { shape, label: "The pattern" });
  const help = "Arrow keys move, and Space switches a cell.";
  const cursor = new Cursor(board.drawing, shape, { help, onMove: () => {} });
  const words = html("div", { role: "status" });
  const symmetric = toggle("Mirror", true, () => {});
  symmetric.title = "Also switch the opposite cell";

  const line = () => edits.current.values.map((value) => (value ? "x" : ".")).join("");
  const make = () =>
    task.run("Generating", async (signal) => {
      await generate(line(), signal);
      dialog.close();
    });
  const buttons = [
    button("Generate", make, { class: "primary" }),
    symmetric,
    button("Undo", () => draw(edits.undo())),
    button("Clear", () => change(shape.cells, 0)),
  ];
  const card = html("section", { class: "card report" }, task.element, words);
  const dialog = openDialog("Where the clues go", workbench({ element }, buttons, card));
  dialog.addEventListener("close", () => open.abort());
  dialog.addEventListener("keydown", (event) => {
    const way = undoKey(event);
    if (way) draw(edits[way]());
    cursor.press(event);
    if (event.key !== " " || !isCommand(event)) return;
    event.preventDefault();
    flip();
  });
  board.drawing.addEventListener("click", ({ target }) => {
    if (target instanceof Element && !target.matches("svg, .axis")) flip();
  });
  board.drawing.focus();
  draw(edits.current);

  function flip() {
    const opposite = symmetric.ariaPressed === "true" ? [shape.cells.length - 1 - cursor.cell] : [];
    change([cursor.cell, ...opposite], edits.current.values[cursor.cell] ? 0 : 1);
  }

  /** @type {(cells: number[], value: number) => void} */
  function change(cells, value) {
    const values = edits.current.values.map((old, cell) => (cells.includes(cell) ? value : old));
    edits.record({ ...first, values });
    draw(edits.current);
  }

  /** @param {Puzzle} pattern */
  function draw({ values }) {
    const cells = shape.cells.filter((cell) => values[cell]);
    task.clear();
    board.show({
      givens: values.map(() => 0),
      cells: cells.map((cell) => ({ cell, role: "primary" })),
    });
    const advice = "Tap a cell to switch it. The fewer there are, the longer it takes.";
    words.replaceChildren(...headline("ink", counted(cells.length, "clue"), advice));
  }
}
