// Picking candidates on a board, by mouse, keyboard or touch.

import { Cursor } from "#pages/board-cursor.js";
import { candidateCentre } from "#pages/board-shapes.js";
import { button, html } from "#pages/dom.js";
import { digitBit } from "#pages/grid.js";
import { isCommand } from "#pages/keys.js";

/** @import { Point } from "#pages/board-shapes.js" */
/** @import { Candidate, Shape } from "#pages/grid.js" */

/**
 * A cursor on one cell, and a keypad for that cell's candidates.
 *
 * A mouse picks the candidate under it. A finger is too broad for that, so it only moves the cursor.
 */
export class Picker {
  /** @type {ArrayLike<number>} */
  #candidates = [];
  #status = html("span", { class: "keypad-cell", role: "status" });
  #shape;
  #cursor;
  #keys;
  #onPick;

  /**
   * @param {SVGSVGElement} drawing
   * @param {Shape} shape
   * @param {(candidate: Candidate) => void} onPick
   */
  constructor(drawing, shape, onPick) {
    this.#shape = shape;
    this.#onPick = onPick;
    this.#cursor = new Cursor(drawing, shape, {
      help: "Arrow keys move, and digits pick candidates.",
      onMove: () => {
        this.#showCell();
        // A finger needs the keypad next, which on a phone may be below the edge.
        if (matchMedia("(pointer: coarse)").matches)
          this.#status.scrollIntoView({ block: "nearest" });
      },
      onAim: (point) => this.#pickNearest(point),
    });
    this.#cursor.cell = Math.floor(shape.cells.length / 2);
    this.#keys = shape.digits.map((digit) => button(shape.symbol(digit), () => this.#pick(digit)));
    drawing.after(html("div", { class: "keypad" }, ...this.#keys, this.#status));
    drawing.addEventListener("keydown", (event) => {
      const digit = shape.digitOf(event.key);
      if (!digit || !isCommand(event)) return;
      event.preventDefault();
      this.#pick(digit);
    });
  }

  /**
   * Says which candidates can be picked.
   * @param {ArrayLike<number>} candidates
   */
  offer(candidates) {
    this.#candidates = candidates;
    this.#showCell();
  }

  #showCell() {
    const { cellName, digitsIn, symbol } = this.#shape;
    const { cell } = this.#cursor;
    const digits = digitsIn(this.#candidates[cell]);
    this.#status.textContent = cellName(cell);
    this.#status.ariaLabel = `${cellName(cell)}: ${digits.map(symbol).join(" ") || "filled"}`;
    for (const [index, key] of this.#keys.entries()) key.disabled = !digits.includes(index + 1);
  }

  /** @param {number} digit */
  #pick(digit) {
    const { cell } = this.#cursor;
    if (this.#candidates[cell] & digitBit(digit)) this.#onPick({ cell, digit });
  }

  /** @param {Point} point */
  #pickNearest({ x, y }) {
    const distances = this.#shape.digits.map((digit) => {
      const centre = candidateCentre({ cell: this.#cursor.cell, digit }, this.#shape);
      return Math.hypot(centre.x - x, centre.y - y);
    });
    this.#pick(distances.indexOf(Math.min(...distances)) + 1);
  }
}
