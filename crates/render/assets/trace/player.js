// The page for one search.

import { Board } from "../board.js";
import { find } from "../dom.js";
import { Transport } from "../transport.js";
import { Caption, Counters } from "./caption.js";
import { Choices } from "./choices.js";
import { Constraints } from "./constraints.js";
import { Pseudocode } from "./pseudocode.js";
import { readRecordings } from "./recording.js";
import { sceneAt } from "./scene.js";
import { Tree } from "./tree.js";

/** @import { Recording } from "./recording.js" */

/** @param {Recording} recording */
function startPlayer(recording) {
  const board = new Board(find("#board"));
  const caption = new Caption(find("#caption"), recording);
  const code = new Pseudocode(find("#code"), recording.strategy);
  const counters = new Counters(find("#counters"), recording, [
    "placements",
    "nodes",
    "guesses",
    "deadEnds",
    "depth",
    "blanks",
  ]);
  const memory = new (recording.strategy === "dlx" ? Constraints : Choices)(find("#memory"));
  const tree = new Tree(find("#tree"), recording, (position) => transport.seek(position));

  const transport = new Transport(find("#controls"), {
    // One more position than there are events, for the outcome.
    last: recording.length + 1,
    speeds: [1, 2, 5, 15, 50, 200, 1000, 10_000],
    speed: 5,
    onChange(step) {
      const position = Math.min(step, recording.length);
      const moment = recording.at(position);
      // A screen reader could not keep up with play, so it hears only steps.
      find("#caption").ariaLive = transport.playing ? "off" : "polite";
      board.show(sceneAt(recording, position, moment));
      caption.show(moment.action, step > position);
      code.show(moment.action);
      counters.show(position, moment);
      tree.show(position, moment.depth);
      memory.show(moment);
    },
  });
  transport.seek(0);
  offerJumps(recording, transport);
  find(".player").dataset.strategy = recording.strategy;
  find("#deepest").textContent = String(tree.deepest);
  find("#cut-short").hidden = !recording.ending.cut_short;
}

/**
 * Wires up the buttons, and their keys, that skip to the next event of a kind. Shift goes back.
 * @param {Recording} recording
 * @param {Transport} transport
 */
function offerJumps({ ticks }, transport) {
  const jumps = { p: ticks.placements, g: ticks.guesses, d: ticks.deadEnds, s: ticks.solutions };
  for (const [key, positions] of Object.entries(jumps)) {
    /** @param {MouseEvent | KeyboardEvent} event */
    const jump = ({ shiftKey }) => {
      const target = shiftKey
        ? positions.findLast((position) => position < transport.position)
        : positions.find((position) => position > transport.position);
      transport.seek(target ?? transport.position);
    };
    const button = find(`[aria-keyshortcuts="${key}"]`);
    button.toggleAttribute("disabled", positions.length === 0);
    button.addEventListener("click", jump);
    button.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("keydown", (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
      if (isPlain && event.key.toLowerCase() === key) jump(event);
    });
  }
}

startPlayer(readRecordings()[0]);
