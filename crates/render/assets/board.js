// The one Sudoku board of every page. It draws what it is given, and works nothing out.

import { Picker } from "#pages/board-picker.js";
import {
  candidateShape,
  cellCentre,
  cellShape,
  emptyDrawing,
  guessShape,
  linkShape,
  rulingShapes,
  unitShape,
} from "#pages/board-shapes.js";
import { html, KeyedChildren, svg } from "#pages/dom.js";
import { digitBit } from "#pages/grid.js";

/** @import { Link, Role } from "#pages/board-shapes.js" */
/** @import { Candidate, Shape } from "#pages/grid.js" */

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
  #links = svg("g");
  #shape;
  #contents;
  #picker;

  /**
   * Appends a board to `parent`, as wide as that is.
   * @param {Element} parent
   * @param {object} options
   * @param {Shape} options.shape
   * @param {string} [options.label] Its name for a screen reader.
   * @param {(candidate: Candidate) => void} [options.onPick] Lets the user pick candidates.
   */
  constructor(parent, { shape, label = "Sudoku board", onPick }) {
    const cells = shape.cells.map((cell) => svg("g", { class: "cell", "data-cell": cell }));
    this.#shape = shape;
    this.#contents = cells.map((cell) => new KeyedChildren(cell));
    this.drawing = emptyDrawing(shape);
    this.drawing.role = "img";
    this.drawing.ariaLabel = label;
    this.drawing.append(this.#highlights, ...rulingShapes(shape), ...cells, this.#links);
    const captions = shape.sketch.captions.map((text) => html("p", { class: "rule" }, text));
    parent.append(html("div", { class: "board" }, this.drawing, ...captions));
    this.#picker = onPick && new Picker(this.drawing, shape, onPick);
  }

  /**
   * Replaces what the board shows. The drawing's `data-grid` then has the grid as a line.
   * @param {Scene} scene
   */
  show(scene) {
    const shape = this.#shape;
    const { givens, values = givens, units = [], cells = [], marks = [], links = [] } = scene;
    const candidates = shape.cells.map((cell) =>
      values[cell] ? 0 : (scene.candidates?.[cell] ?? 0),
    );
    /** @type {(Role | undefined)[][]} */
    const roles = shape.cells.map(() => []);
    for (const { cell, digit, role } of marks) roles[cell][digit] = role;

    for (const cell of shape.cells) {
      const guessed = scene.guesses?.includes(cell) ?? false;
      this.#contents[cell].show(
        values[cell]
          ? this.#valueShapes(cell, values[cell], givens[cell] !== 0, guessed)
          : this.#pencilShapes(cell, candidates[cell], roles[cell]),
      );
    }
    this.#highlights.replaceChildren(
      ...units.map((mark) => unitShape(mark, shape)),
      ...cells.map((mark) => cellShape(mark, shape)),
    );
    this.#links.replaceChildren(...links.map((link) => linkShape(link, shape)));
    this.drawing.dataset.grid = shape.line(values);
    // A board with a cursor is read cell by cell instead.
    if (this.drawing.role === "img") this.drawing.ariaDescription = spoken(values, shape);
    this.#picker?.offer(candidates);
  }

  /**
   * @param {number} cell
   * @param {number} digit
   * @param {boolean} given
   * @param {boolean} guessed
   * @returns {KeyedShape[]}
   */
  #valueShapes(cell, digit, given, guessed) {
    const shape = this.#shape;
    const attributes = { class: given ? "value given" : "value", ...cellCentre(cell, shape) };
    /** @type {KeyedShape} */
    const value = [
      `${attributes.class} ${digit}`,
      () => svg("text", attributes, shape.symbol(digit)),
    ];
    return guessed ? [value, ["guess", () => guessShape(cell, shape)]] : [value];
  }

  /**
   * @param {number} cell
   * @param {number} candidates
   * @param {(Role | undefined)[]} roles By digit.
   * @returns {KeyedShape[]}
   */
  #pencilShapes(cell, candidates, roles) {
    const shown = this.#shape.digits.filter(
      (digit) => candidates & digitBit(digit) || roles[digit],
    );
    return shown.map((digit) => [
      `${roles[digit]} ${digit}`,
      () => candidateShape({ cell, digit }, roles[digit], this.#shape),
    ]);
  }
}

/** @typedef {[key: string, make: () => Element]} KeyedShape */

/**
 * The grid row by row, for a screen reader.
 * @param {ArrayLike<number>} values
 * @param {Shape} shape
 */
function spoken(values, { digits, cellsOf, symbol }) {
  const word = (/** @type {number} */ cell) => (values[cell] ? symbol(values[cell]) : "blank");
  return digits
    .map(
      (row) =>
        `Row ${row}: ${cellsOf(row - 1)
          .map(word)
          .join(" ")}.`,
    )
    .join(" ");
}
