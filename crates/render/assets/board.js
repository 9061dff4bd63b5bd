// The one Sudoku board of every page. It draws what it is given, and works nothing out.

import { Picker } from "./board-picker.js";
import {
  candidateShape,
  cellCentre,
  cellShape,
  cellSpan,
  guessShape,
  linkShape,
  rulingShapes,
  unitShape,
} from "./board-shapes.js";
import { html, KeyedChildren, svg } from "./dom.js";
import { CELLS, DIGITS, digitBit } from "./grid.js";

/** @import { Link, Role } from "./board-shapes.js" */
/** @import { Candidate } from "./grid.js" */

/**
 * Everything on the board at one moment. Cells, units and sets are numbered as in `grid.js`.
 * @typedef {object} Scene
 * @property {ArrayLike<number>} givens The puzzle, with 0 for a blank.
 * @property {ArrayLike<number>} [values] The grid so far, if it is more than the givens.
 * @property {ArrayLike<number>} [candidates] A set of digits for each cell. Filled cells show none.
 * @property {number[]} [guesses] Cells whose digit is flagged as a guess.
 * @property {{ unit: number, role: Role }[]} [units]
 * @property {{ cell: number, role: Role }[]} [cells]
 * @property {(Candidate & { role: Role })[]} [marks] Drawn even if they are no longer candidates.
 *   The role `bad` strikes one out. Of two marks on one candidate, the later shows.
 * @property {Link[]} [links]
 */

export class Board {
  #highlights = svg("g");
  #cells = CELLS.map((cell) => svg("g", { class: "cell", "data-cell": cell }));
  #links = svg("g");
  #contents = this.#cells.map((cell) => new KeyedChildren(cell));
  #drawing;
  #picker;

  /**
   * Appends a board to `parent`, as wide as that is.
   * @param {Element} parent
   * @param {object} [options]
   * @param {string} [options.label] Its name for a screen reader.
   * @param {(candidate: Candidate) => void} [options.onPick] Lets the user pick candidates.
   */
  constructor(parent, { label = "Sudoku board", onPick } = {}) {
    this.#drawing = svg(
      "svg",
      { viewBox: "-26 -22 569 565", role: "img", "aria-label": label },
      svg("rect", { class: "sheet", ...cellSpan(0, 80, 0), rx: 3 }),
      this.#highlights,
      ...rulingShapes(),
      ...this.#cells,
      this.#links,
    );
    parent.append(html("div", { class: "board" }, this.#drawing));
    this.#picker = onPick && new Picker(this.#drawing, onPick);
  }

  /**
   * Replaces what the board shows. The drawing's `data-grid` then has the grid as a line.
   * @param {Scene} scene
   */
  show(scene) {
    const { givens, values = givens, units = [], cells = [], marks = [], links = [] } = scene;
    const candidates = CELLS.map((cell) => (values[cell] ? 0 : (scene.candidates?.[cell] ?? 0)));
    /** @type {(Role | undefined)[][]} */
    const roles = CELLS.map(() => []);
    for (const { cell, digit, role } of marks) roles[cell][digit] = role;

    for (const cell of CELLS) {
      const guessed = scene.guesses?.includes(cell) ?? false;
      this.#contents[cell].show(
        values[cell]
          ? valueShapes(cell, values[cell], givens[cell] !== 0, guessed)
          : pencilShapes(cell, candidates[cell], roles[cell]),
      );
    }
    this.#highlights.replaceChildren(...units.map(unitShape), ...cells.map(cellShape));
    this.#links.replaceChildren(...links.map(linkShape));
    this.#drawing.dataset.grid = CELLS.map((cell) => values[cell] || ".").join("");
    this.#picker?.offer(candidates);
  }
}

/** @typedef {[key: string, make: () => Element]} KeyedShape */

/**
 * @param {number} cell
 * @param {number} digit
 * @param {boolean} given
 * @param {boolean} guessed
 * @returns {KeyedShape[]}
 */
function valueShapes(cell, digit, given, guessed) {
  const attributes = { class: given ? "value given" : "value", ...cellCentre(cell) };
  /** @type {KeyedShape} */
  const value = [`${attributes.class} ${digit}`, () => svg("text", attributes, String(digit))];
  return guessed ? [value, ["guess", () => guessShape(cell)]] : [value];
}

/**
 * @param {number} cell
 * @param {number} candidates
 * @param {(Role | undefined)[]} roles By digit.
 * @returns {KeyedShape[]}
 */
function pencilShapes(cell, candidates, roles) {
  const shown = DIGITS.filter((digit) => candidates & digitBit(digit) || roles[digit]);
  return shown.map((digit) => [
    `${roles[digit]} ${digit}`,
    () => candidateShape({ cell, digit }, roles[digit]),
  ]);
}
