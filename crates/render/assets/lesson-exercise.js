// One exercise: the learner marks candidates on the board, and is told whether they are right.

import { Board } from "#pages/board.js";
import { button, html } from "#pages/dom.js";
import { sceneOf, stepWords } from "#pages/drawing.js";
import { Shape } from "#pages/grid.js";
import { undoKey } from "#pages/keys.js";
import { lookUp } from "#pages/lesson-answers.js";
import { focusOnDigit, splitFigure } from "#pages/lesson-parts.js";

/** @import { BoardState, Drawing, Picture } from "#pages/drawing.js" */
/** @import { Candidate, Geometry } from "#pages/grid.js" */
/** @import { AnswerKey } from "#pages/lesson-answers.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} question
 * @property {string} reminder
 * @property {string} hint
 * @property {Geometry} geometry
 * @property {BoardState} state
 * @property {Drawing[]} instances One for each accepted answer.
 */
/** @typedef {Question & AnswerKey} Task */

/**
 * @typedef {object} ExerciseOptions
 * @property {string} [label] Its place in a round, such as `2 of 6`.
 * @property {string[]} [claims] The marks to begin with.
 * @property {HTMLElement[]} [buttons] More controls, to stand with its own.
 * @property {(claims: string[]) => void} [onMark]
 * @property {() => void} [onSolved]
 */

const [REMOVES, PLACES] = ["<>", "="];

/**
 * @param {string} claim
 * @param {number} size
 */
function markOf(claim, size) {
  const [row, column, digit] = (claim.match(/\d/g) ?? []).map(Number);
  const role = /** @type {"good" | "bad"} */ (claim.includes(PLACES) ? "good" : "bad");
  return { cell: (row - 1) * size + column - 1, digit, role };
}

export class Exercise {
  #task;
  #options;
  #claims;
  /** @type {string[][]} The claims before each change. */
  #earlier = [];
  #isGivenAway = false;
  /** The kinds of mark that some answer has, with removal first. */
  #signs;
  /** @type {Drawing | undefined} The instance on show, once it has been found or given away. */
  #shown;
  /** @type {Picture | undefined} That instance, or one inference of it. */
  #drawn;
  #digit = 0;
  #picture;
  #board;
  #verdict = html("p", { class: "verdict", role: "status" });
  #outcome = html("div", { class: "outcome" });
  #reason = html("div", { class: "fitted", hidden: "" });
  #shape;
  #digits;

