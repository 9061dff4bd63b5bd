// The types of what the engine is asked and answers. Their other half is in crates/wasm.

/** @import { Lesson } from "#pages/course.js" */
/** @import { Contents } from "#pages/course-contents.js" */
/** @import { Round } from "#pages/lesson-practice.js" */
/** @import { BoardState, Drawing } from "#pages/drawing.js" */
/** @import { Geometry } from "#pages/grid.js" */
/** @import { WrittenRecording } from "#pages/trace/recording.js" */
/** @import { Solve } from "#pages/walkthrough.js" */

/**
 * @typedef {object} Puzzle
 * @property {[rows: number, columns: number]} box A variant has its boxes in its rules, and
 *   here one row of its size.
 * @property {string} [rules] The empty board of a variant, in the notation of ISS.
 * @property {string} symbols One for each digit.
 * @property {number[]} values In reading order, with 0 for a blank.
 * @property {number[]} [marks] The set of digits that each cell allows, in a pencil-mark puzzle.
 */

/**
 * @typedef {object} Progress
 * @property {number[]} values A player's grid, with the clues in it.
 * @property {number[]} marks The pencil marks on show.
 * @property {number[]} lists Those of the cells where they were filled in, and so are all that is left.
 */

/** @typedef {{ name: string, title: string }} Named */

/**
 * @typedef {object} Catalogue
 * @property {[number, number][]} boxes The usual box of each size.
 * @property {string[]} rules Those that can be generated.
 * @property {(Named & { aliases: string[] })[]} strategies Those that can be watched.
 */

/**
 * @typedef {object} Verdict
 * @property {"unique" | "multiple" | "unsolvable" | "invalid"} status
 * @property {string | null} reason
 * @property {number[]} cells Those that clash, or in which two solutions differ.
 * @property {number[] | null} solution
 */

/**
 * @typedef {object} Rating
 * @property {string} level
 * @property {string | null} er Only 9×9 puzzles have one.
 * @property {boolean} is_exact Otherwise it is a lower bound.
 */

/** @typedef {{ size: number, rules: string[] }} Kind */
/** @typedef {Kind & { level?: string, technique?: string, pattern?: string, seed: number }} Wish */
/** @typedef {{ levels: string[], techniques: Named[] }} Offers What can be wished of a kind. */

/** @typedef {{ cell: number, lost_mark: number | null, text: string }} Mistake */

/**
 * @typedef {object} Hint
 * @property {string} place Where to look.
 * @property {{ state: BoardState, drawing: Drawing }} frame
 * @property {number} steps How many it takes to the next digit.
 */

/** @typedef {{ share: number, puzzles: number }} FileProgress The share runs from 0 to 1. */

/**
 * @typedef {object} Findings
 * @property {number} puzzles
 * @property {{ first: string[], count: number }} problems
 * @property {string} charts HTML from the engine, with no text of the file in it.
 * @property {Blob} output
 * @property {number} engineMilliseconds Without the time that the browser took to move the bytes.
 */

/**
 * Each call's arguments, and its answer.
 * @typedef {object} Calls
 * @property {[object, Catalogue]} catalogue
 * @property {[{ text: string }, Puzzle]} read
 * @property {[{ puzzle: Puzzle }, Geometry]} geometry
 * @property {[{ puzzle: Puzzle }, { puzzle: string, flags: string }]} arguments
 * @property {[{ puzzle: Puzzle }, string]} picture As SVG.
 * @property {[{ puzzle: Puzzle }, Verdict]} judge
 * @property {[{ puzzle: Puzzle, nested: boolean }, Rating]} rate
 * @property {[{ puzzle: Puzzle }, Named | null]} hardest
 * @property {[{ puzzle: Puzzle }, number[]]} suspects
 * @property {[Kind, Offers]} offers
 * @property {[Wish, Puzzle]} generate
 * @property {[{ puzzle: Puzzle }, number[]]} clashes
 * @property {[{ puzzle: Puzzle }, number[]]} candidates
 * @property {[Progress & { puzzle: Puzzle, wants_hint: boolean }, { mistakes: Mistake[], hint: Hint | null }]} review
 * @property {[{ puzzle: Puzzle }, Solve]} explain
 * @property {[{ puzzle: Puzzle, strategies: string[], limit: number }, WrittenRecording[]]} trace
 * @property {[object, Contents]} contents
 * @property {[{ topic: string }, Lesson | null]} lesson
 * @property {[{ topic: string, seed: number }, Round | null]} practice
 * @property {[{ file: File, job: string, format: string, encoding: string, nested: boolean }, Findings]} file
 */

export {};
