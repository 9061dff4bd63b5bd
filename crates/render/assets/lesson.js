// Draws each figure of a lesson from its data, which is written by `figure.rs` in the course.

import { Board } from "#pages/board.js";
import { html } from "#pages/dom.js";
import { sceneOf, stepWords } from "#pages/drawing.js";
import { Shape } from "#pages/grid.js";
import { mountDance } from "#pages/lesson-dance.js";
import { Exercise } from "#pages/lesson-exercise.js";
import { focusOnDigit, splitFigure, switchButton } from "#pages/lesson-parts.js";
import { narrate } from "#pages/story.js";

/** @import { BoardState, Drawing, Picture } from "#pages/drawing.js" */
/** @import { Geometry } from "#pages/grid.js" */
/** @import { Dance } from "#pages/lesson-dance.js" */
/** @import { Task } from "#pages/lesson-exercise.js" */
/** @import { Progress } from "#pages/lesson-progress.js" */

/**
 * @typedef {{ kind: "example", geometry: Geometry, state: BoardState, drawing: Drawing,
 *   digit: number | null }} Example
 */
/** @typedef {Partial<Drawing> & { text: string, state: BoardState, guesses: number[] }} Still */
/**
 * @typedef {Example
 *   | { kind: "film", geometry: Geometry, frames: Still[] }
 *   | { kind: "dance", dance: Dance, linked: boolean }
 *   | { kind: "practice", task: Task }} Widget
 */
/** @typedef {{ name: string, widgets: Widget[] }} Figures Those of the lesson with this name. */

const DIGIT_KEY = "Bold digits are clues. Blue ones were found by earlier steps.";

/**
 * A step on its board. The pattern can be hidden, so that a class can look for it first.
 * @param {HTMLElement} figure
 * @param {Example} example
 */
function mountExample(figure, { geometry, state, drawing, digit }) {
  const shape = new Shape(geometry);
  const { picture, words } = splitFigure(figure);
  const board = new Board(picture, { shape, label: `${drawing.title}: ${drawing.notation}` });
  if (state.values !== state.givens) picture.append(html("p", { class: "digit-key" }, DIGIT_KEY));
  const reason = html("div");
  const pattern = switchButton("Show the pattern", draw);
  const focus = switchButton(`Only the ${digit}s`, draw);
  words.append(html("div", { class: "buttons-row" }, pattern, ...(digit ? [focus] : [])), reason);
  /** @type {Picture} */
  let shown;
  reason.append(
    ...stepWords(
      drawing,
      (next) => {
        shown = next;
        draw();
      },
      shape,
    ),
  );

  function draw() {
    reason.hidden = pattern.ariaPressed !== "true";
    board.show(sceneOf(state, reason.hidden ? {} : shown, shape));
    focusOnDigit(picture, focus.ariaPressed === "true" ? (digit ?? 0) : 0);
  }
}

/**
 * @param {HTMLElement} figure
 * @param {{ geometry: Geometry, frames: Still[] }} film
 */
function mountFilm(figure, { geometry, frames }) {
  const shape = new Shape(geometry);
  const { picture, words } = splitFigure(figure);
  const board = new Board(picture, { shape });
  const draw = (/** @type {number} */ position) => {
    const still = frames[position];
    board.show({ ...sceneOf(still.state, still, shape), guesses: still.guesses });
  };
  const sentences = frames.map(({ text }) => text);
  if (frames.length > 1) {
    narrate(figure, words, sentences, draw);
  } else {
    words.append(html("p", {}, ...sentences));
    draw(0);
  }
}

/**
 * @param {HTMLElement} article
 * @param {Figures} figures
 * @param {Progress} progress
 */
export function drawFigures(article, { name, widgets }, progress) {
  for (const figure of article.querySelectorAll("figure")) {
    const widget = widgets[Number(figure.dataset.widget)];
    if (widget?.kind === "example") mountExample(figure, widget);
    if (widget?.kind === "film") mountFilm(figure, widget);
    if (widget?.kind === "dance") mountDance(figure, widget);
    if (widget?.kind === "practice") {
      new Exercise(figure, widget.task, {
        claims: progress.place(name).claims,
        onMark: (claims) => progress.keepPlace(name, { at: 0, solved: [], claims, marked: [] }),
        onSolved: () => progress.finish(name),
      });
    }
  }
}
