// A game in progress, as the list of its moves. It is stored after each, so undo outlasts a reload.

import { puzzleFields } from "#app/link.js";
import { shapeOf } from "#app/puzzle.js";
import { load, save } from "#app/store.js";
import { digitBit } from "#pages/grid.js";

/** @import { Progress, Puzzle } from "#app/calls.js" */

/** @typedef {[cell: number, value: number, marks: number]} Change What a cell becomes. */

export class Game {
  /** @type {Change[][]} */
  #moves = [];
  /** How many of the moves stand. The others have been undone. */
  #done = 0;
  #puzzle;
  #shape;
  #key;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
    this.#shape = shapeOf(puzzle);
    this.#key = `game.${puzzleFields(puzzle)}`;
    const { moves, done } = load(this.#key);
    if (Array.isArray(moves) && moves.every((move) => this.#isMove(move))) {
      this.#moves = moves;
      this.#done = moves.slice(0, Number(done)).length;
    }
    this.progress = this.#after(this.#done);
  }

  get canUndo() {
    return this.#done > 0;
  }

  get canRedo() {
    return this.#done < this.#moves.length;
  }

  undo() {
    if (this.canUndo) this.#goTo(this.#done - 1);
  }

  redo() {
    if (this.canRedo) this.#goTo(this.#done + 1);
  }

  /**
   * Makes one move, of whatever `edit` does to a copy of the grid. Clues stay as they are.
   * @param {(draft: Progress) => void} edit
   */
  move(edit) {
    const { values, marks } = this.progress;
    const draft = structuredClone(this.progress);
    edit(draft);
    const changed = this.#shape.cells
      .filter((cell) => !this.#puzzle.values[cell])
      .filter((cell) => draft.values[cell] !== values[cell] || draft.marks[cell] !== marks[cell]);
    if (changed.length === 0) return;
    this.#moves.length = this.#done;
    this.#moves.push(changed.map((cell) => [cell, draft.values[cell], draft.marks[cell]]));
    this.#goTo(this.#done + 1);
  }

  /**
   * Writes a digit, and rubs it out of the pencil marks that see it.
   * @param {number} cell
   * @param {number} digit
   */
  place(cell, digit) {
    if (this.#puzzle.values[cell]) return;
    this.move(({ values, marks }) => {
      values[cell] = digit;
      for (const peer of this.#shape.peersOf(cell)) marks[peer] &= ~digitBit(digit);
    });
  }

  /**
   * Erases the digit, or else the pencil marks.
   * @param {number} cell
   */
  erase(cell) {
    this.move(({ values, marks }) => {
      (values[cell] ? values : marks)[cell] = 0;
    });
  }

  /**
   * @param {number} cell
   * @param {number} digit
   */
  toggleMark(cell, digit) {
    this.move(({ values, marks }) => {
      if (!values[cell]) marks[cell] ^= digitBit(digit);
    });
  }

  /** Goes back to the bare puzzle, in a move that can be undone. */
  restart() {
    this.move((draft) => Object.assign(draft, this.#after(0)));
  }

  /** @param {number} done */
  #goTo(done) {
    this.#done = done;
    this.progress = this.#after(done);
    save(this.#key, { moves: this.#moves, done });
  }

  /**
   * @param {number} count
   * @returns {Progress}
   */
  #after(count) {
    const values = [...this.#puzzle.values];
    const marks = values.map((_, cell) => this.#puzzle.marks?.[cell] ?? 0);
    for (const [cell, value, set] of this.#moves.slice(0, count).flat()) {
      [values[cell], marks[cell]] = [value, set];
    }
    return { values, marks };
  }

  /** @param {unknown} move */
  #isMove(move) {
    const { size, cells } = this.#shape;
    const bounds = [cells.length, size + 1, 2 ** size];
    /** @param {number[]} change */
    const isChange = (change) =>
      bounds.every(
        (bound, i) => Number.isInteger(change?.[i]) && change[i] >= 0 && change[i] < bound,
      );
    return Array.isArray(move) && move.every(isChange);
  }
}
