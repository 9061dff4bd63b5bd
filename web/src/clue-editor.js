// Typing a puzzle's clues, with the verdict on them after each key, and then their rating.

import { headline } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { Game } from "#app/game.js";
import { GridInput } from "#app/grid-input.js";
import { describe, isEmpty, isSameBoard, shapeOf, withClue } from "#app/puzzle.js";
import { sentence, Task } from "#app/task.js";
import { html } from "#pages/dom.js";

/** @import { Puzzle, Verdict } from "#app/calls.js" */
/** @import { Edits } from "#app/edits.js" */

const HEADLINES = /** @type {const} */ ({
  unique: ["green", "One solution"],
  multiple: ["amber", "Several solutions"],
  unsolvable: ["red", "No solution"],
  invalid: ["red", "Clues clash"],
});

/**
 * @typedef {object} ClueEditorOptions
 * @property {Edits} edits
 * @property {HTMLElement} [scope] Where keys are heard, if not on the whole page.
 * @property {(technique: string, puzzle: Puzzle) => string} lessonHref
 * @property {(puzzle: Puzzle) => void} [onChange]
 * @property {(puzzle: Puzzle) => void} [onOtherBoard] Undo has led to one, which needs a new editor.
 * @property {(verdict: Verdict | undefined) => void} [onVerdict]
 * @property {AbortSignal} signal
 */

export class ClueEditor {
  /** What the engine makes of the clues. */
  report = html("section", { class: "card report" });
  #words = html("div", { role: "status" });
  /** @type {Verdict | undefined} */
  #verdict;
  #showsSolution = false;
  /** @type {number | undefined} The cell just typed in, while the cursor stands after it. */
  #typed;
  #task;
  #options;

