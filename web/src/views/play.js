// Playing the current puzzle.

import { Coach } from "#app/coach.js";
import { headline, toggle, tools } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { Game } from "#app/game.js";
import { GridInput } from "#app/grid-input.js";
import { shapeOf } from "#app/puzzle.js";
import { sentence, Task } from "#app/task.js";
import { workbench } from "#app/workbench.js";
import { button, counted, html } from "#pages/dom.js";

/** @import { Router } from "#app/router.js" */
/** @import { Scene } from "#pages/board.js" */

const KEYS =
  "Arrow keys move, digits write, Space switches to pencil marks, and ? asks for a hint.";

/** @param {string} text */
const note = (text) => html("p", { class: "muted" }, text);

/** @type {import("#app/main.js").View} */
export const showPlay = (root, router, signal) => new Play(root, router, signal);

class Play {
  /** @type {number[]} */
  #clashes = [];
  /** @type {number[]} What a variant's rules allow now, since more than peers can rule a digit out. */
  #allowed = [];
  /** @type {string | null} Why the puzzle does not have one solution. */
  #flaw = null;
  #isPencil = false;
  #pencil = toggle("Pencil", false, (isOn) => this.#usePencil(isOn));
  #router;
  #game;
  #input;
  #coach;
  #review;
  #marking;

  /**
   * @param {HTMLElement} root
   * @param {Router} router
   * @param {AbortSignal} signal
   */
  constructor(root, router, signal) {
    const { puzzle } = router.place;
    this.#router = router;
    this.#game = new Game(puzzle);
    this.#review = new Task(signal);
    this.#marking = new Task(signal);
    this.#input = new GridInput(shapeOf(puzzle), {
      help: KEYS,
      onDigit: (digit) => this.#write(digit),
      onUndo: (way) => this.#play(() => this.#game[way]()),
      onMove: () => {
        this.#coach.makeRoom();
        this.#draw();
      },
      keys: { " ": () => this.#pencil.click(), "?": () => this.#coach.hint() },
      signal,
    });
    this.#input.cell = Math.max(this.#game.values.indexOf(0), 0);
    this.#coach = new Coach(this.#game, {
      lessonHref: (page) => router.href({ view: "learn", page }),
      onAdvice: () => {
        this.#draw();
        this.#input.revealShading();
      },
      onMove: () => this.#afterMove(),
      signal,
    });
    const judging = new Task(signal);
    root.append(this.#workbench(judging));
    addEventListener("storage", () => this.#game.refresh() && this.#afterMove(), { signal });
    this.#input.focus();
    this.#afterMove();
    judging.run("Checking the puzzle", async (stop) => {
      this.#flaw = (await ask("judge", { puzzle }, stop)).reason;
      if (this.#flaw) this.#afterMove();
    });
  }

  /** @param {Task} judging */
  #workbench(judging) {
    const hint = button("Hint", () => this.#coach.hint());
    const check = button("Check", () => this.#coach.check());
    const fill = button("Fill in the marks", () => this.#fillMarks());
    const restart = button("Start again", () => this.#play(() => this.#game.restart()));
    return workbench(
      this.#input,
      [this.#pencil, this.#input.undo, this.#input.redo, check, hint],
      this.#coach.element,
      tools(fill, restart),
      html("p", { class: "muted keys" }, KEYS),
      html("div", {}, judging.element, this.#marking.element, this.#review.element),
    );
  }

  /** @param {boolean} isOn */
  #usePencil(isOn) {
    this.#isPencil = isOn;
    this.#input.keypad.classList.toggle("pencil", isOn);
  }

  /** @param {number} digit */
  #write(digit) {
    const { cell } = this.#input;
    if (digit === 0) this.#play(() => this.#game.erase(cell));
    else if (!this.#isPencil) this.#play(() => this.#game.place(cell, digit));
    else if (!this.#game.hides(cell, digit)) this.#play(() => this.#game.toggleMark(cell, digit));
    else {
      const { cellName, symbol } = shapeOf(this.#game.puzzle);
      this.#coach.say([
        note(`${cellName(cell)} sees your ${symbol(digit)}, so it takes no such mark.`),
      ]);
      this.#draw();
    }
  }

  /** The marks follow from the clues alone, so a wrong entry cannot spoil them. */
  #fillMarks() {
    this.#marking.run("Marking", async (signal) => {
      const candidates = await ask("candidates", { puzzle: this.#game.puzzle }, signal);
      this.#play(() => this.#game.fillMarks(candidates));
    });
  }

  /** @param {() => void} move */
  #play(move) {
    move();
    this.#afterMove();
  }

  #afterMove() {
    const { values } = this.#game;
    const puzzle = { ...this.#game.puzzle, values };
    const blanks = values.filter((value) => !value).length;
    this.#coach.say(
      this.#flaw
        ? headline(
            "amber",
            "Not a proper puzzle",
            sentence(this.#flaw),
            " Change its clues under Enter.",
          )
        : [note(`${counted(blanks, "cell")} to go.`)],
    );
    this.#draw();
    this.#review.run("Looking for clashes", async (signal) => {
      this.#clashes = await ask("clashes", { puzzle }, signal);
      if (puzzle.rules) this.#allowed = await ask("candidates", { puzzle }, signal);
      if (blanks === 0) this.#coach.say(this.#ending());
      this.#draw();
    });
  }

  #ending() {
    if (this.#clashes.length > 0) {
      return headline("red", "Not yet", "The grid is full, but the digits in red break a rule.");
    }
    const link = (/** @type {"enter" | "explain"} */ view, /** @type {string} */ text) =>
      html("a", { href: this.#router.href({ view }) }, text);
    const compare = [", or ", link("explain", "see the simplest way")];
    return headline("green", "Solved!", "Now ", link("enter", "try another"), ...compare, ".");
  }

  #draw() {
    const { values, marks, lists } = this.#game.progress;
    const candidates = marks.map((set, cell) =>
      lists[cell] ? set & (this.#allowed[cell] ?? set) : set,
    );
    const { overlay } = this.#coach;
    const digit = values[this.#input.cell];
    const twins = [...values.keys()].filter((cell) => digit && values[cell] === digit);
    /** @type {Scene["cells"]} */
    const cells = [
      ...twins.map((cell) => /** @type {const} */ ({ cell, role: "primary" })),
      ...this.#clashes.map((cell) => /** @type {const} */ ({ cell, role: "bad" })),
    ];
    const givens = this.#game.puzzle.values;
    this.#input.show({ givens, values, candidates, cells, ...overlay }, this.#game);
  }
}
