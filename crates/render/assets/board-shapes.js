// The board's geometry, and the shapes that are drawn on it. Each role has its own shape or line as
// well as its own colour, so that colour is never the only signal.

import { svg } from "./dom.js";
import { cellsOf, columnOf, DIGITS, rowOf } from "./grid.js";

/** @import { Candidate } from "./grid.js" */

/**
 * What a mark means.
 *
 * | role      | colour | candidate    | cell or unit   |
 * |-----------|--------|--------------|----------------|
 * | primary   | blue   | circle       | solid line     |
 * | secondary | violet | square       | dashed line    |
 * | accent    | amber  | diamond      | dotted line    |
 * | good      | green  | solid circle | heavy line     |
 * | bad       | red    | struck out   | dash-dot line  |
 *
 * @typedef {"primary" | "secondary" | "accent" | "good" | "bad"} Role
 */

/**
 * An arrow between two candidates, or two groups of them. It is solid if strong, and dashed if weak.
 * @typedef {{ from: Candidate[], to: Candidate[], strong: boolean }} Link
 */

/** @typedef {{ x: number, y: number }} Point */

export const CELL_SIZE = 60;
const PENCIL_PITCH = 17.5;
const MARK_RADIUS = 8.6;

/** @param {number} cell */
export function cellCentre(cell) {
  return { x: (columnOf(cell) + 0.5) * CELL_SIZE, y: (rowOf(cell) + 0.5) * CELL_SIZE };
}

/** @param {Candidate} candidate */
export function candidateCentre({ cell, digit }) {
  const { x, y } = cellCentre(cell);
  const [across, down] = [(digit - 1) % 3, Math.floor((digit - 1) / 3)];
  return { x: x + (across - 1) * PENCIL_PITCH, y: y + (down - 1) * PENCIL_PITCH };
}

/**
 * The rectangle from the cell `first` to the cell `last`, less `inset` on each side.
 * @param {number} first
 * @param {number} last
 * @param {number} inset
 */
export function cellSpan(first, last, inset) {
  return {
    x: columnOf(first) * CELL_SIZE + inset,
    y: rowOf(first) * CELL_SIZE + inset,
    width: (columnOf(last) - columnOf(first) + 1) * CELL_SIZE - 2 * inset,
    height: (rowOf(last) - rowOf(first) + 1) * CELL_SIZE - 2 * inset,
  };
}

/** The lines between cells and boxes, and the numbers of the rows and columns. */
export function rulingShapes() {
  const side = 9 * CELL_SIZE;
  /** @param {number[]} lines */
  const path = (lines) =>
    lines.map((line) => `M${line * CELL_SIZE} 0v${side}M0 ${line * CELL_SIZE}h${side}`).join("");
  const labels = DIGITS.flatMap((number) => {
    const middle = (number - 0.5) * CELL_SIZE;
    return [
      svg("text", { class: "axis", x: middle, y: -11 }, `c${number}`),
      svg("text", { class: "axis", x: -13, y: middle }, `r${number}`),
    ];
  });
  return [
    svg("path", { class: "thin", d: path([1, 2, 4, 5, 7, 8]) }),
    svg("path", { class: "thick", d: path([3, 6]) }),
    svg("rect", { class: "thick", ...cellSpan(0, 80, 0), rx: 3 }),
    ...labels,
  ];
}

/** @param {{ unit: number, role: Role }} mark */
export function unitShape({ unit, role }) {
  const cells = cellsOf(unit);
  const span = cellSpan(cells[0], cells[8], 2.5);
  return svg("rect", { class: `unit ${role}`, "data-unit": unit, ...span, rx: 5 });
}

/** @param {{ cell: number, role: Role }} mark */
export function cellShape({ cell, role }) {
  const span = cellSpan(cell, cell, 2.5);
  return svg("rect", { class: `spot ${role}`, "data-cell": cell, ...span, rx: 5 });
}

/**
 * A pencil mark, on the badge of its role if it has one.
 * @param {Candidate} candidate
 * @param {Role | undefined} role
 */
export function candidateShape(candidate, role) {
  const { x, y } = candidateCentre(candidate);
  const text = svg("text", { x, y }, String(candidate.digit));
  const attributes = { class: `candidate ${role ?? "plain"}`, "data-digit": candidate.digit };
  if (!role) return svg("g", attributes, text);
  const strike = role === "bad" ? [svg("path", { d: `M${x - 7} ${y + 7}l14 -14` })] : [];
  return svg("g", attributes, badgeShape({ x, y }, role), text, ...strike);
}

/**
 * @param {Point} centre
 * @param {Role} role
 */
function badgeShape({ x, y }, role) {
  if (role === "secondary") {
    return svg("rect", {
      class: "badge",
      x: x - 7.8,
      y: y - 7.8,
      width: 15.6,
      height: 15.6,
      rx: 2,
    });
  }
  if (role === "accent") {
    return svg("path", { class: "badge", d: `M${x} ${y - 11}l11 11l-11 11l-11 -11z` });
  }
  return svg("circle", { class: "badge", cx: x, cy: y, r: MARK_RADIUS });
}

/**
 * The corner flag of a cell whose digit is a guess.
 * @param {number} cell
 */
export function guessShape(cell) {
  const { x, y } = cellSpan(cell, cell, 0);
  return svg("path", { class: "guess", d: `M${x} ${y}h15l-15 15z` });
}

/**
 * The point at `distance` from `start`, on the way to `end`.
 * @param {Point} start
 * @param {Point} end
 * @param {number} distance
 */
function towards(start, end, distance) {
  const share = distance / (Math.hypot(end.x - start.x, end.y - start.y) || 1);
  return { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
}

/**
 * The two closest candidates of a link's two ends.
 * @param {Link} link
 */
function linkEnds({ from, to }) {
  const pairs = from.flatMap((a) => to.map((b) => [candidateCentre(a), candidateCentre(b)]));
  const length = (/** @type {Point[]} */ [a, b]) => Math.hypot(b.x - a.x, b.y - a.y);
  return pairs.reduce((best, pair) => (length(pair) < length(best) ? pair : best));
}

/** @param {Link} link */
export function linkShape(link) {
  const [from, to] = linkEnds(link);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  // A straight arrow would run over the pencil marks in line with its ends, and one within a cell
  // would have no room at all, so every arrow bows to one side.
  const bow = (length < CELL_SIZE * 0.7 ? 26 : Math.min(14 + length / 9, 40)) / length;
  const bend = { x: from.x + dx / 2 + dy * bow, y: from.y + dy / 2 - dx * bow };
  const start = towards(from, bend, MARK_RADIUS);
  const [tip, neck] = [towards(to, bend, MARK_RADIUS), towards(to, bend, MARK_RADIUS + 8)];
  const [wingX, wingY] = [(tip.y - neck.y) / 2, (neck.x - tip.x) / 2];
  const head = `M${tip.x} ${tip.y}L${neck.x + wingX} ${neck.y + wingY}l${-2 * wingX} ${-2 * wingY}z`;
  return svg(
    "g",
    { class: `link ${link.strong ? "strong" : "weak"}` },
    svg("path", {
      class: "shaft",
      d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}`,
    }),
    svg("path", { class: "head", d: head }),
  );
}
