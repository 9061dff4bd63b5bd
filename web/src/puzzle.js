// The current puzzle, as plain data.

import { ask, plainGeometries } from "#app/engine.js";
import { counted } from "#pages/dom.js";
import { digitBit, Notation, Shape } from "#pages/grid.js";

/** @import { Puzzle } from "#app/calls.js" */
/** @import { Geometry } from "#pages/grid.js" */

/** @type {Map<string, Geometry>} What the engine has said of the rules of variants. */
const geometries = new Map();

/** @param {Puzzle} puzzle */
const geometryOf = ({ box, rules }) =>
  rules ? geometries.get(rules) : plainGeometries[box.join("x")];

/**
 * Whether `shapeOf` can tell its shape yet.
 * @param {Puzzle} puzzle
 */
export const isKnown = (puzzle) => geometryOf(puzzle) !== undefined;

/**
 * Makes a variant known. It fails if its rules make no sense.
 * @param {Puzzle} puzzle
 */
export async function learnRules(puzzle) {
  geometries.set(puzzle.rules ?? "", await ask("geometry", { puzzle }));
}

/** @param {Puzzle} puzzle One that is known, as the router's always is. */
export const shapeOf = (puzzle) =>
  new Shape({ .../** @type {Geometry} */ (geometryOf(puzzle)), symbols: puzzle.symbols });

/** @param {Pick<Puzzle, "box">} puzzle */
export const sizeName = ({ box: [rows, columns] }) => `${rows * columns}×${rows * columns}`;

/**
 * Such as `9×9, 30 clues`.
 * @param {Puzzle} puzzle
 */
export function describe(puzzle) {
  const clues = counted(puzzle.values.filter(Boolean).length, "clue");
  const extras = [puzzle.marks && "marks given", puzzle.rules && "extra rules"];
  return [sizeName(puzzle), clues, ...extras].filter(Boolean).join(", ");
}

/** @param {Puzzle} puzzle */
export const isEmpty = ({ values, marks, rules }) => !values.some(Boolean) && !marks && !rules;

/** @type {(a: Puzzle, b: Puzzle) => boolean} Whether they differ in no more than their givens. */
export const isSameBoard = (a, b) =>
  a.box.join() === b.box.join() && a.rules === b.rules && a.symbols === b.symbols;

/**
 * @param {[number, number]} box
 * @returns {Puzzle}
 */
export function emptyPuzzle(box) {
  const size = box[0] * box[1];
  return {
    box,
    symbols: "123456789ABCDEFGHIJKLMNOP".slice(0, size),
    values: Array(size ** 2).fill(0),
  };
}

/**
 * @param {string} line 81 cells.
 * @returns {Puzzle}
 */
export const classicPuzzle = (line) => ({
  ...emptyPuzzle([3, 3]),
  values: new Notation("123456789").parseGrid(line),
});

/** What a first visit shows. */
export const SAMPLE = classicPuzzle(
  "631..2.5.........3.4..9.21..1.9....7.7..8..9.9....1.4..57.1..6.2.........9.4..875",
);

/**
 * The puzzle with another clue in `cell`, which frees that cell from any given marks.
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @param {number} digit 0 for a blank.
 * @returns {Puzzle}
 */
export function withClue(puzzle, cell, digit) {
  const marks = puzzle.marks?.with(cell, digitBit(puzzle.symbols.length + 1) - 1);
  return { ...puzzle, values: puzzle.values.with(cell, digit), marks };
}

/**
 * The same clues under the plain rules, or an empty classic grid if this size has none.
 * @param {Puzzle} puzzle
 * @param {[number, number][]} boxes The usual box of each size.
 * @returns {Puzzle}
 */
export function withoutRules(puzzle, boxes) {
  const box = boxes.find(([rows, columns]) => rows * columns === puzzle.symbols.length);
  return box ? { ...puzzle, box, rules: undefined } : emptyPuzzle([3, 3]);
}
