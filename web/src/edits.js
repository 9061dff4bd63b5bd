// The puzzles that the editor has had in turn, so that any change of clues can be undone.

import { puzzleFields } from "#app/link.js";

/** @import { Puzzle } from "#app/calls.js" */

export class Edits {
  /** @type {Puzzle[]} */
  #puzzles = [];
  #current = -1;

  get current() {
    return this.#puzzles[this.#current];
  }

  get canUndo() {
    return this.#current > 0;
  }

  get canRedo() {
    return this.#current < this.#puzzles.length - 1;
  }

  /** @param {Puzzle} puzzle It follows the current one, unless it is that one. */
  record(puzzle) {
    if (this.current && puzzleFields(this.current) === puzzleFields(puzzle)) return;
    this.#puzzles = [...this.#puzzles.slice(0, ++this.#current), puzzle];
  }

  undo() {
    if (this.canUndo) this.#current--;
    return this.current;
  }

  redo() {
    if (this.canRedo) this.#current++;
    return this.current;
  }
}
