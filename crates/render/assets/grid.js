// The grid's vocabulary, numbered as in `ninefold-core`: cells from 0 in reading order, and units
// from 0 (rows, columns, boxes). A set of digits has bit `d - 1` for digit `d`.

/** @import { Form, Sketch } from "#pages/sketch.js" */

/** @typedef {{ cell: number, digit: number }} Candidate */

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {number} digit */
export const digitBit = (digit) => 1 << (digit - 1);

/**
 * A board's rules, as `Geometry` in `ninefold-render` writes them.
 * @typedef {object} Geometry
 * @property {string} symbols One for each digit.
 * @property {{ name: string, cells: number[], outline: Form[] }[]} units
 * @property {number[][]} groups The other sets of cells that must differ, such as cages.
 * @property {Sketch} sketch
 */

/** The cells and digits of a size of grid, and how they are written. */
export class Notation {
  /** @param {string} symbols One for each digit. */
  constructor(symbols) {
    this.size = symbols.length;
    this.symbols = symbols;
    this.digits = range(this.size).map((index) => index + 1);
    this.cells = range(this.size ** 2);
  }

  rowOf = (/** @type {number} */ cell) => Math.floor(cell / this.size);

  columnOf = (/** @type {number} */ cell) => cell % this.size;

  cellName = (/** @type {number} */ cell) => `r${this.rowOf(cell) + 1}c${this.columnOf(cell) + 1}`;

  /** The digits of a set in ascending order. */
  digitsIn = (/** @type {number} */ set) => this.digits.filter((digit) => set & digitBit(digit));

  /** The digit's symbol, or a dot for 0. */
  symbol = (/** @type {number} */ digit) => this.symbols[digit - 1] ?? ".";

  /** The digit that a symbol in either case stands for, or 0. */
  digitOf = (/** @type {string} */ symbol) =>
    [...this.symbols.toUpperCase()].indexOf(symbol.toUpperCase()) + 1;

  /** The values of a grid that has a character for each cell, with 0 for a blank. */
  parseGrid = (/** @type {string} */ line) => Array.from(line, this.digitOf);

  /** The inverse of `parseGrid`. */
  line = (/** @type {ArrayLike<number>} */ values) => Array.from(values, this.symbol).join("");
}

/** A grid with its rules. */
export class Shape extends Notation {
  #geometry;
  #unitsOf;

  /** @param {Geometry} geometry */
  constructor(geometry) {
    super(geometry.symbols);
    this.#geometry = geometry;
    this.sketch = geometry.sketch;
    this.units = range(geometry.units.length);
    this.#unitsOf = this.cells.map(() => /** @type {number[]} */ ([]));
    for (const unit of this.units) {
      for (const cell of this.cellsOf(unit)) this.#unitsOf[cell].push(unit);
    }
  }

  /** The cell's row, column and box, and any other units that it is in. */
  unitsOf = (/** @type {number} */ cell) => this.#unitsOf[cell];

  /** The unit's cells in reading order. */
  cellsOf = (/** @type {number} */ unit) => this.#geometry.units[unit].cells;

  unitName = (/** @type {number} */ unit) => this.#geometry.units[unit].name;

  outlineOf = (/** @type {number} */ unit) => this.#geometry.units[unit].outline;

  /** The cells that must differ from this one. Some come twice. */
  peersOf = (/** @type {number} */ cell) =>
    [...this.unitsOf(cell).map(this.cellsOf), ...this.#geometry.groups]
      .filter((cells) => cells.includes(cell))
      .flat()
      .filter((other) => other !== cell);
}
