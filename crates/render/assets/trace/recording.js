// A recorded search, indexed so that any moment of it can be shown at once.

import { digitBit, Shape } from "#pages/grid.js";
import { Needs } from "#pages/trace/needs.js";

/** @import { Candidate, Geometry } from "#pages/grid.js" */

/**
 * An event as `ninefold trace -f jsonl` writes it, but with numbers for cells and units. Those that
 * an event does not have are -1, and a missing digit is 0.
 * @typedef {object} Action
 * @property {string} event
 * @property {string} reason
 * @property {string} text
 * @property {number} cell
 * @property {number} digit
 * @property {number} unit
 * @property {number} by
 * @property {Candidate[]} options
 */

/**
 * @typedef {{ cell?: string, digit?: number, unit?: string, by?: string }} WrittenSubject
 * @typedef {WrittenSubject & Pick<Action, "event" | "reason" | "text"> & { options?: WrittenSubject[] }} WrittenAction
 * @typedef {object} WrittenRecording
 * @property {string} strategy
 * @property {string} title
 * @property {string} plan
 * @property {string} puzzle As a line.
 * @property {string} flags Those that the command needs to read that line, each after a space.
 * @property {Geometry} geometry
 * @property {number[]} givens
 * @property {number[]} candidates
 * @property {WrittenAction[]} actions
 * @property {number[]} order
 * @property {number} limit
 * @property {number} max_events
 * @property {{ reason: string, cut_short: boolean, text: string }} ending
 */

/**
 * @typedef {object} Choice
 * @property {Action} action The event that made it.
 * @property {number} position That event's.
 * @property {Candidate[]} options
 * @property {number} taken The option that stands, or -1.
 */

/**
 * The search after some number of events.
 * @typedef {object} Moment
 * @property {number} position
 * @property {Action | undefined} action The latest event.
 * @property {number[]} values
 * @property {number[]} candidates
 * @property {Set<number>} covered The numbers of the needs that are met or set aside.
 * @property {Choice[]} choices The path from the root of the search tree.
 * @property {number[]} guesses The cells whose digit is a guess.
 * @property {number} depth
 */

/**
 * What turns the names of cells and units into their numbers.
 * @param {Shape} shape
 */
function subjectReader({ cells, cellName, units, unitName }) {
  const cellNumbers = new Map(cells.map((cell) => [cellName(cell), cell]));
  const unitNumbers = new Map(units.map((unit) => [unitName(unit), unit]));
  return (/** @type {WrittenSubject} */ { cell = "", digit = 0, unit = "", by = "" }) => ({
    cell: cellNumbers.get(cell) ?? -1,
    digit,
    unit: unitNumbers.get(unit) ?? -1,
    by: cellNumbers.get(by) ?? -1,
  });
}

/** @param {Action} action */
export const isNode = ({ reason }) => reason === "guess" || reason === "only-option";

/**
 * The choice whose option the latest event writes or erases, if it does that.
 * @param {Moment} moment
 */
export function choiceAtWork({ action, choices }) {
  const erasesNode = action?.event === "undo" && action.reason !== "guess-withdrawn";
  return action && (isNode(action) || erasesNode) ? choices.at(-1) : undefined;
}

/**
 * How many of the ascending `positions` are at most `position`.
 * @param {number[]} positions
 * @param {number} position
 */
