// The constraints of Dancing Links, as tables of how many options each has left.

import { html, svg } from "#pages/dom.js";
import { digitBit } from "#pages/grid.js";
import { choiceAtWork } from "#pages/trace/recording.js";

/** @import { Moment, Recording } from "#pages/trace/recording.js" */

const SLOT = 20;

export class Constraints {
  #summary = html("span", { class: "key" });
  /** @type {{ label: SVGElement, group: SVGElement }[]} */
  #slots = [];
  #needs;

  /**
   * @param {HTMLElement} parent
   * @param {Recording} recording
   */
  constructor(parent, { shape, needs }) {
    this.#needs = needs;
    const { digits, units, unitName, symbol } = shape;
    // A unit's name is its kind, and then any number.
    const kinds = units.map((unit) => unitName(unit).split(" ")[0]);
    const tables = [
      this.#table("A cell needs a digit", "row ↓ column →", shape.size, digits.map(String)),
      ...[...new Set(kinds)].map((kind) => {
        const lines = kinds.filter((each) => each === kind).length;
        const title = `A ${kind} needs each digit`;
        return this.#table(title, `${kind} ↓ digit →`, lines, digits.map(symbol));
      }),
    ];
    const heading = html("h2", { class: "eyebrow" }, "Options left for each constraint");
    parent.append(html("header", {}, heading, this.#summary));
    parent.append(html("div", { class: "constraints" }, ...tables));
  }

  /**
   * A table for the next so many lines of constraints.
   * @param {string} title
   * @param {string} axes What its lines and its columns are.
   * @param {number} lines
   * @param {string[]} columns
   */
  #table(title, axes, lines, columns) {
    const viewBox = `-18 -16 ${columns.length * SLOT + 19} ${lines * SLOT + 17}`;
    const table = svg("svg", { viewBox, role: "img", "aria-label": title });
    table.append(...columns.map((name, column) => axisLabel(name, (column + 0.5) * SLOT, -8)));
    for (let line = 0; line < lines; line++) {
      table.append(axisLabel(String(line + 1), -10, (line + 0.5) * SLOT));
      for (const column of columns.keys()) {
        const slot = constraintSlot(this.#slots.length, column * SLOT, line * SLOT);
        this.#slots.push(slot);
        table.append(slot.group);
      }
    }
    return html("figure", {}, table, html("figcaption", {}, html("b", {}, title), axes));
  }

  /** @param {Moment} moment */
  show(moment) {
    const { action, candidates, covered } = moment;
    const sizes = this.#needs.ways.map((ways, constraint) =>
      covered.has(constraint)
        ? Infinity
        : ways.filter(({ cell, digit }) => candidates[cell] & digitBit(digit)).length,
    );
    // While an option is being covered the sizes are in flux, and the search does not look at them.
    const isLooking = action?.event === "choose" || action?.event === "dead-end";
    const fewest = isLooking ? Math.min(...sizes) : undefined;
    const isAboutOne = ["choose", "cover", "uncover", "dead-end"].includes(action?.event ?? "");
    // The constraint whose option is being tried is covered by now, but it is the reason for the move.
    const choice = choiceAtWork(moment);
    const chosen = choice ? this.#needs.numberOf(choice.action) : -1;
    const current = action && isAboutOne ? this.#needs.numberOf(action) : chosen;

    this.#slots.forEach(({ group, label }, constraint) => {
      const size = constraint === chosen ? (choice?.options.length ?? 0) : sizes[constraint];
      const state = constraint === chosen ? "fewest" : slotState(size, fewest);
      const classes = `${state}${constraint === current ? " current" : ""}`;
      const text = size === Infinity ? "" : String(size);
      if (group.getAttribute("class") !== classes) group.setAttribute("class", classes);
      if (label.textContent !== text) label.textContent = text;
    });
    this.#summary.textContent = sizesSummary(sizes, fewest);
  }
}

/**
 * @param {number} size
 * @param {number | undefined} fewest
 */
function slotState(size, fewest) {
  if (size === Infinity) return "covered";
  if (size !== fewest) return "remains";
  return size === 0 ? "stuck" : "fewest";
}

/**
 * @param {number[]} sizes
 * @param {number | undefined} fewest
 */
function sizesSummary(sizes, fewest) {
  const left = `${sizes.filter((size) => size !== Infinity).length} of ${sizes.length} left`;
  const ties = sizes.filter((size) => size === fewest).length;
  return ties > 1 ? `${left} · ${ties} tie for fewest, so take the first` : left;
}

/**
 * @param {number} constraint
 * @param {number} x
 * @param {number} y
 */
function constraintSlot(constraint, x, y) {
  const label = svg("text", { x: x + SLOT / 2, y: y + SLOT / 2 });
  const tile = svg("rect", { x: x + 1, y: y + 1, width: SLOT - 2, height: SLOT - 2, rx: 3 });
  return { label, group: svg("g", { "data-constraint": constraint }, tile, label) };
}

/** @type {(text: string, x: number, y: number) => SVGElement} */
const axisLabel = (text, x, y) => svg("text", { class: "axis", x, y }, text);
