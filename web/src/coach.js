// Help with a game, when it is asked for: mistakes, and hints that give away a little at a time.

import { headline, row } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { shapeOf } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { button, counted, html } from "#pages/dom.js";
import { sceneOf, stepWords } from "#pages/drawing.js";
import { digitBit } from "#pages/grid.js";

/** @import { Hint, Mistake, Puzzle } from "#app/calls.js" */
/** @import { Game } from "#app/game.js" */
/** @import { Scene } from "#pages/board.js" */
/** @import { Picture } from "#pages/drawing.js" */

const MOST_MISTAKES_TOLD = 3;

/**
 * @typedef {object} CoachOptions
 * @property {(technique: string) => string} lessonHref
 * @property {() => void} onAdvice When `overlay` has changed.
 * @property {() => void} onMove When it has made a move for the player.
 * @property {AbortSignal} signal
 */

export class Coach {
  element = html("section", { class: "card coach", "aria-label": "Help", tabindex: -1 });
  /** @type {Partial<Scene>} What the advice draws on the board. */
  overlay = {};
  #words = html("div", { role: "status" });
  /** @type {(() => void) | undefined} What another request for a hint does. */
  #further;
  #puzzle;
  #game;
  #task;
  #options;

  /**
   * @param {Puzzle} puzzle
   * @param {Game} game
   * @param {CoachOptions} options
   */
  constructor(puzzle, game, options) {
    this.#puzzle = puzzle;
    this.#game = game;
    this.#options = options;
    this.#task = new Task(options.signal);
    this.element.append(this.#words, this.#task.element);
  }

  /**
   * Drops any advice, which a move has outdated, and says this instead.
   * @param {Node[]} words
   */
  say(words) {
    this.#task.clear();
    this.overlay = {};
    this.#further = undefined;
    this.#words.replaceChildren(...words);
  }

  check() {
    this.#afterMistakes(async () => {
      this.#advise(headline("green", "No mistakes", "All that you have written is right."));
    });
  }

  hint() {
    if (this.#further) {
      this.#further();
      return;
    }
    this.#afterMistakes(async (signal) => {
      const [puzzle, { progress }] = [this.#puzzle, this.#game];
      const hint = await ask("hint", { puzzle, progress }, signal);
      if (hint) this.#tellWhere(hint);
    });
  }

  /**
   * Points out the mistakes, or goes on if there are none.
   * @param {(signal: AbortSignal) => Promise<void>} next
   */
  #afterMistakes(next) {
    this.#task.run("Looking", async (signal) => {
      const request = { puzzle: this.#puzzle, progress: this.#game.progress };
      const mistakes = await ask("mistakes", request, signal);
      if (mistakes.length === 0) return next(signal);
      const told = mistakes.slice(0, MOST_MISTAKES_TOLD).map(({ text }) => text);
      const words = headline("red", counted(mistakes.length, "mistake"), told.join(" "));
      const mend = this.#action("Mend for me", () => this.#mend(mistakes));
      this.#advise([...words, mend], {
        cells: mistakes.map(({ cell }) => ({ cell, role: "bad" })),
      });
    });
  }

  /** @param {Mistake[]} mistakes */
  #mend(mistakes) {
    this.#game.move(({ values, marks }) => {
      for (const { cell, lost_mark } of mistakes) {
        if (lost_mark) marks[cell] |= digitBit(lost_mark);
        else values[cell] = 0;
      }
    });
    this.#options.onMove();
  }

  /** @param {Hint} hint */
  #tellWhere(hint) {
    const words = headline("ink", "Where to look", `Look at ${hint.place}.`);
    this.#offer(words, "Which technique?", () => this.#tellTechnique(hint));
  }

  /** @param {Hint} hint */
  #tellTechnique(hint) {
    const { place, frame, steps } = hint;
    const more = steps > 1 ? `It is the first of ${steps} steps to the next digit. ` : "";
    const words = headline(
      "ink",
      frame.drawing.title,
      `Look at ${place}. ${more}`,
      this.#lesson(hint),
    );
    this.#offer(words, "Show the step", () => this.#tellStep(hint));
  }

  /** @param {Hint} hint */
  #tellStep(hint) {
    const { state, drawing } = hint.frame;
    const shape = shapeOf(this.#puzzle);
    const draw = (/** @type {Picture} */ picture) => {
      const { givens: _, candidates, ...drawn } = sceneOf(state, picture, shape);
      // A single needs no pencil marks, so the player's own stay as they are.
      this.overlay = drawing.single ? drawn : { ...drawn, candidates };
      this.#options.onAdvice();
    };
    const words = stepWords(drawing, draw, shape);
    words.push(html("p", {}, this.#lesson(hint)));
    this.#offer(words, "Take the step", () => this.#take(hint), this.overlay);
  }

  /** @param {Hint} hint */
  #take({ frame: { state, drawing } }) {
    const placed = drawing.marks.find(([, role]) => role === "good");
    if (placed) this.#game.place(...placed[0]);
    else {
      this.#game.move(({ marks }) => {
        marks.splice(0, marks.length, ...state.candidates);
        for (const [[cell, digit], role] of drawing.marks) {
          if (role === "bad") marks[cell] &= ~digitBit(digit);
        }
      });
    }
    this.#options.onMove();
  }

  /** @param {Hint} hint */
  #lesson({ frame: { drawing } }) {
    return html("a", { href: this.#options.lessonHref(drawing.technique) }, "Read the lesson");
  }

  /**
   * Gives a hint, with a button that gives more.
   * @param {Node[]} words
   * @param {string} label
   * @param {() => void} further
   * @param {Partial<Scene>} [overlay]
   */
  #offer(words, label, further, overlay) {
    this.#advise([...words, this.#action(label, further)], overlay);
    this.#further = further;
  }

  /**
   * @param {string} label
   * @param {() => void} action
   */
  #action(label, action) {
    const act = () => {
      action();
      // This button has gone, and the keyboard should not lose its place.
      const next = /** @type {HTMLElement | null} */ (this.#words.querySelector(".row button"));
      (next ?? this.element).focus({ preventScroll: true });
    };
    return row(button(label, act, { class: "primary" }));
  }

  /**
   * @param {Node[]} words
   * @param {Partial<Scene>} [overlay]
   */
  #advise(words, overlay = {}) {
    this.overlay = overlay;
    this.#further = undefined;
    this.#words.replaceChildren(...words);
    this.#options.onAdvice();
    this.element.scrollIntoView({ block: "nearest" });
  }
}
