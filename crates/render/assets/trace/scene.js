// What the board points out about each kind of event.

import { choiceAtWork } from "#pages/trace/recording.js";

/** @import { Scene } from "#pages/board.js" */
/** @import { Role } from "#pages/board-shapes.js" */
/** @import { Candidate, Shape } from "#pages/grid.js" */
/** @import { Action, Moment, Recording } from "#pages/trace/recording.js" */

/**
 * @param {Candidate[]} candidates
 * @param {Role} role
 */
const marked = (candidates, role) => candidates.map(({ cell, digit }) => ({ cell, digit, role }));

/**
 * Outlines the cell or the unit of the action's constraint.
 * @param {Action} action
 * @param {Role} role
 * @returns {Partial<Scene>}
 */
function outlined({ cell, unit }, role) {
  return unit < 0 ? { cells: [{ cell, role }] } : { units: [{ unit, role }] };
}

/**
 * The candidates that `more` has and `fewer` lacks.
 * @param {Moment} more
 * @param {Moment} fewer
 * @param {Shape} shape
 */
function lostBetween(more, fewer, { cells, digitsIn }) {
  return cells.flatMap((cell) =>
    digitsIn(more.candidates[cell] & ~fewer.candidates[cell]).map((digit) => ({ cell, digit })),
  );
}

/**
 * The options of the latest choice, if it is waiting for its next one.
 * @param {Moment} moment
 */
function waitingOptions({ action, choices }) {
  const choice = choices.at(-1);
  if (!action || !choice || choice.taken >= 0) return [];
  const { event, cell, digit } = action;
  const tried = choice.options.findIndex((each) => each.cell === cell && each.digit === digit);
  if (event === "undo") return choice.options.slice(tried + 1);
  return event === "uncover" ? [] : choice.options;
}

/**
 * @param {Action} action
 * @param {Moment} now
 * @param {() => Moment} before
 * @param {Shape} shape
 * @returns {Partial<Scene>}
 */
function emphasis(action, now, before, shape) {
  const { cell, digit, unit, by, reason } = action;
  const waiting = marked(waitingOptions(now), "accent");
  // Dancing Links may have chosen a unit, which the cell alone would not show.
  const chosenUnit = choiceAtWork(now)?.action.unit ?? -1;
  /** @type {Scene["units"]} */
  const chosen = chosenUnit < 0 ? [] : [{ unit: chosenUnit, role: "accent" }];
  switch (action.event) {
    case "choose":
      return { ...outlined(action, "accent"), marks: waiting };
    case "place":
      return {
        cells: [{ cell, role: reason === "guess" ? "accent" : "primary" }],
        units: unit < 0 ? chosen : [{ unit, role: "primary" }],
      };
    case "undo":
      return {
        cells: [{ cell, role: "secondary" }],
        units: chosen,
        marks: [...waiting, { cell, digit, role: "bad" }],
      };
    case "eliminate":
      return {
        units: unit < 0 ? [] : [{ unit, role: "primary" }],
        cells: [{ cell: by, role: "primary" }],
        marks: [{ cell, digit, role: "bad" }],
      };
    case "cover":
      return reason === "chosen"
        ? { ...outlined(action, "accent"), marks: waiting }
        : {
            ...outlined(action, "primary"),
            marks: marked(lostBetween(before(), now, shape), "bad"),
          };
    case "uncover":
      return {
        ...outlined(action, "secondary"),
        marks: marked(lostBetween(now, before(), shape), "secondary"),
      };
    case "dead-end":
      // Between them, a stuck cell's units show every digit.
      return {
        units: unit < 0 ? shape.unitsOf(cell).map((each) => ({ unit: each, role: "primary" })) : [],
        ...outlined(action, "bad"),
      };
    default:
      return {
        units: shape.units.slice(2 * shape.size).map((box) => ({ unit: box, role: "good" })),
      };
  }
}

/**
 * The board at a moment.
 * @param {Recording} recording
 * @param {Moment} now
 * @returns {Scene}
 */
export function sceneAt(recording, now) {
  const { position, action, values, candidates, guesses } = now;
  const before = () => recording.at(position - 1);
  const plain = { givens: recording.givens, values, candidates, guesses };
  return action ? { ...plain, ...emphasis(action, now, before, recording.shape) } : plain;
}
