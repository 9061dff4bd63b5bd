// Typing a puzzle's clues, with the verdict on them after each key, and then their rating.

import { headline } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { GridInput } from "#app/grid-input.js";
import { shapeOf, sizeName, withClue } from "#app/puzzle.js";
import { sentence, Task } from "#app/task.js";
import { counted, html } from "#pages/dom.js";

/** @import { Puzzle, Rating, Verdict } from "#app/calls.js" */

const HEADLINES = /** @type {const} */ ({
  unique: ["green", "One solution"],
  multiple: ["amber", "Several solutions"],
  unsolvable: ["red", "No solution"],
  invalid: ["red", "Clues clash"],
});

/**
 * @typedef {object} ClueEditorOptions
 * @property {HTMLElement} scope Where keys are heard.
 * @property {(technique: string) => string} lessonHref
 * @property {(puzzle: Puzzle) => void} [onChange]
 * @property {(verdict: Verdict | undefined) => void} [onVerdict]
 * @property {AbortSignal} signal
 */

export class ClueEditor {
  /** What the engine makes of the clues. */
  report = html("div", { class: "report" });
  #words = html("div", { role: "status" });
  /** @type {Puzzle[]} */
  #earlier = [];
  /** @type {Verdict | undefined} */
  #verdict;
  #showsSolution = false;
  #task;
  #options;

  /**
   * @param {Puzzle} puzzle
   * @param {ClueEditorOptions} options
   */
  constructor(puzzle, options) {
    this.puzzle = puzzle;
    this.#options = options;
    this.#task = new Task(options.signal);
    this.input = new GridInput(shapeOf(puzzle), {
      help: "Arrow keys move. A digit writes a clue and Space leaves a blank, and both move on.",
      scope: options.scope,
      onDigit: (digit) => this.#type(digit),
      keys: {
        " ": () => this.#type(0),
        Backspace: () => this.#rubOut(),
        Delete: () => this.#write(0),
      },
    });
    this.report.append(this.#words, this.#task.element);
    this.#judge();
  }

  /** @param {boolean} isShown */
  showSolution(isShown) {
    this.#showsSolution = isShown;
    this.#draw();
  }

  undo() {
    const puzzle = this.#earlier.pop();
    if (puzzle) this.#change(puzzle);
  }

  /** @param {number} digit */
  #type(digit) {
    const { cell } = this.input;
    this.input.cell = (cell + 1) % this.puzzle.values.length;
    this.#write(digit, cell);
  }

  /** Erases the clue at the cursor, or else the one just typed. */
  #rubOut() {
    if (!this.puzzle.values[this.input.cell] && this.input.cell > 0) this.input.cell--;
    this.#write(0);
  }

  /**
   * @param {number} digit
   * @param {number} cell
   */
  #write(digit, cell = this.input.cell) {
    if (this.puzzle.values[cell] === digit) {
      this.#draw();
      return;
    }
    this.#earlier.push(this.puzzle);
    this.#change(withClue(this.puzzle, cell, digit));
  }

  /** @param {Puzzle} puzzle */
  #change(puzzle) {
    this.puzzle = puzzle;
    this.#options.onChange?.(puzzle);
    this.#judge();
  }

  #judge() {
    const { puzzle } = this;
    const clues = puzzle.values.filter(Boolean).length;
    const about = `${sizeName(puzzle)}, ${counted(clues, "clue")}${puzzle.marks ? ", marks given" : ""}`;
    this.#accept(undefined);
    if (clues === 0 && !puzzle.marks && !puzzle.rules) {
      this.#task.clear();
      const advice = "Type its clues, paste a puzzle, or generate one.";
      this.#words.replaceChildren(...headline("ink", "An empty grid", advice));
      return;
    }
    this.#words.ariaBusy = "true";
    this.#task.run("Solving", async (signal) => {
      const verdict = await ask("judge", { puzzle }, signal);
      const [tone, heading] = HEADLINES[verdict.status];
      const text = sentence(verdict.reason ?? about);
      this.#words.replaceChildren(...headline(tone, heading, text));
      this.#accept(verdict);
      if (verdict.status === "unique") this.#rate();
    });
  }

  /** @param {Verdict | undefined} verdict */
  #accept(verdict) {
    this.#verdict = verdict;
    this.#words.ariaBusy = null;
    this.#options.onVerdict?.(verdict);
    this.#draw();
  }

  /** Nested chains can take long, so the lower bound without them is shown meanwhile. */
  #rate() {
    this.#task.run("Rating", async (signal) => {
      for (const nested of [false, true]) {
        const rating = await ask("rate", { puzzle: this.puzzle, nested }, signal);
        this.#words.querySelector(".rating")?.remove();
        this.#words.lastElementChild?.append(this.#ratingWords(rating));
        if (rating.is_exact || !rating.er) break;
      }
    });
  }

  /** @param {Rating} rating */
  #ratingWords({ level, er, hardest, is_exact }) {
    const words = html(
      "span",
      { class: "rating" },
      " It is ",
      html("b", {}, level),
      er ? `, rated ${is_exact ? "" : "at least "}${er}` : "",
    );
    if (hardest) {
      const { title, lesson } = hardest;
      const name = lesson ? html("a", { href: this.#options.lessonHref(lesson) }, title) : title;
      words.append(". Its hardest step: ", name);
    }
    words.append(". ");
    return words;
  }

  #draw() {
    const { values: givens, marks } = this.puzzle;
    const { status, cells = [], solution } = this.#verdict ?? {};
    const role = status === "invalid" ? "bad" : "accent";
    this.input.show({
      givens,
      values: (this.#showsSolution && solution) || givens,
      candidates: marks,
      cells: cells.map((cell) => ({ cell, role })),
    });
  }
}
