// A human step: its marks on the board, its words and its legend. The data is from `steps/json.rs`.

import { candidateCentre, candidateShape, pencilScale } from "#pages/board-shapes.js";
import { html, svg } from "#pages/dom.js";
import { proofPlayer } from "#pages/proof.js";

/** @import { Scene } from "#pages/board.js" */
/** @import { Role } from "#pages/board-shapes.js" */
/** @import { Shape } from "#pages/grid.js" */
/** @import { Beat } from "#pages/proof.js" */

/** @typedef {{ givens: string, values: string, candidates: number[] }} BoardState */
/** @typedef {[cell: number, digit: number]} Spot */

/**
 * @typedef {object} Drawing
 * @property {string} technique
 * @property {string} title
 * @property {boolean} single
 * @property {string} notation
 * @property {string} sentence
 * @property {Beat[][]} proof The branches of a forcing chain.
 * @property {string | null} eureka
 * @property {[number, Role][]} units
 * @property {[number, Role][]} cells
 * @property {[Spot, Role][]} marks
 * @property {[Spot[], Spot[], boolean][]} links
 * @property {[Role, string][]} legend
 * @property {Pick<Drawing, "units" | "cells">} nudge Where to look, and no more.
 */

/**
 * @typedef {Partial<Drawing> & { trail?: Drawing["links"], inference?: number }} Picture
 *   A step, or one inference of its proof. The trail is drawn faintly.
 */

/**
 * What the board shows for a position, with a step drawn on it or without.
 * @param {BoardState} state
 * @param {Picture} picture
 * @param {Shape} shape
 * @returns {Scene}
 */
export function sceneOf(
  state,
  { units = [], cells = [], marks = [], links = [], trail = [] },
  shape,
) {
  const candidate = (/** @type {Spot} */ [cell, digit]) => ({ cell, digit });
  return {
    givens: shape.parseGrid(state.givens),
    values: shape.parseGrid(state.values),
    candidates: state.candidates,
    units: units.map(([unit, role]) => ({ unit, role })),
    cells: cells.map(([cell, role]) => ({ cell, role })),
    marks: marks.map(([spot, role]) => ({ ...candidate(spot), role })),
    links: [...trail, ...links].map(([from, to, strong], index) => ({
      from: from.map(candidate),
      to: to.map(candidate),
      strong,
      faint: index < trail.length,
    })),
  };
}

/**
 * A step's heading, reason and legend.
 * @param {Drawing} drawing
 * @param {(picture: Picture) => void} draw Is given the step at once, and then each part of a proof.
 * @param {Shape} shape
 */
export function stepWords(drawing, draw, shape) {
  const { title, notation, sentence, proof, eureka } = drawing;
  if (proof.length === 0) draw(drawing);
  return [
    html("h3", { class: "step-title" }, title, " ", html("code", {}, notation)),
    html("p", { class: "step-reason" }, sentence),
    ...(proof.length > 0 ? [proofPlayer(drawing, draw)] : []),
    ...(eureka ? [html("p", { class: "step-eureka" }, html("code", {}, eureka))] : []),
    stepLegend(drawing, shape),
  ];
}

/**
 * @param {Drawing} drawing
 * @param {Shape} shape
 */
function stepLegend(drawing, shape) {
  const parts = [drawing, ...drawing.proof.flat()];
  const [marks, links] = [parts.flatMap((it) => it.marks), parts.flatMap((it) => it.links)];
  const badges = drawing.legend.map(([role, meaning]) => {
    const [cell, digit] = marks.find((mark) => mark[1] === role)?.[0] ?? [0, 1];
    const { x, y } = candidateCentre({ cell, digit }, shape);
    const scale = pencilScale(shape);
    const viewBox = `${x - 12 * scale} ${y - 12 * scale} ${24 * scale} ${24 * scale}`;
    const badge = candidateShape({ cell, digit }, role, shape);
    badge.style.setProperty("--pencil-scale", String(scale));
    return legendEntry(viewBox, badge, meaning);
  });
  const lines = ["strong", "weak"]
    .filter((kind) => links.some(([, , strong]) => strong === (kind === "strong")))
    .map((kind) => {
      const shaft = svg("path", { class: "shaft", d: "M0 12h24" });
      return legendEntry("0 0 24 24", svg("g", { class: `link ${kind}` }, shaft), `${kind} link`);
    });
  return html("ul", { class: "step-legend", "aria-label": "Legend" }, ...badges, ...lines);
}

/**
 * @param {string} viewBox
 * @param {SVGElement} shape
 * @param {string} meaning
 */
function legendEntry(viewBox, shape, meaning) {
  const picture = svg("svg", { viewBox, "aria-hidden": "true" }, shape);
  return html("li", {}, html("span", { class: "board" }, picture), meaning);
}
