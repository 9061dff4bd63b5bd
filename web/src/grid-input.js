// A board that is written on, with a cursor, a keypad, and undo. Entering and playing both use it.

import { toggle } from "#app/controls.js";
import { Board } from "#pages/board.js";
import { Cursor } from "#pages/board-cursor.js";
import { button, html } from "#pages/dom.js";
import { isCommand, undoKey } from "#pages/keys.js";

/** @import { Scene } from "#pages/board.js" */
/** @import { Shape } from "#pages/grid.js" */

/**
 * @typedef {object} GridInputOptions
 * @property {string} help What the keys do.
 * @property {(digit: number) => void} onDigit For the cursor's cell, where 0 erases.
 * @property {(way: "undo" | "redo") => void} onUndo
 * @property {() => void} [onMove]
 * @property {Record<string, (() => void) | undefined>} keys What other keys do.
 * @property {HTMLElement} [scope] Where keys are heard, if not on the whole page.
 * @property {AbortSignal} signal
 */

export class GridInput {
  element = html("div", { class: "grid-input" });
  keypad = html("div", { class: "keypad", role: "group", "aria-label": "Digits" });
  undo = button("Undo", () => this.#options.onUndo("undo"));
  redo = button("Redo", () => this.#options.onUndo("redo"));
  #frame = html("div", { class: "frame" });
  #spoken = html("span", { class: "unseen", role: "status" });
  /** @type {Scene} */
  #scene = { givens: [] };
  #shape;
  #board;
  #cursor;
  #options;

  /**
   * @param {Shape} shape
   * @param {GridInputOptions} options
   */
  constructor(shape, options) {
    const { help, onMove, scope = document.documentElement, signal } = options;
    this.#shape = shape;
    this.#options = options;
    this.#board = new Board(this.#frame, { shape });
    this.#cursor = new Cursor(this.#board.drawing, shape, {
      help,
      onMove: () => (onMove ? onMove() : this.#speak()),
    });
    this.element.append(this.#frame, this.#spoken);
    this.element.style.setProperty("--size", String(shape.size));
    this.keypad.append(
      ...shape.digits.map((digit) => button(shape.symbol(digit), () => options.onDigit(digit))),
      button("⌫", () => options.onDigit(0), { "aria-label": "Erase" }),
    );
    if (shape.size > 9) this.keypad.append(toggle("Zoom", false, (isOn) => this.#zoom(isOn)));
    scope.addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  get cell() {
    return this.#cursor.cell;
  }

  set cell(cell) {
    this.#cursor.cell = cell;
  }

  focus() {
    this.#board.drawing.focus({ preventScroll: true });
  }

  /**
   * @param {Scene} scene
   * @param {{ canUndo: boolean, canRedo: boolean }} history
   */
  show(scene, { canUndo, canRedo }) {
    this.#scene = scene;
    this.#board.show(scene);
    this.undo.ariaDisabled = String(!canUndo);
    this.redo.ariaDisabled = String(!canRedo);
    this.#speak();
  }

  /** Moves a board that is zoomed to what is shaded on it. */
  revealShading() {
    if (!this.#frame.matches(".zoomed")) return;
    const shaded = this.#frame.querySelector(".spot") ?? this.#frame.querySelector(".unit");
    shaded?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {boolean} isOn */
  #zoom(isOn) {
    // The frame keeps its height, so that the keys below it hold still.
    this.#frame.style.height = isOn ? `${this.#frame.offsetHeight}px` : "";
    this.#frame.classList.toggle("zoomed", isOn);
    this.#frame.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Tells a screen reader about the cursor's cell. */
  #speak() {
    const { givens, values = givens, candidates = [], cells = [] } = this.#scene;
    const { cell } = this;
    const { cellName, symbol, digitsIn } = this.#shape;
    const marks = digitsIn(candidates[cell] ?? 0).map(symbol);
    const blank = marks.length > 0 ? `blank, marked ${marks.join(" ")}` : "blank";
    const content = values[cell] ? `${givens[cell] ? "clue " : ""}${symbol(values[cell])}` : blank;
    const isBad = cells.some((mark) => mark.cell === cell && mark.role === "bad");
    const text = `${cellName(cell)}: ${content}${isBad ? ", in error" : ""}`;
    if (this.#spoken.textContent !== text) this.#spoken.textContent = text;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, key } = event;
    const way = undoKey(event);
    if (way) this.#options.onUndo(way);
    if (!isCommand(event) || target instanceof HTMLSelectElement) return;
    const digit = this.#shape.digitOf(key);
    const action = this.#options.keys[key];
    if (digit) this.#options.onDigit(digit);
    else if (action) action();
    else if (["0", ".", "Delete", "Backspace"].includes(key)) this.#options.onDigit(0);
    else if (key.startsWith("Arrow")) this.#cursor.press(event);
    else return;
    event.preventDefault();
    this.focus();
  }
}
