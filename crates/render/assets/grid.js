// The grid's vocabulary, numbered as in `ninefold-core`: cells from 0 in reading order, and units
// from 0 (rows, columns, boxes). A set of digits has bit `d - 1` for digit `d`.

/** @typedef {{ cell: number, digit: number }} Candidate */

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {number} digit */
export const digitBit = (digit) => 1 << (digit - 1);

/**
 * A board's rules, as `Geometry` in `ninefold-render` writes them.
 * @typedef {{ name: string, cells: number[] }} Unit
 * @typedef {{ box: [number, number], symbols: string, units: Unit[] }} Geometry
 */

/**
 * The rows, columns and boxes of a grid that no engine has described.
 * @param {number} boxRows
 * @param {number} boxColumns
 * @returns {Unit[]}
 */
function plainUnits(boxRows, boxColumns) {
  const size = boxRows * boxColumns;
  /** @type {Record<string, (row: number, column: number) => number>} */
  const kinds = {
    row: (row) => row,
    column: (_, column) => column,
    box: (row, column) => row - (row % boxRows) + Math.floor(column / boxColumns),
  };
  return Object.entries(kinds).flatMap(([kind, numberOf]) =>
    range(size).map((number) => ({
      name: `${kind} ${number + 1}`,
      cells: range(size ** 2).filter(
        (cell) => numberOf(Math.floor(cell / size), cell % size) === number,
      ),
    })),
  );
}

/** A size of grid, its units, and the symbols in which its digits are written. */
export class Shape {
  #units;
  #unitsOf;

  /** @param {Geometry} geometry */
  static of = ({ box, symbols, units }) => new Shape(...box, symbols, units);

  /**
   * @param {number} boxRows
   * @param {number} boxColumns
   * @param {string} [symbols] One for each digit.
   * @param {Unit[]} [units]
   */
  constructor(
    boxRows,
    boxColumns,
    symbols = "123456789ABCDEFGHIJKLMNOP",
    units = plainUnits(boxRows, boxColumns),
  ) {
    this.boxRows = boxRows;
    this.boxColumns = boxColumns;
    this.size = boxRows * boxColumns;
    this.symbols = symbols.slice(0, this.size);
    this.digits = range(this.size).map((index) => index + 1);
    this.cells = range(this.size ** 2);
    this.units = range(units.length);
    this.#units = units;
    this.#unitsOf = this.cells.map(() => /** @type {number[]} */ ([]));
    for (const unit of this.units) {
      for (const cell of units[unit].cells) this.#unitsOf[cell].push(unit);
    }
  }

  rowOf = (/** @type {number} */ cell) => Math.floor(cell / this.size);

  columnOf = (/** @type {number} */ cell) => cell % this.size;

  /** The cell's row, column and box, and any other units that it is in. */
  unitsOf = (/** @type {number} */ cell) => this.#unitsOf[cell];

  /** The unit's cells in reading order. */
  cellsOf = (/** @type {number} */ unit) => this.#units[unit].cells;

  cellName = (/** @type {number} */ cell) => `r${this.rowOf(cell) + 1}c${this.columnOf(cell) + 1}`;

  unitName = (/** @type {number} */ unit) => this.#units[unit].name;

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

export const CLASSIC = new Shape(3, 3);

// Steps, traces and lessons are always 9×9.
export const { digits: DIGITS, cells: CELLS, rowOf, columnOf, unitsOf, cellsOf } = CLASSIC;
export const { cellName, unitName, digitsIn, parseGrid } = CLASSIC;
