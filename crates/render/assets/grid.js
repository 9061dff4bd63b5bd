// The grid's vocabulary, numbered as in `ninefold-core`: cells from 0 to 80 in reading order, and
// units from 0 to 26 (rows, columns, boxes). A set of digits has bit `d - 1` for digit `d`.

/** @typedef {{ cell: number, digit: number }} Candidate */

export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);

/** @param {number} cell */
export const columnOf = (cell) => cell % 9;

/**
 * The cell's row, column and box.
 * @param {number} cell
 */
export function unitsOf(cell) {
  const box = Math.floor(rowOf(cell) / 3) * 3 + Math.floor(columnOf(cell) / 3);
  return [rowOf(cell), 9 + columnOf(cell), 18 + box];
}

const UNIT_CELLS = Array.from({ length: 27 }, (_, unit) =>
  CELLS.filter((cell) => unitsOf(cell).includes(unit)),
);

/**
 * The unit's cells in reading order.
 * @param {number} unit
 */
export const cellsOf = (unit) => UNIT_CELLS[unit];

/** @param {number} cell */
export const cellName = (cell) => `r${rowOf(cell) + 1}c${columnOf(cell) + 1}`;

/** @param {number} unit */
export const unitName = (unit) =>
  `${["row", "column", "box"][Math.floor(unit / 9)]} ${(unit % 9) + 1}`;

/** @param {number} digit */
export const digitBit = (digit) => 1 << (digit - 1);

/**
 * The digits of a set in ascending order.
 * @param {number} set
 */
export const digitsIn = (set) => DIGITS.filter((digit) => set & digitBit(digit));

/**
 * The values of a grid written as 81 characters, with 0 for a blank.
 * @param {string} line
 */
export const parseGrid = (line) => Array.from(line, (symbol) => Number(symbol) || 0);
