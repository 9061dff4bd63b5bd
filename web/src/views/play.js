// Playing the current puzzle.

import { Coach } from "#app/coach.js";
import { headline, toggle, tools } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { Game } from "#app/game.js";
import { GridInput } from "#app/grid-input.js";
import { shapeOf } from "#app/puzzle.js";
import { sentence, Task } from "#app/task.js";
import { button, counted, html } from "#pages/dom.js";

/** @import { Router } from "#app/router.js" */
/** @import { Scene } from "#pages/board.js" */

const KEYS =
  "Arrow keys move, digits write, Space switches to pencil marks, and ? asks for a hint.";

/** @type {import("#app/main.js").View} */
export const showPlay = (root, router, signal) => new Play(root, router, signal);

class Play {
  /** @type {number[]} */
  #clashes = [];
  #isPencil = false;
  #pencil = toggle("Pencil", false, (isOn) => this.#usePencil(isOn));
  #undo = button("Undo", () => this.#play(() => this.#game.undo()));
  #redo = button("Redo", () => this.#play(() => this.#game.redo()));
  #router;
  #puzzle;
  #game;
  #input;
  #coach;
  #review;

  /**
   * @param {HTMLElement} root
   * @param {Router} router
   * @param {AbortSignal} signal
   */
  constructor(root, router, signal) {
    this.#router = router;
    this.#puzzle = router.place.puzzle;
    this.#game = new Game(this.#puzzle);
    this.#review = new Task(signal);
    this.#input = new GridInput(shapeOf(this.#puzzle), {
      help: KEYS,
      scope: root,
      onDigit: (digit) => this.#play(() => this.#write(digit)),
      onMove: () => this.#draw(),
      keys: { " ": () => this.#pencil.click(), "?": () => this.#coach.hint() },
    });
    this.#input.cell = Math.max(this.#game.progress.values.indexOf(0), 0);
    this.#coach = new Coach(this.#puzzle, this.#game, {
      lessonHref: (page) => router.href({ view: "learn", page }),
      onAdvice: () => this.#draw(),
      onMove: () => this.#afterMove(),
      signal,
    });
    const flaw = new Task(signal);
    root.append(html("div", { class: "workbench" }, this.#input.element, this.#panels(flaw)));
    root.addEventListener("keydown", (event) => this.#pressShortcut(event));
    this.#input.focus();
    this.#afterMove();
    flaw.run("Checking the puzzle", async (stop) => {
      const { reason } = await ask("judge", { puzzle: this.#puzzle }, stop);
      if (reason) throw new Error(`${sentence(reason)} Change its clues under Enter.`);
    });
  }

  /** @param {Task} flaw */
  #panels(flaw) {
    const hint = button("Hint", () => this.#coach.hint());
    const check = button("Check", () => this.#coach.check());
    const fill = button("Fill in the marks", () => this.#fillMarks());
    const restart = button("Start again", () => this.#play(() => this.#game.restart()));
    return html(
      "div",
      { class: "panels" },
      this.#input.keypad,
      tools(this.#pencil, this.#undo, this.#redo, check, hint),
      this.#coach.element,
      tools(fill, restart),
      html("div", {}, flaw.element, this.#review.element),
      html("p", { class: "muted keys" }, KEYS),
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
    if (digit === 0) this.#game.erase(cell);
    else if (this.#isPencil) this.#game.toggleMark(cell, digit);
    else this.#game.place(cell, digit);
  }

  #fillMarks() {
    this.#review.run("Marking", async (signal) => {
      const candidates = await ask("candidates", { puzzle: this.#grid() }, signal);
      this.#play(() => this.#game.move((draft) => Object.assign(draft.marks, candidates)));
    });
  }

  /** @param {KeyboardEvent} event */
  #pressShortcut(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? this.#redo : this.#undo).click();
  }

  /** @param {() => void} move */
  #play(move) {
    move();
    this.#afterMove();
  }

  /** The puzzle with the player's digits in it. */
  #grid() {
    return { ...this.#puzzle, values: this.#game.progress.values };
  }

  #afterMove() {
    const blanks = this.#game.progress.values.filter((value) => !value).length;
    this.#undo.ariaDisabled = String(!this.#game.canUndo);
    this.#redo.ariaDisabled = String(!this.#game.canRedo);
    this.#coach.say([html("p", { class: "muted" }, `${counted(blanks, "cell")} to go.`)]);
    this.#draw();
    this.#review.run("Looking for clashes", async (signal) => {
      this.#clashes = await ask("clashes", { puzzle: this.#grid() }, signal);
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
    const { values, marks } = this.#game.progress;
    const { overlay } = this.#coach;
    const digit = values[this.#input.cell];
    const twins = [...values.keys()].filter((cell) => digit && values[cell] === digit);
    /** @type {Scene["cells"]} */
    const cells = [
      ...twins.map((cell) => /** @type {const} */ ({ cell, role: "primary" })),
      ...this.#clashes.map((cell) => /** @type {const} */ ({ cell, role: "bad" })),
    ];
    this.#input.show({ givens: this.#puzzle.values, values, candidates: marks, cells, ...overlay });
  }
}
