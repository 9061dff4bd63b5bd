// A board with every kind of mark, whose picks are listed, above a transport with 30 positions.

import { Board } from "#pages/board.js";
import { find } from "#pages/dom.js";
import { Shape } from "#pages/grid.js";
import { Transport } from "#pages/transport.js";

const rowOf = (/** @type {number} */ row) => Array.from({ length: 9 }, (_, at) => 9 * row + at);
/** @type {(top: number) => import("#pages/sketch.js").Form} */
const band = (top) => ({
  loop: [
    [0, top],
    [2160, top],
    [2160, top + 240],
    [0, top + 240],
  ],
});
const units = rowOf(0).map((row) => ({
  name: `row ${row + 1}`,
  cells: rowOf(row),
  outline: [band(240 * row)],
}));
const shape = new Shape({
  symbols: "123456789",
  units,
  groups: [],
  sketch: {
    layers: [],
    pencil: [
      [9, 9],
      [231, 231],
    ],
    captions: [],
  },
});
const { cells: CELLS, cellName, parseGrid } = shape;
const givens = parseGrid("53..7....6..195".padEnd(81, "."));
const board = new Board(find("main"), {
  shape,
  onPick: ({ cell, digit }) => find("#picked").append(`${digit}${cellName(cell)} `),
});

board.show({
  givens,
  values: givens.with(2, 4).with(3, 6),
  guesses: [2],
  candidates: CELLS.map(() => 0b101001011),
  units: [
    { unit: 4, role: "primary" },
    { unit: 7, role: "secondary" },
  ],
  cells: [
    { cell: 3, role: "good" },
    { cell: 37, role: "primary" },
    { cell: 43, role: "secondary" },
    { cell: 64, role: "accent" },
    { cell: 70, role: "bad" },
  ],
  marks: [
    { cell: 37, digit: 4, role: "primary" },
    { cell: 43, digit: 4, role: "secondary" },
    { cell: 43, digit: 9, role: "primary" },
    { cell: 64, digit: 9, role: "accent" },
    { cell: 66, digit: 2, role: "good" },
    { cell: 70, digit: 5, role: "bad" },
  ],
  links: [
    { from: [{ cell: 37, digit: 4 }], to: [{ cell: 43, digit: 4 }], strong: true },
    { from: [{ cell: 43, digit: 4 }], to: [{ cell: 43, digit: 9 }], strong: false },
    { from: [{ cell: 43, digit: 9 }], to: [{ cell: 64, digit: 9 }], strong: false },
  ],
});

new Transport(find("main"), {
  last: 30,
  speeds: [1, 100],
  onChange: (position) => {
    find("main").dataset.position = String(position);
  },
}).seek(0);
