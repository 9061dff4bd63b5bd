// Paints the shapes of a `Sketch`, which `ninefold-render` has worked out, in the page's colours.

import { svg } from "#pages/dom.js";

/** @typedef {[x: number, y: number]} Point */
/**
 * @typedef {{ line: Point[] } | { loop: Point[] } | { circle: [Point, number] }
 *   | { text: [Point, string] }} Form
 */

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {number | null} fill
 * @property {[shade: number, width: number] | null} stroke
 * @property {number | null} dash
 * @property {number} font_size
 * @property {boolean} is_bold
 * @property {Form[]} forms
 */

/** @typedef {{ layers: Layer[], pencil: [Point, Point], captions: string[] }} Sketch */

/** A cell has 240 units in a sketch, and 60 on a board. */
export const SCALE = 1 / 4;

/**
 * The lines and loops among `forms`, as the data of a path.
 * @param {Form[]} forms
 */
export function pathOf(forms) {
  const through = (/** @type {Point[]} */ points) => `M${points.flat().map(scaled).join(" ")}`;
  return forms
    .map((form) =>
      "line" in form ? through(form.line) : "loop" in form ? `${through(form.loop)}z` : "",
    )
    .join("");
}

const scaled = (/** @type {number} */ length) => length * SCALE;

/**
 * A shade is ink that lets a highlight show through, unless it is paper.
 * @param {Layer} layer
 */
export function layerShape({ name, fill, stroke, dash, font_size, is_bold, forms }) {
  const paint = (/** @type {number | null | undefined} */ shade) =>
    shade === 0 ? "var(--card)" : shade ? "var(--ink)" : "none";
  const group = svg("g", {
    class: `layer ${name}`,
    fill: paint(fill),
    stroke: paint(stroke?.[0]),
    opacity: (stroke?.[0] || fill || 100) / 100,
    "stroke-width": scaled(stroke?.[1] ?? 0),
    "stroke-dasharray": dash ? scaled(dash) : "none",
    "stroke-linecap": dash ? "butt" : "round",
    "font-size": scaled(font_size),
    "font-weight": is_bold ? 700 : 400,
  });
  for (const form of forms) {
    if ("circle" in form) {
      const [cx, cy, r] = form.circle.flat().map(scaled);
      group.append(svg("circle", { cx, cy, r }));
    } else if ("text" in form) {
      const [x, y] = form.text[0].map(scaled);
      group.append(svg("text", { x, y }, form.text[1]));
    }
  }
  const [lines, loops] = ["line", "loop"].map((kind) => pathOf(forms.filter((it) => kind in it)));
  if (lines) group.append(svg("path", { d: lines, fill: "none" }));
  if (loops) group.append(svg("path", { d: loops }));
  return group;
}
