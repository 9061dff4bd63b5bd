// The board's geometry, and the shapes that are drawn on it. Each role has its own shape or line as
// well as its own colour, so that colour is never the only signal.

import { svg } from "#pages/dom.js";
import { layerShape, pathOf, SCALE } from "#pages/sketch.js";

/** @import { Candidate, Shape } from "#pages/grid.js" */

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
 * @typedef {{ from: Candidate[], to: Candidate[], strong: boolean, faint?: boolean }} Link
 */

/** @typedef {{ x: number, y: number }} Point */

export const CELL_SIZE = 60;
/** The side of the square in a cell that its pencil marks share, if no rule is drawn there. */
const PENCIL_AREA = 55.5;
const MARK_RADIUS = 9.2;

/**
 * @param {number} cell
 * @param {Shape} shape
 */
export function cellCentre(cell, { rowOf, columnOf }) {
  return { x: (columnOf(cell) + 0.5) * CELL_SIZE, y: (rowOf(cell) + 0.5) * CELL_SIZE };
}

/**
 * How many pencil marks lie across a cell. It is at least three, so that a small grid's marks do
 * not look like its digits.
 * @param {Shape} shape
 */
const pencilColumns = ({ size }) => Math.max(Math.ceil(Math.sqrt(size)), 3);

/**
 * How much smaller pencil marks are, for the room that sums and dots take.
 * @param {Shape} shape
 */
export function pencilScale({ sketch }) {
  const [[left, top], [right, bottom]] = sketch.pencil;
  return ((right - left + bottom - top) * SCALE) / 2 / PENCIL_AREA;
}

/**
 * @param {Candidate} candidate
 * @param {Shape} shape
 */
export function candidateCentre({ cell, digit }, shape) {
  const { x, y } = cellSpan(cell, cell, 0, shape);
  const [left, top, right, bottom] = shape.sketch.pencil.flat().map((length) => length * SCALE);
  const columns = pencilColumns(shape);
  const across = ((digit - 1) % columns) + 0.5;
  const down =
    Math.floor((digit - 1) / columns) + (columns - Math.ceil(shape.size / columns) + 1) / 2;
  return {
    x: x + left + (across * (right - left)) / columns,
    y: y + top + (down * (bottom - top)) / columns,
  };
}

/**
 * The rectangle from the cell `first` to the cell `last`, less `inset` on each side.
 * @param {number} first
 * @param {number} last
 * @param {number} inset
 * @param {Shape} shape
 */
export function cellSpan(first, last, inset, { rowOf, columnOf }) {
  return {
    x: columnOf(first) * CELL_SIZE + inset,
    y: rowOf(first) * CELL_SIZE + inset,
    width: (columnOf(last) - columnOf(first) + 1) * CELL_SIZE - 2 * inset,
    height: (rowOf(last) - rowOf(first) + 1) * CELL_SIZE - 2 * inset,
  };
}

/**
 * A drawing with room for the grid and its axes. CSS learns the sizes of its small text.
 * @param {Shape} shape
 */
export function emptyDrawing(shape) {
  const side = shape.size * CELL_SIZE;
  // A larger grid is drawn smaller, so the numbers along its sides need more of its units.
  const scale = shape.size / 9;
  const [left, top] = [26 * scale, 22 * scale];
  const viewBox = `${-left} ${-top} ${side + left + 3} ${side + top + 3}`;
  const drawing = svg("svg", { viewBox }, svg("rect", { class: "sheet", ...outline(shape) }));
  drawing.style.setProperty("--axis-scale", String(Math.min(scale, 2)));
  drawing.style.setProperty(
    "--pencil-scale",
    String((3 / pencilColumns(shape)) * pencilScale(shape)),
  );
  return drawing;
}

/** @param {Shape} shape */
const outline = (shape) => ({ ...cellSpan(0, shape.cells.length - 1, 0, shape), rx: 3 });

/**
 * The lines between cells, the picture of each rule, and the numbers of the rows and columns.
 * @param {Shape} shape
 */
export function rulingShapes(shape) {
  const { size, digits, sketch } = shape;
  // Two figures leave no room for a letter.
  const [r, c] = size > 9 ? ["", ""] : ["r", "c"];
  const labels = digits.flatMap((number) => {
    const middle = (number - 0.5) * CELL_SIZE;
    return [
      svg("text", { class: "axis", x: middle, y: (-11 * size) / 9 }, c + number),
      svg("text", { class: "axis side", x: (-5 * size) / 9, y: middle }, r + number),
    ];
  });
  return [...sketch.layers.map(layerShape), ...labels];
}

/**
 * @param {{ unit: number, role: Role }} mark
 * @param {Shape} shape
 */
export function unitShape({ unit, role }, shape) {
  return svg("path", {
    class: `unit ${role}`,
    "data-unit": unit,
    d: pathOf(shape.outlineOf(unit)),
  });
}

/**
 * @param {{ cell: number, role: Role }} mark
 * @param {Shape} shape
 */
export function cellShape({ cell, role }, shape) {
  const span = cellSpan(cell, cell, 2.5, shape);
  return svg("rect", { class: `spot ${role}`, "data-cell": cell, ...span, rx: 5 });
}

/**
 * A pencil mark, on the badge of its role if it has one.
 * @param {Candidate} candidate
 * @param {Role | undefined} role
 * @param {Shape} shape
 */
export function candidateShape(candidate, role, shape) {
  const { x, y } = candidateCentre(candidate, shape);
  const text = svg("text", { x, y }, shape.symbol(candidate.digit));
  const attributes = { class: `candidate ${role ?? "plain"}`, "data-digit": candidate.digit };
  if (!role) return svg("g", attributes, text);
  const transform = `translate(${x} ${y}) scale(${pencilScale(shape)})`;
  const strike = role === "bad" ? [svg("path", { d: "M-7 7l14 -14", transform })] : [];
  return svg("g", attributes, badgeShape(role, transform), text, ...strike);
}

/**
 * @param {Role} role
 * @param {string} transform Takes it from the origin to its place.
 */
function badgeShape(role, transform) {
  const badge = { class: "badge", transform };
  if (role === "secondary") {
    return svg("rect", { ...badge, x: -8.5, y: -8.5, width: 17, height: 17, rx: 2 });
  }
  if (role === "accent") return svg("path", { ...badge, d: "M0 -11l11 11l-11 11l-11 -11z" });
  return svg("circle", { ...badge, r: MARK_RADIUS });
}

/**
 * The corner flag of a cell whose digit is a guess.
 * @param {number} cell
 * @param {Shape} shape
 */
export function guessShape(cell, shape) {
  const { x, y } = cellSpan(cell, cell, 0, shape);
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
 * @param {Shape} shape
 */
function linkEnds({ from, to }, shape) {
  const pairs = from.flatMap((a) =>
    to.map((b) => [a, b].map((end) => candidateCentre(end, shape))),
  );
  const length = (/** @type {Point[]} */ [a, b]) => Math.hypot(b.x - a.x, b.y - a.y);
  return pairs.reduce((best, pair) => (length(pair) < length(best) ? pair : best));
}

/**
 * @param {Link} link
 * @param {Shape} shape
 */
export function linkShape(link, shape) {
  const [from, to] = linkEnds(link, shape);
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
    { class: `link ${link.strong ? "strong" : "weak"}${link.faint ? " faint" : ""}` },
    svg("path", {
      class: "shaft",
      d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}`,
    }),
    svg("path", { class: "head", d: head }),
  );
}