  /**
   * @param {Puzzle} puzzle
   * @param {ClueEditorOptions} options
   */
  constructor(puzzle, options) {
    const { edits, scope, signal } = options;
    this.puzzle = puzzle;
    this.#options = options;
    this.#task = new Task(signal);
    const skip = () => this.#type(0);
    this.input = new GridInput(shapeOf(puzzle), {
      help: "Arrow keys move. A digit writes a clue and Space leaves a blank, and both move on.",
      onDigit: (digit) => (digit ? this.#type(digit) : this.#rubOut()),
      onUndo: (way) => this.#change(edits[way]()),
      onMove: () => {
        this.#typed = undefined;
        this.#draw();
      },
      keys: { " ": skip, 0: skip, ".": skip, Delete: () => this.#write(0) },
      scope,
      signal,
    });
    edits.record(puzzle);
    this.report.append(this.#words, this.#task.element);
    this.#judge();
  }

  /** @param {boolean} isShown */
  showSolution(isShown) {
    this.#showsSolution = isShown;
    this.#draw();
  }

  /** @param {number} digit */
  #type(digit) {
    const { cell } = this.input;
    this.#write(digit);
    this.#typed = cell;
    this.input.cell = (cell + 1) % this.puzzle.values.length;
    this.#draw();
  }

  /** Erases what was just typed, or else the clue at the cursor, or else the one before it. */
  #rubOut() {
    const { cell } = this.input;
    this.input.cell = this.#typed ?? (this.puzzle.values[cell] ? cell : Math.max(cell - 1, 0));
    this.#write(0);
  }

  /** @param {number} digit */
  #write(digit) {
    const { puzzle, input } = this;
    this.#change(
      puzzle.values[input.cell] === digit ? puzzle : withClue(puzzle, input.cell, digit),
    );
  }

  /** @param {Puzzle} puzzle */
  #change(puzzle) {
    const before = this.puzzle;
    this.#typed = undefined;
    if (!isSameBoard(before, puzzle)) return this.#options.onOtherBoard?.(puzzle);
    if (puzzle === before) return this.#draw();
    const changed = [...puzzle.values.keys()].filter(
      (at) => puzzle.values[at] !== before.values[at],
    );
    if (changed.length === 1) {
      this.input.cell = changed[0];
      keepDraft(puzzle, before);
    }
    this.puzzle = puzzle;
    this.#options.edits.record(puzzle);
    this.#options.onChange?.(puzzle);
    this.#judge();
  }

  #judge() {
    const { puzzle } = this;
    this.#accept(undefined);
    if (isEmpty(puzzle)) {
      this.#task.clear();
      const advice = "Type its clues, paste a puzzle, or generate one.";
      this.#words.replaceChildren(...headline("ink", "An empty grid", advice));
      return;
    }
    this.#words.ariaBusy = "true";
    this.#task.run("Solving", async (signal) => {
      const verdict = await ask("judge", { puzzle }, signal);
      const [tone, heading] = HEADLINES[verdict.status];
      const text = sentence(verdict.reason ?? describe(puzzle));
      this.#words.replaceChildren(...headline(tone, heading, text));
      this.#accept(verdict);
      if (verdict.status === "unique") this.#rate();
      if (verdict.status === "unsolvable") this.#suspect(verdict);
    });
  }

  /** @param {Verdict | undefined} verdict */
  #accept(verdict) {
    this.#verdict = verdict;
    this.#words.ariaBusy = null;
    this.#options.onVerdict?.(verdict);
    this.#draw();
  }

  /** @param {Verdict} verdict */
  #suspect(verdict) {
    this.#task.run("Looking for the wrong clue", async (signal) => {
      const cells = await ask("suspects", { puzzle: this.puzzle }, signal);
      const names = cells.map(shapeOf(this.puzzle).cellName);
      const which =
        names.length > 4
          ? "any one of the clues in red"
          : new Intl.ListFormat("en", { type: "disjunction" }).format(names);
      const cure =
        cells.length > 0 ? `Without ${which}, it can be solved.` : "No one clue is to blame.";
      this.#words.lastElementChild?.append(` ${cure}`);
      this.#accept({ ...verdict, cells });
    });
  }

  /** Nested chains can take long, so the lower bound without them is shown meanwhile. */
  #rate() {
    const { puzzle } = this;
    const [rating, hardest] = [html("span"), html("span")];
    this.#words.lastElementChild?.append(rating, hardest);
    /** @type {(nested: boolean, signal: AbortSignal) => Promise<boolean>} */
    const rate = async (nested, signal) => {
      const { level, er, is_exact } = await ask("rate", { puzzle, nested }, signal);
      const number = er ? `, rated ${is_exact ? "" : "at least "}${er}` : "";
      rating.replaceChildren(" It is ", html("b", {}, level), `${number}.`);
      return is_exact || !er;
    };
    this.#task.run("Rating", async (signal) => {
      const isFinal = await rate(false, signal);
      const step = await ask("hardest", { puzzle }, signal);
      const lesson =
        step && html("a", { href: this.#options.lessonHref(step.name, puzzle) }, step.title);
      if (lesson) hardest.replaceChildren(" Its hardest step: ", lesson, ".");
      if (!isFinal) await rate(true, signal);
    });
  }

  #draw() {
    const { values: givens, marks } = this.puzzle;
    const { status, cells = [], solution } = this.#verdict ?? {};
    /** @type {"accent" | "bad"} */
    const role = status === "multiple" ? "accent" : "bad";
    const values = (this.#showsSolution && solution) || givens;
    const scene = {
      givens,
      values,
      candidates: marks,
      cells: cells.map((cell) => ({ cell, role })),
    };
    this.input.show(scene, this.#options.edits);
  }
}

/**
 * Lists a puzzle that is being typed among the games, in place of what it was a key ago.
 * @param {Puzzle} puzzle
 * @param {Puzzle} before
 */
function keepDraft(puzzle, before) {
  const earlier = new Game(before);
  if (!earlier.isBegun) earlier.discard();
  if (!isEmpty(puzzle)) new Game(puzzle).keep();
}
