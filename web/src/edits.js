// The puzzles that the editor has had in turn, so that any change of clues can be undone.

import { puzzleFields } from "#app/link.js";

/** @import { Puzzle } from "#app/calls.js" */

export class Edits {
  /** @type {Puzzle[]} */
  #puzzles = [];
  #current = -1;

  get canUndo() {
    return this.#current > 0;
  }

  get canRedo() {
    return this.#current < this.#puzzles.length - 1;
  }

  /** @param {Puzzle} puzzle It follows the current one, unless it is that one. */
  record(puzzle) {
    const current = this.#puzzles[this.#current];
    if (current && puzzleFields(current) === puzzleFields(puzzle)) return;
    this.#puzzles = [...this.#puzzles.slice(0, ++this.#current), puzzle];
  }

  undo() {
    return this.#puzzles[this.canUndo ? --this.#current : this.#current];
  }

  redo() {
    return this.#puzzles[this.canRedo ? ++this.#current : this.#current];
  }
}
