// A human solve, step by step. Position 0 is the puzzle, position n is step n, and the last is the
// grid that they leave. After a hint's few steps, that is not yet the solution.

import { Board } from "#pages/board.js";
import { button, counted, html } from "#pages/dom.js";
import { sceneOf, stepWords } from "#pages/drawing.js";
import { Shape } from "#pages/grid.js";
import { proofIn, steerProofs } from "#pages/proof.js";
import { Transport } from "#pages/transport.js";

/** @import { BoardState, Drawing, Picture } from "#pages/drawing.js" */
/** @import { Geometry } from "#pages/grid.js" */
/** @import { Playback } from "#pages/transport.js" */

/**
 * @typedef {object} Solve
 * @property {string} name
 * @property {string} puzzle
 * @property {string} flags Those that it takes to read the puzzle, each after a space.
 * @property {Geometry} geometry
 * @property {{ state: BoardState, drawing: Drawing }[]} steps
 * @property {BoardState} end
 */

/** @param {BoardState} state */
export const isFull = ({ values }) => !values.includes(".");

/**
 * @param {HTMLElement} parent
 * @param {Solve} solve
 * @param {Playback & { lesson: (technique: string) => Node, inference?: number }} options `lesson`
 *   points to one, and `inference` is where to open the first step's proof.
 */
export function mountWalkthrough(parent, solve, options) {
  const { lesson, start = 0, inference = 0, onMove, signal } = options;
  const { steps, end } = solve;
  const shape = new Shape(solve.geometry);
  const drawings = steps.map(({ drawing }) => drawing);
  const stage = html("div", { id: "stage" });
  const controls = html("div", { id: "controls" });
  const card = html("section", { id: "step", class: "card fitted", "aria-live": "polite" });
  const ending = isFull(end) ? "Solved" : "Afterwards";
  const entries = [{ title: "The puzzle" }, ...drawings, { title: ending }];
  const items = entries.map((entry, position) => listEntry(position, entry, pick));
  const list = html("nav", { id: "contents", class: "card", "aria-label": "Steps" });
  list.append(html("ol", { id: "steps" }, ...items));
  parent.append(html("div", { class: "walkthrough" }, stage, controls, card, list));

  const board = new Board(stage, { shape });
  const transport = new Transport(controls, {
    last: entries.length - 1,
    endsInOutcome: true,
    onChange: show,
    speeds: [0.1, 0.25, 0.5, 1, 2, 4],
    speed: 0.5,
    signal,
  });
  transport.seek(start);
  proofIn(card)?.seek(inference);
  steerProofs(card, signal);

  /** @param {number} position */
  function show(position) {
    const step = steps[position - 1];
    if (step) {
      const count = html("span", { class: "eyebrow" }, `Step ${position} of ${steps.length}`);
      const header = html("header", {}, count, lesson(step.drawing.technique));
      const draw = (/** @type {Picture} */ picture) => {
        board.show(sceneOf(step.state, picture, shape));
        onMove?.(position, picture.inference);
      };
      const words = stepWords(step.drawing, draw, shape);
      card.replaceChildren(header, ...words);
    } else {
      board.show(sceneOf(position === 0 ? (steps[0]?.state ?? end) : end, {}, shape));
      card.replaceChildren(...summary(drawings, position > 0, ending, pick));
      onMove?.(position);
    }
    card.scrollTop = 0;
    pointAtEntry(list, position);
  }

  /**
   * Shows a step that was chosen from a list, which on a phone lies far below the board.
   * @param {number} position
   */
  function pick(position) {
    transport.seek(position);
    stage.scrollIntoView({ block: "nearest" });
  }
}

/**
 * What the solve takes, with a button to the first use of each technique.
 * @param {Drawing[]} drawings
 * @param {boolean} isOver
 * @param {string} ending
 * @param {(position: number) => void} pick
 */
function summary(drawings, isOver, ending, pick) {
  const titles = drawings.map(({ title }) => title);
  const buttons = [...new Set(titles)].map((title) => {
    const uses = titles.filter((other) => other === title).length;
    return button([title, " ", html("b", {}, `×${uses}`)], () => pick(titles.indexOf(title) + 1));
  });
  const steps = counted(titles.length, "step");
  const advice = "Each is the simplest at its turn. Step forward to begin, or jump to a technique.";
  const goal = ending === "Solved" ? "to the solution" : "from here";
  const [heading, text] = isOver
    ? [ending, `That took ${steps}.`]
    : [`${steps} ${goal}`, titles.length > 0 ? advice : "The grid is already full."];
  return [
    html("header", {}, html("span", { class: "eyebrow" }, isOver ? "The end" : "The puzzle")),
    html("h3", { class: "step-title" }, heading),
    html("p", { class: "step-reason" }, text),
    html("div", { class: "techniques" }, ...buttons),
  ];
}

/**
 * Marks the current step in the list, and scrolls the list to it, but never the page.
 * @param {HTMLElement} list
 * @param {number} position
 */
function pointAtEntry(list, position) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const entry = list.querySelectorAll("button")[position];
  entry.ariaCurrent = "step";
  const above = entry.offsetTop - list.scrollTop;
  if (above < 0 || above + entry.offsetHeight > list.clientHeight) {
    list.scrollTop = entry.offsetTop - list.clientHeight / 3;
  }
}

/**
 * @param {number} position
 * @param {{ title: string, notation?: string, single?: boolean }} step
 * @param {(position: number) => void} pick
 */
function listEntry(position, { title, notation, single = true }, pick) {
  const content = [
    html("span", { class: "number" }, notation ? String(position) : ""),
    html("span", { class: "name" }, title),
    html("code", {}, notation ?? ""),
  ];
  const entry = button(content, () => pick(position), { class: single ? "minor" : "major" });
  return html("li", {}, entry);
}
