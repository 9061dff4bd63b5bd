// Picking candidates on a board, by mouse, keyboard or touch.

import { CELL_SIZE, candidateCentre, cellSpan } from "./board-shapes.js";
import { html, svg } from "./dom.js";
import { cellName, columnOf, DIGITS, digitBit, digitsIn, rowOf } from "./grid.js";

/** @import { Candidate } from "./grid.js" */

/** @type {Record<string, [number, number] | undefined>} */
const CURSOR_MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/**
 * A cursor on one cell, and a keypad for that cell's candidates.
 *
 * A mouse picks the candidate under it. A finger is too broad for that, so it only moves the cursor.
 */
export class Picker {
  #cell = 40;
  /** @type {ArrayLike<number>} */
  #candidates = [];
  #cursor = svg("rect", { class: "cursor", rx: 4 });
  #status = html("span", { class: "keypad-cell", role: "status" });
  #keys = DIGITS.map((digit) => html("button", { type: "button" }, String(digit)));
  #onPick;

  /**
   * @param {SVGSVGElement} drawing
   * @param {(candidate: Candidate) => void} onPick
   */
  constructor(drawing, onPick) {
    this.#onPick = onPick;
    drawing.append(this.#cursor);
    drawing.after(html("div", { class: "keypad" }, this.#status, ...this.#keys));
    drawing.classList.add("pickable");
    drawing.setAttribute("tabindex", "0");
    drawing.setAttribute("role", "application");
    drawing.setAttribute("aria-description", "Arrow keys move, and digits pick candidates.");
    drawing.addEventListener("pointerup", (event) => this.#point(drawing, event));
    drawing.addEventListener("keydown", (event) => this.#press(event));
    for (const digit of DIGITS) {
      this.#keys[digit - 1].addEventListener("click", () => this.#pick(digit));
    }
  }

  /**
   * Says which candidates can be picked.
   * @param {ArrayLike<number>} candidates
   */
  offer(candidates) {
    this.#candidates = candidates;
    this.#moveTo(this.#cell);
  }

  /** @param {number} cell */
  #moveTo(cell) {
    this.#cell = cell;
    for (const [name, value] of Object.entries(cellSpan(cell, cell, 1))) {
      this.#cursor.setAttribute(name, String(value));
    }
    const digits = digitsIn(this.#candidates[cell]);
    this.#status.textContent = cellName(cell);
    this.#status.setAttribute("aria-label", `${cellName(cell)}: ${digits.join(" ") || "filled"}`);
    for (const digit of DIGITS) this.#keys[digit - 1].disabled = !digits.includes(digit);
  }

  /** @param {number} digit */
  #pick(digit) {
    if (this.#candidates[this.#cell] & digitBit(digit)) this.#onPick({ cell: this.#cell, digit });
  }

  /**
   * @param {SVGSVGElement} drawing
   * @param {PointerEvent} event
   */
  #point(drawing, event) {
    const toBoard = drawing.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const [row, column] = [Math.floor(y / CELL_SIZE), Math.floor(x / CELL_SIZE)];
    if (event.button !== 0 || Math.min(row, column) < 0 || Math.max(row, column) > 8) return;
    this.#moveTo(row * 9 + column);
    if (event.pointerType === "touch") return;
    const distances = DIGITS.map((digit) => {
      const centre = candidateCentre({ cell: this.#cell, digit });
      return Math.hypot(centre.x - x, centre.y - y);
    });
    this.#pick(distances.indexOf(Math.min(...distances)) + 1);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const move = CURSOR_MOVES[event.key];
    if (move) {
      const row = (rowOf(this.#cell) + move[0] + 9) % 9;
      this.#moveTo(row * 9 + ((columnOf(this.#cell) + move[1] + 9) % 9));
    } else if (DIGITS.includes(Number(event.key))) {
      this.#pick(Number(event.key));
    } else {
      return;
    }
    event.preventDefault();
  }
}