  /**
   * @param {HTMLElement} figure
   * @param {Task} task
   * @param {ExerciseOptions} [options]
   */
  constructor(figure, task, options = {}) {
    const { picture, words } = splitFigure(figure);
    const accepted = task.accepted.flat(2);
    const possible = [...accepted, ...task.refused.flatMap(([, claims]) => claims)];
    this.#task = task;
    this.#options = options;
    this.#claims = (options.claims ?? []).filter((claim) => possible.includes(claim));
    this.#signs = [REMOVES, PLACES].filter((sign) => accepted.some((one) => one.includes(sign)));
    this.#picture = picture;
    const shape = new Shape(task.geometry);
    this.#shape = shape;
    this.#digits = shape.digits.map((digit) => button(String(digit), () => this.#focus(digit)));
    this.#board = new Board(picture, { shape, onPick: (candidate) => this.#pick(candidate) });
    this.#board.drawing.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#check();
    });
    picture.parentElement?.addEventListener("keydown", (event) => {
      if (undoKey(event) === "undo") this.#undo();
    });

    const buttons = html(
      "div",
      { class: "buttons-row answer" },
      button("Check", () => this.#check(), { class: "primary" }),
      button("Hint", () => this.#hint()),
      button("Show", () => this.#reveal()),
      button("Undo", () => this.#undo()),
      button("Clear", () => this.#mark([])),
    );
    const more = options.buttons ? [html("div", { class: "buttons-row" }, ...options.buttons)] : [];
    const label = html("p", { class: "eyebrow" }, "Look at one digit");
    const focus = html("div", {}, label, html("div", { class: "digit-focus" }, ...this.#digits));
    picture.before(this.#heading());
    this.#outcome.append(this.#verdict, this.#reason);
    words.append(buttons, ...more, this.#outcome, focus);
    this.#draw();
  }

  #heading() {
    const { title, question, reminder } = this.#task;
    const placing = this.#signs.length > 1 ? " To place a digit instead, mark it twice." : "";
    return html(
      "div",
      { class: "question" },
      html("h3", { class: "step-title" }, title, " ", html("code", {}, this.#options.label ?? "")),
      html("p", { class: "step-reason muted" }, reminder),
      html("p", { class: "step-reason" }, `${question} Mark your answer on the board.${placing}`),
    );
  }

  /**
   * Moves a candidate on to the next kind of mark, or to none.
   * @param {Candidate} candidate
   */
  #pick({ cell, digit }) {
    const kinds = this.#signs.map((sign) => `${this.#shape.cellName(cell)}${sign}${digit}`);
    const next = kinds[kinds.findIndex((claim) => this.#claims.includes(claim)) + 1];
    const others = this.#claims.filter((claim) => !kinds.includes(claim));
    this.#mark(next ? [...others, next] : others);
  }

  /** @param {string[]} claims */
  #mark(claims) {
    if (claims.length + this.#claims.length > 0) this.#earlier.push(this.#claims);
    this.#setClaims(claims);
  }

  #undo() {
    this.#setClaims(this.#earlier.pop() ?? this.#claims);
  }

  /** @param {string[]} claims */
  #setClaims(claims) {
    this.#claims = claims;
    this.#options.onMark?.(claims);
    this.#say("", "");
  }

  #hint() {
    this.#say("hint", this.#task.hint);
    this.#drawn = this.#task.instances[0].nudge;
    this.#draw();
  }

  #check() {
    if (this.#claims.length === 0) {
      this.#say("hint", "First mark a candidate: click it, or choose its cell and then its digit.");
      return;
    }
    const { kind, text, answer } = lookUp(this.#claims, this.#task);
    if (kind === "right") this.#options.onSolved?.();
    this.#say(kind, text, answer === undefined ? undefined : this.#task.instances[answer]);
  }

  /** Gives an instance away, and the next one each time. */
  #reveal() {
    const { instances } = this.#task;
    const next = (this.#shown ? instances.indexOf(this.#shown) + 1 : 0) % instances.length;
    const which = `Answer ${next + 1} of ${instances.length}. Press Show for another.`;
    this.#say("shown", instances.length > 1 ? which : "This is the only one.", instances[next]);
  }

  /** @param {number} digit */
  #focus(digit) {
    this.#digit = this.#digit === digit ? 0 : digit;
    this.#draw();
  }

  /**
   * @param {string} kind
   * @param {string} text
   * @param {Drawing} [instance]
   */
  #say(kind, text, instance) {
    this.#shown = instance;
    this.#isGivenAway = kind === "shown";
    this.#verdict.dataset.verdict = kind;
    this.#verdict.textContent = text;
    const draw = (/** @type {Picture | undefined} */ picture) => {
      this.#drawn = picture;
      this.#draw();
    };
    if (instance) this.#reason.replaceChildren(...stepWords(instance, draw, this.#shape));
    else {
      this.#reason.replaceChildren();
      draw(undefined);
    }
    this.#reason.hidden = !instance;
    this.#outcome.scrollTop = 0;
    if (text) this.#outcome.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const scene = sceneOf(this.#task.state, this.#drawn ?? {}, this.#shape);
    // The learner's marks step aside for an answer that is shown, and come back after it.
    const size = this.#shape.digits.length;
    const own = this.#isGivenAway ? [] : this.#claims.map((claim) => markOf(claim, size));
    this.#board.show({ ...scene, marks: [...(scene.marks ?? []), ...own] });
    focusOnDigit(this.#picture, this.#digit);
    for (const [index, key] of this.#digits.entries()) {
      key.ariaPressed = String(index + 1 === this.#digit);
    }
  }
}
