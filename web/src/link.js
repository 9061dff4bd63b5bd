// A place in the app as the part of a link after `#`, and back. docs/app.md has the format. Links
// are kept for ever, so what version 1 means must never change.

import { emptyPuzzle } from "#app/puzzle.js";
import { Notation } from "#pages/grid.js";

/** @import { Puzzle } from "#app/calls.js" */

const VERSION = "1";
const BOXES = /^(2x[234568]|3x[234]|4x[234]|5x[25]|[68]x2)$/;
const NAME = "[a-z0-9-]+";

export const VIEWS = /** @type {const} */ (["enter", "play", "explain", "watch", "learn", "file"]);

/**
 * @typedef {object} Place
 * @property {(typeof VIEWS)[number]} view
 * @property {Puzzle} puzzle
 * @property {string} [page] Of the course.
 * @property {string[]} [strategies] To watch.
 * @property {number} [limit] How many solutions they look for.
 * @property {"placements" | "nodes"} [clock] Of a race.
 * @property {number} [at] The step or the event.
 * @property {number} [proof] The inference within that step.
 */

/** A link that cannot be opened. Its message is a clause, which may quote the link. */
export class DamagedLink extends Error {}

/**
 * The fields that say the puzzle. The clues come last, so a link that is cut short never passes.
 * A variant has `clues` for `puzzle`, so that an app from before variants refuses it.
 * @param {Puzzle} puzzle
 */
export function puzzleFields(puzzle) {
  const { box, rules, symbols, values, marks } = puzzle;
  return joinFields({
    box: rules || box.join("x") === "3x3" ? "" : box.join("x"),
    rules,
    symbols: symbols === emptyPuzzle(box).symbols ? "" : symbols,
    marks: marks?.map((set) => set.toString(36)).join("."),
    // Mail and chat programs drop a dot from the end of a link.
    [rules ? "clues" : "puzzle"]: new Notation(symbols)
      .line(values)
      .replaceAll(".", symbols.includes("0") ? "_" : "0"),
  });
}

/** @param {Place} place */
export function writeLink({ view, page, strategies, limit, clock, at, proof, puzzle }) {
  const s = strategies?.join();
  const fields = joinFields({ v: VERSION, view, page, s, limit, clock, at, proof });
  return `#${fields}&${puzzleFields(puzzle)}`;
}

/** @param {Record<string, string | number | undefined>} fields None needs escaping. */
const joinFields = (fields) =>
  Object.entries(fields)
    .flatMap(([name, value]) => (value ? [`${name}=${value}`] : []))
    .join("&");

/**
 * @param {string} hash
 * @param {Puzzle} current For a link to a lesson or to the file view, which needs no puzzle.
 * @returns {Place}
 * @throws {DamagedLink}
 */
export function readLink(hash, current) {
  // A link that stood in a sentence may have taken its punctuation along. A dot may be a cell, too.
  const [, bare, ending] = hash.match(/^(.*?)((?:[.,;:!?)\]']|%22|%3E){0,3})$/s) ?? [];
  const shorter = [2, 1, 0].map((kept) => bare + ending.slice(0, kept));
  const errors = [];
  for (const text of new Set([hash, ...shorter])) {
    try {
      return readPlace(text, current);
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

/** @type {typeof readLink} */
function readPlace(hash, current) {
  const fields = new URLSearchParams(hash.slice(1));
  const version = required("v", field(fields, "v", /^\d+$/));
  if (version !== VERSION) {
    throw new DamagedLink(`it has version ${version}, which needs a newer Ninefold`);
  }
  const name = required("view", field(fields, "view", new RegExp(`^(${VIEWS.join("|")})$`)));
  const view = /** @type {Place["view"]} */ (name);
  const needsPuzzle =
    fields.has("puzzle") || fields.has("rules") || !["learn", "file"].includes(view);
  const number = (/** @type {string} */ key) =>
    Number(field(fields, key, /^\d{1,9}$/)) || undefined;
  const strategies = field(fields, "s", new RegExp(`^${NAME}(,${NAME})*$`))?.split(",");
  return {
    view,
    puzzle: needsPuzzle ? readPuzzle(fields) : current,
    page: field(fields, "page", new RegExp(`^${NAME}(/${NAME})*$`)),
    strategies: strategies && [...new Set(strategies)],
    limit: number("limit"),
    clock: /** @type {Place["clock"]} */ (field(fields, "clock", /^(placements|nodes)$/)),
    at: number("at"),
    proof: number("proof"),
  };
}

/**
 * @param {URLSearchParams} fields
 * @returns {Puzzle}
 * @throws {DamagedLink}
 */
export function readPuzzle(fields) {
  const rules = field(fields, "rules", /^\.[\w.~-]+$/);
  const box = rules
    ? `1x${rules.match(/\.Shape~(1[0-6]|[4-9])x/)?.[1] ?? 9}`
    : (field(fields, "box", BOXES) ?? "3x3");
  const [rows, columns] = box.split("x").map(Number);
  const empty = emptyPuzzle([rows, columns]);
  const [size, cells] = [empty.symbols.length, empty.values.length];
  const distinct = new RegExp(`^(?!.*(.).*\\1)[0-9A-Z]{${size}}$`, "i");
  const symbols = field(fields, "symbols", distinct) ?? empty.symbols;

  const name = rules ? "clues" : "puzzle";
  const line = required(name, fields.get(name));
  const stray = line.match(new RegExp(`[^${symbols}0._]`, "iu"));
  if (stray) throw new DamagedLink(`its puzzle has “${stray[0]}”, which is no digit and no blank`);
  if (line.length !== cells) {
    throw new DamagedLink(`its puzzle has ${line.length} cells instead of ${cells}`);
  }
  const sets = field(fields, "marks", new RegExp(`^\\w{1,5}(\\.\\w{1,5}){${cells - 1}}$`));
  const marks = sets?.split(".").map((set) => Number.parseInt(set, 36));
  if (marks?.some((set) => !(set < 2 ** size))) throw new DamagedLink("its marks are no digits");
  return { ...empty, rules, symbols, values: new Notation(symbols).parseGrid(line), marks };
}

/**
 * The field's value, which must match `pattern` if it is there.
 * @param {URLSearchParams} fields
 * @param {string} name
 * @param {RegExp} pattern
 */
function field(fields, name, pattern) {
  const value = fields.get(name) ?? undefined;
  if (value === undefined || pattern.test(value)) return value;
  throw new DamagedLink(`its “${name}” cannot be “${value.slice(0, 60)}”`);
}

/**
 * @param {string} name
 * @param {string | null | undefined} value
 */
function required(name, value) {
  if (typeof value === "string") return value;
  throw new DamagedLink(`it has no “${name}”`);
}
