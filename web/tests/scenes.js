// Each view in a state worth seeing, with what must then be on the screen without scrolling.

import { ninefold } from "#tests/harness.js";
import { EASY, HARD } from "#tests/traces.js";
import { link, puzzlesIn } from "./app.js";

/**
 * @typedef {object} Scene
 * @property {string} hash
 * @property {string[]} [presses] The buttons that lead to it, and between them any selector to wait for.
 * @property {string[]} seen Selectors, of which the first match counts.
 * @property {boolean} [isLong] Whether a desktop may scroll too.
 */

/** The screens of which pictures are kept. */
export const PICTURED = ["360x640", "844x390", "1280x720"];

/** @param {string} screen */
export function viewport(screen) {
  const [width, height] = screen.split("x").map(Number);
  return { width, height };
}

const [PUZZLE] = puzzlesIn("levels/hard.txt");
const LARGE = ninefold("generate --size 16 --clues 150 --seed 1".split(" ")).trim();
/** A killer with a rule that is told in words, and no digits. */
const VARIANT = ninefold(
  "generate --rules killer,anti-king --level easy --seed 1".split(" "),
).trim();
const SIX = "&s=backtrack,forward-checking,mrv,propagate,propagate-hidden,dlx";

const BOARD = "main .sheet";
const INPUT = [BOARD, ".panels > .tools", ".keypad"];
const FILL = ["Fill in the marks", ".candidate"];
const HINT = ["Hint", "Which technique?", "Show the step"];
const STEP = [BOARD, ".coach .step-reason", ".coach .primary"];
const PLAY = "#controls [aria-label=Play]";

/** @type {Record<string, Scene>} */
export const SCENES = {
  enter: { hash: link("enter", PUZZLE), seen: [...INPUT, ".report p:has(a)"] },
  "enter-unsolvable": {
    hash: link("enter", `1${EASY.slice(1)}`),
    seen: [...INPUT, ".spot.bad", ".report p"],
  },
  pattern: {
    hash: link("enter", PUZZLE),
    presses: ["Pattern…"],
    seen: ["dialog .sheet", "dialog .primary:is(button)", "dialog .report p"],
  },
  play: {
    hash: link("play", PUZZLE),
    presses: ["Hint"],
    seen: [...INPUT, ".coach .primary", ".coach p"],
  },
  "play-step": { hash: link("play", PUZZLE), presses: [...FILL, ...HINT], seen: STEP },
  "play-16": {
    hash: link("play", LARGE, "&box=4x4"),
    presses: [...FILL, "Hint"],
    seen: [...INPUT, ".coach .primary"],
  },
  "play-variant": {
    hash: `#v=1&view=play&rules=${VARIANT}&clues=${"0".repeat(81)}`,
    presses: [...FILL, ...HINT],
    seen: [...STEP, ".rule"],
  },
  games: {
    hash: link("play", PUZZLE),
    presses: ["4", "Games"],
    seen: [".games li", "dialog header"],
  },
  explain: { hash: link("explain", PUZZLE, "&at=20"), seen: [BOARD, ".step-reason", PLAY] },
  "explain-proof": {
    hash: link("explain", HARD, "&at=1&proof=3"),
    seen: [BOARD, ".story [aria-current]", ".proof [aria-label=Play]", PLAY],
  },
  "explain-16": {
    hash: link("explain", LARGE, "&at=1&box=4x4"),
    seen: [BOARD, ".step-reason", PLAY],
  },
  watch: { hash: link("watch", EASY, "&s=dlx&at=200"), seen: [BOARD, ".sentence", PLAY] },
  "watch-clue": {
    hash: link("watch", EASY, "&s=mrv"),
    presses: ["Change a clue"],
    seen: ["dialog .sheet", "dialog .primary", "dialog .keypad", "dialog .report h2"],
  },
  race: {
    hash: link("watch", EASY, "&s=backtrack,mrv,dlx&at=200"),
    seen: [BOARD, ".lane + .lane .sheet", ".counters", PLAY],
  },
  "race-of-six": {
    hash: link("watch", PUZZLE, `${SIX}&at=2000`),
    seen: [BOARD, ".counters", PLAY],
  },
  learn: { hash: "#v=1&view=learn&page=x-wing", seen: [".lesson .title"], isLong: true },
  practice: {
    hash: "#v=1&view=learn&page=x-wing/practice",
    seen: [BOARD, ".question > :last-child", ".answer"],
    isLong: true,
  },
  "practice-shown": {
    hash: "#v=1&view=learn&page=x-wing/practice",
    presses: ["Show"],
    seen: [BOARD, ".outcome .step-reason", ".answer"],
    isLong: true,
  },
  file: { hash: "#v=1&view=file", seen: [".drop", ".tools"], isLong: true },
};
