// A game in progress, as the list of its moves. The store has the only copy of that list, so undo
// outlasts a reload, and two tabs add to one game.

import { DamagedLink, puzzleFields, readPuzzle } from "#app/link.js";
import { shapeOf } from "#app/puzzle.js";
import { discard, load, save, storedKeys } from "#app/store.js";
import { digitBit } from "#pages/grid.js";

/** @import { Progress, Puzzle } from "#app/calls.js" */

/** @typedef {[cell: number, value: number, marks: number, isList?: number]} Change What a cell becomes. */

/**
 * @typedef {object} Square
 * @property {number} value
 * @property {number} marks Among them are those that an entry nearby hides.
 * @property {boolean} isList Whether the marks were filled in. Otherwise they may be only some.
 */

const PREFIX = "game.";

export class Game {
  /** @type {Change[][]} */
  #moves = [];
  /** How many of the moves stand. The others have been undone. */
  #done = 0;
  /** @type {Square[]} */
  #squares = [];
  /** When it last changed, or 0 if that is not known. */
  time = 0;
  #key;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.#key = PREFIX + puzzleFields(puzzle);
    this.refresh();
  }

  /** Every game that is kept, from the latest. */
  static all() {
    const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
    const games = keys.flatMap((key) => {
      try {
        return new Game(readPuzzle(new URLSearchParams(key.slice(PREFIX.length))));
      } catch (error) {
        if (error instanceof DamagedLink) return [];
        throw error;
      }
    });
    return games.sort((a, b) => b.time - a.time);
  }

  get canUndo() {
    return this.#done > 0;
  }

  get canRedo() {
    return this.#done < this.#moves.length;
  }

  get isBegun() {
    return this.#moves.length > 0;
  }

  get values() {
    return this.#squares.map(({ value }) => value);
  }

  /**
   * The grid as the player sees it. An entry only hides its digit in the marks around it, so they
   * are back when it is erased or corrected.
   * @returns {Progress}
   */
  get progress() {
    const hidden = this.#hidden();
    return {
      values: this.values,
      marks: this.#squares.map(({ marks }, cell) => marks & ~hidden[cell]),
      lists: this.#squares.map(({ marks, isList }) => (isList ? marks : 0)),
    };
  }

  /** Takes up what is stored, which another tab may have changed. Says whether that is news. */
  refresh() {
    const before = JSON.stringify(this.#squares);
    const { moves, done, time } = load(this.#key);
    if (Array.isArray(moves) && moves.every((move) => this.#isMove(move))) {
      this.#moves = moves;
      this.#done = moves.slice(0, Number(done)).length;
      this.time = Number(time) || 0;
    }
    this.#squares = this.#after(this.#done);
    return JSON.stringify(this.#squares) !== before;
  }

  /** Puts it in the list of games, at the top. */
  keep() {
    save(this.#key, { moves: this.#moves, done: this.#done, time: Date.now() });
    this.refresh();
  }

  /** Takes it out of the list, until it is kept again. */
  discard() {
    this.refresh();
    discard(this.#key);
  }

  undo() {
    this.refresh();
    if (this.canUndo) this.#goTo(this.#done - 1);
  }

  redo() {
    this.refresh();
    if (this.canRedo) this.#goTo(this.#done + 1);
  }

  /**
   * Makes one move, of whatever `edit` does to a copy of the grid. Clues stay as they are.
   * @param {(draft: Square[]) => void} edit
   */
  move(edit) {
    this.refresh();
    const draft = structuredClone(this.#squares);
    edit(draft);
    const move = draft.flatMap(({ value, marks, isList }, cell) => {
      const was = this.#squares[cell];
      const isSame = value === was.value && marks === was.marks && isList === was.isList;
      /** @type {Change} */
      const change = [cell, value, marks, Number(isList)];
      return isSame || this.puzzle.values[cell] ? [] : [change];
    });
    if (move.length === 0) return;
    this.#moves = [...this.#moves.slice(0, this.#done), move];
    this.#goTo(this.#done + 1);
  }

  /**
   * @param {number} cell
   * @param {number} digit
   */
  place(cell, digit) {
    this.move((draft) => {
      draft[cell].value = digit;
    });
  }

  /**
   * Erases the digit, or else the pencil marks.
   * @param {number} cell
   */
  erase(cell) {
    this.move((draft) => {
      Object.assign(draft[cell], draft[cell].value ? { value: 0 } : { marks: 0, isList: false });
    });
  }

  /**
   * Whether an entry nearby would hide this mark.
   * @param {number} cell
   * @param {number} digit
   */
  hides(cell, digit) {
    return (this.#hidden()[cell] & digitBit(digit)) !== 0;
  }

  /**
   * @param {number} cell
   * @param {number} digit
   */
  toggleMark(cell, digit) {
    this.move((draft) => {
      const square = draft[cell];
      if (square.value) return;
      square.marks ^= digitBit(digit);
      // What is written into a cell that looks empty is a new start, and may be only a part.
      if (!(square.marks & ~this.#hidden()[cell])) square.isList = false;
    });
  }

  /**
   * Gives each cell its full list of marks. One that has it already keeps what was crossed off.
   * @param {number[]} candidates Those that the clues allow.
   */
  fillMarks(candidates) {
    this.move((draft) => {
      for (const [cell, square] of draft.entries()) {
        square.marks = square.isList ? square.marks & candidates[cell] : candidates[cell];
        square.isList = true;
      }
    });
  }

  /** Goes back to the bare puzzle, in a move that can be undone. */
  restart() {
    this.move((draft) => Object.assign(draft, this.#after(0)));
  }

  /** @param {number} done */
  #goTo(done) {
    this.#done = done;
    this.keep();
  }

  /** The digits that the player has entered in sight of each cell. */
  #hidden() {
    const { peersOf } = shapeOf(this.puzzle);
    const hidden = this.#squares.map(() => 0);
    for (const [cell, { value }] of this.#squares.entries()) {
      if (!value || this.puzzle.values[cell]) continue;
      for (const peer of peersOf(cell)) hidden[peer] |= digitBit(value);
    }
    return hidden;
  }

  /**
   * @param {number} count
   * @returns {Square[]}
   */
  #after(count) {
    const { values, marks: given } = this.puzzle;
    const squares = values.map((value, cell) => {
      return { value, marks: given?.[cell] ?? 0, isList: given !== undefined };
    });
    for (const [cell, value, marks, isList] of this.#moves.slice(0, count).flat()) {
      squares[cell] = { value, marks, isList: isList === 1 };
    }
    return squares;
  }

  /** @param {unknown} move */
  #isMove(move) {
    const size = this.puzzle.symbols.length;
    const bounds = [size ** 2, size + 1, 2 ** size];
    /** @param {number[]} change */
    const isChange = (change) =>
      bounds.every(
        (bound, i) => Number.isInteger(change?.[i]) && change[i] >= 0 && change[i] < bound,
      );
    return Array.isArray(move) && move.every(isChange);
  }
}
