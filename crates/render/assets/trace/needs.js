// What a solution must do once: fill each cell, and give each unit each digit. The textbook calls
// these constraints. They are numbered with the cells first, and then the digits of each unit.

/** @import { Candidate, Shape } from "#pages/grid.js" */

export class Needs {
  #shape;

  /** @param {Shape} shape */
  constructor(shape) {
    const { cells, units, digits, cellsOf } = shape;
    this.#shape = shape;
    /**
     * For each need, the placements that meet it.
     * @type {Candidate[][]}
     */
    this.ways = [
      ...cells.map((cell) => digits.map((digit) => ({ cell, digit }))),
      ...units.flatMap((unit) =>
        digits.map((digit) => cellsOf(unit).map((cell) => ({ cell, digit }))),
      ),
    ];
  }

  /** @param {{ cell: number, unit: number, digit: number }} subject */
  numberOf({ cell, unit, digit }) {
    const { cells, size } = this.#shape;
    return unit < 0 ? cell : cells.length + unit * size + digit - 1;
  }

  /** @param {Candidate} placement */
  metBy({ cell, digit }) {
    return [cell, ...this.#shape.unitsOf(cell).map((unit) => this.numberOf({ cell, unit, digit }))];
  }
}
