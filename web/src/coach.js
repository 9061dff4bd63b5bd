// Help with a game, when it is asked for: mistakes, and hints that give away a little at a time.

import { headline } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { shapeOf } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { button, counted, html } from "#pages/dom.js";
import { sceneOf, stepWords } from "#pages/drawing.js";
import { digitBit } from "#pages/grid.js";

/** @import { Hint, Mistake } from "#app/calls.js" */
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
  #words = html("div", { class: "fitted", role: "status" });
  /** The place of its one button, which is always the same. */
  #next = html("div", { class: "next" });
  /** @type {(() => void) | undefined} What another request for a hint does. */
  #further;
  #wantsRoom = false;
  #game;
  #task;
  #options;

  /**
   * @param {Game} game
   * @param {CoachOptions} options
   */
  constructor(game, options) {
    this.#game = game;
    this.#options = options;
    this.#task = new Task(options.signal);
    this.element.append(this.#words, this.#next, this.#task.element);
    addEventListener("resize", () => this.#fit(), { signal: options.signal });
  }

  /**
   * Drops any advice, which a move has outdated, and says this instead.
   * @param {Node[]} words
   */
  say(words) {
    this.#task.clear();
    this.#show(words, {});
  }

  /** Long advice lies over the keypad. This gives the keypad back. */
  makeRoom() {
    this.#wantsRoom = false;
    this.#fit();
  }

  #fit() {
    this.element.classList.remove("spread");
    if (!this.#wantsRoom) return;
    const { scrollHeight, clientHeight } = this.#words;
    this.element.classList.toggle("spread", scrollHeight > clientHeight + 4);
  }

  check() {
    this.#review(false);
  }

  hint() {
    if (this.#further) this.#further();
    else this.#review(true);
  }

  /**
   * Points out the mistakes, or if there are none, says so or begins a hint.
   * @param {boolean} wantsHint
   */
  #review(wantsHint) {
    this.#task.run("Looking", async (signal) => {
      const { puzzle, progress } = this.#game;
      const request = { puzzle, ...progress, wants_hint: wantsHint };
      const { mistakes, hint } = await ask("review", request, signal);
      if (hint) return this.#tellWhere(hint);
      if (mistakes.length === 0) {
        return this.#advise(
          headline("green", "No mistakes", "Every digit that you have entered is right."),
        );
      }
      const told = mistakes.slice(0, MOST_MISTAKES_TOLD).map(({ text }) => text);
      const words = headline("red", counted(mistakes.length, "mistake"), told.join(" "));
      this.#advise(words, { cells: mistakes.map(({ cell }) => ({ cell, role: "bad" })) });
      this.#addButton("Mend for me", () => this.#mend(mistakes));
    });
  }

  /** @param {Mistake[]} mistakes */
  #mend(mistakes) {
    this.#game.move((draft) => {
      for (const { cell, lost_mark } of mistakes) {
        if (lost_mark) draft[cell].marks |= digitBit(lost_mark);
        else draft[cell].value = 0;
      }
    });
    this.#options.onMove();
  }

  /** @param {Hint} hint */
  #tellWhere(hint) {
    const words = headline("ink", "Where to look", `Look at ${hint.place}.`);
    this.#offer(words, "Which technique?", () => this.#tellTechnique(hint), this.#shading(hint));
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
    this.#offer(words, "Show the step", () => this.#tellStep(hint), this.#shading(hint));
  }

  /** @param {Hint} hint */
  #tellStep(hint) {
    const { state, drawing } = hint.frame;
    const shape = shapeOf(this.#game.puzzle);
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
      // Only the cells that lose a candidate change, and each then has its full list.
      this.#game.move((draft) => {
        for (const [[cell, digit]] of drawing.marks.filter(([, role]) => role === "bad")) {
          const marks = draft[cell].isList ? draft[cell].marks : state.candidates[cell];
          Object.assign(draft[cell], { marks: marks & ~digitBit(digit), isList: true });
        }
      });
    }
    this.#options.onMove();
  }

  /**
   * The place that a hint speaks of, and nothing that it finds there.
   * @param {Hint} hint
   */
  #shading({ frame: { state, drawing } }) {
    const { units, cells } = sceneOf(state, drawing.nudge ?? {}, shapeOf(this.#game.puzzle));
    return { units, cells };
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
    this.#advise(words, overlay);
    this.#addButton(label, further);
    this.#further = further;
  }

  /**
   * @param {string} label
   * @param {() => void} action
   */
  #addButton(label, action) {
    const act = () => {
      action();
      // This button has gone, and the keyboard should not lose its place.
      const next = /** @type {HTMLElement | null} */ (this.#next.firstChild);
      (next ?? this.element).focus({ preventScroll: true });
    };
    this.#next.append(button(label, act, { class: "primary" }));
    this.#wantsRoom = true;
    this.#fit();
  }

  /**
   * @param {Node[]} words
   * @param {Partial<Scene>} [overlay]
   */
  #advise(words, overlay = {}) {
    this.#show(words, overlay);
    this.#options.onAdvice();
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Node[]} words
   * @param {Partial<Scene>} overlay
   */
  #show(words, overlay) {
    this.overlay = overlay;
    this.#further = undefined;
    this.#next.replaceChildren();
    this.#words.replaceChildren(...words);
    this.#words.scrollTop = 0;
    this.makeRoom();
  }
}