export function countUpTo(positions, position) {
  let [low, high] = [0, positions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (positions[middle] <= position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Position 0 is the puzzle, and position N follows the Nth event. */
export class Recording {
  /**
   * The positions at which each counter goes up.
   * @type {Record<"placements" | "nodes" | "guesses" | "deadEnds" | "solutions", number[]>}
   */
  ticks = { placements: [], nodes: [], guesses: [], deadEnds: [], solutions: [] };
  #candidates;
  #actions;
  #order;
  // A search changes things in stack order. For each position, this is the one on top of the stack,
  // so the changes that stand are a chain of at most some hundreds, however long the trace is.
  #top;

  /** @param {WrittenRecording} written */
  constructor(written) {
    this.strategy = written.strategy;
    this.title = written.title;
    this.plan = written.plan;
    this.ending = written.ending;
    this.shape = new Shape(written.geometry);
    this.needs = new Needs(this.shape);
    this.givens = written.givens;
    this.length = written.order.length;
    this.#candidates = written.candidates;
    this.#order = written.order;
    const readSubject = subjectReader(this.shape);
    this.#actions = written.actions.map(({ event, reason, text, options = [], ...subject }) => {
      return { event, reason, text, options: options.map(readSubject), ...readSubject(subject) };
    });
    this.#top = new Int32Array(this.length + 1);
    for (let position = 1; position <= this.length; position++) this.#index(position);
  }

  /** The position that shows the outcome. A search that went on past a solution has erased it. */
  get finale() {
    return this.ticks.solutions.at(-1) ?? this.length;
  }

  /**
   * The event that leads to `position`, which is at least 1.
   * @param {number} position
   * @returns {Action}
   */
  action(position) {
    return this.#actions[this.#order[position - 1]];
  }

  /** @param {number} position */
  #index(position) {
    const action = this.action(position);
    const opener = { undo: "place", uncover: "cover" }[action.event];
    let top = position;
    if (opener) {
      top = this.#top[position - 1];
      while (this.action(top).event !== opener) top = this.#top[top - 1];
      top = this.#top[top - 1];
    }
    if (action.event === "dead-end" || action.event === "solution") top = this.#top[position - 1];
    this.#top[position] = top;

    if (action.event === "place") this.ticks.placements.push(position);
    if (isNode(action)) this.ticks.nodes.push(position);
    if (action.reason === "guess") this.ticks.guesses.push(position);
    if (action.event === "dead-end") this.ticks.deadEnds.push(position);
    if (action.event === "solution") this.ticks.solutions.push(position);
  }

  /**
   * The positions of the events that have not been taken back at `position`, oldest first.
   * @param {number} position
   */
  #standing(position) {
    const positions = [];
    for (let top = this.#top[position]; top > 0; top = this.#top[top - 1]) positions.push(top);
    return positions.reverse();
  }

  /** @param {number} position */
  at(position) {
    const clues = this.shape.cells.filter((cell) => this.givens[cell]);
    /** @type {Moment} */
    const moment = {
      position,
      action: position > 0 ? this.action(position) : undefined,
      values: [...this.givens],
      candidates: [...this.#candidates],
      covered: new Set(
        clues.flatMap((cell) => this.needs.metBy({ cell, digit: this.givens[cell] })),
      ),
      choices: [],
      guesses: [],
      depth: 0,
    };
    for (const standing of this.#standing(position)) this.#apply(standing, moment);
    return moment;
  }

  /**
   * @param {number} position
   * @param {Moment} moment
   */
  #apply(position, moment) {
    const action = this.action(position);
    if (action.event === "choose") {
      moment.choices.push({ action, position, options: action.options, taken: -1 });
    } else if (action.event === "eliminate") {
      strike([action], moment);
    } else if (action.event === "cover") {
      moment.covered.add(this.needs.numberOf(action));
      strike(this.needs.ways[this.needs.numberOf(action)], moment);
    } else {
      write(action, moment);
      // Backtracking keeps no candidates, so it has no events for them. These are for the viewer.
      if (this.strategy !== "backtrack") return;
      for (const need of this.needs.metBy(action)) strike(this.needs.ways[need], moment);
    }
  }
}

/**
 * @param {Candidate[]} candidates
 * @param {Moment} moment
 */
function strike(candidates, moment) {
  for (const { cell, digit } of candidates) moment.candidates[cell] &= ~digitBit(digit);
}

/**
 * @param {Action} action
 * @param {Moment} moment
 */
function write(action, moment) {
  const { cell, digit, reason } = action;
  moment.values[cell] = digit;
  if (reason === "guess") moment.guesses.push(cell);
  if (!isNode(action)) return;
  const choice = moment.choices[moment.depth++];
  choice.taken = choice.options.findIndex((each) => each.cell === cell && each.digit === digit);
}

/**
 * The command that records these searches.
 * @param {WrittenRecording[]} recordings
 */
export function traceCommand(recordings) {
  const { puzzle, flags, limit, max_events } = recordings[0];
  const strategies = recordings.map(({ strategy }) => strategy).join(",");
  const limits = `--limit ${limit} --max-events ${max_events}`;
  return `ninefold trace ${puzzle}${flags} -s ${strategies} ${limits} --html trace.html`;
}
