// One search, event by event.

import { Board } from "#pages/board.js";
import { html } from "#pages/dom.js";
import { Caption, Counters } from "#pages/trace/caption.js";
import { Choices } from "#pages/trace/choices.js";
import { Constraints } from "#pages/trace/constraints.js";
import { Jumps } from "#pages/trace/jumps.js";
import { Pseudocode } from "#pages/trace/pseudocode.js";
import { sceneAt } from "#pages/trace/scene.js";
import { Tree } from "#pages/trace/tree.js";
import { Transport } from "#pages/transport.js";

/** @import { Recording } from "#pages/trace/recording.js" */
/** @import { Playback } from "#pages/transport.js" */

/**
 * @param {HTMLElement} parent
 * @param {Recording} recording
 * @param {Playback} [options]
 */
export function mountPlayer(parent, recording, { start = 0, onMove, signal } = {}) {
  const parts = playerParts();
  const attributes = { class: "player", "data-strategy": recording.strategy };
  parent.append(html("div", attributes, ...Object.values(parts)));

  const seek = (/** @type {number} */ position) => transport.seek(position);
  const board = new Board(parts.board, { shape: recording.shape });
  const caption = new Caption(parts.caption, recording, seek);
  const code = new Pseudocode(parts.code, recording.strategy);
  const counters = new Counters(parts.counters, recording, [
    "placements",
    "nodes",
    "guesses",
    "deadEnds",
    "depth",
    "blanks",
  ]);
  const memory = new (recording.strategy === "dlx" ? Constraints : Choices)(
    parts.memory,
    recording,
  );
  const jumps = new Jumps(parts.jumps, recording, seek, signal);
  const tree = new Tree(parts.tree, recording, seek);
  parts.tree.prepend(treeHeader(tree.deepest, recording.ending.cut_short));

  const transport = new Transport(parts.controls, {
    last: recording.length + 1,
    endsInOutcome: true,
    speeds: [1, 2, 5, 15, 50, 200, 1000, 10_000],
    speed: 5,
    signal,
    onChange(step) {
      const isOver = step > recording.length;
      const position = isOver ? recording.finale : step;
      const moment = recording.at(position);
      // A screen reader could not keep up with play, so it hears only steps.
      parts.caption.ariaLive = transport.playing ? "off" : "polite";
      board.show(sceneAt(recording, moment));
      caption.show(moment, isOver);
      code.show(moment.action);
      counters.show(step, moment);
      tree.show(position, moment.depth);
      memory.show(moment);
      jumps.show(step);
      onMove?.(step);
    },
  });
  transport.seek(start);
}

function playerParts() {
  const part = (/** @type {string} */ id, /** @type {string} */ label) =>
    html("section", { id, "aria-label": label });
  const card = (/** @type {string} */ id, /** @type {string[]} */ ...heading) =>
    html("section", { id, class: "card" }, ...heading.map(eyebrow));
  const parts = {
    caption: part("caption", "What has just happened"),
    board: part("board", "The grid"),
    controls: part("controls", "Controls"),
    jumps: part("jumps", "Skip"),
    code: card("code", "The algorithm"),
    counters: card("counters", "So far"),
    memory: card("memory"),
    tree: card("tree"),
  };
  parts.caption.classList.add("card");
  parts.board.append(
    key(
      [html("b", {}, "4"), "clue"],
      [html("span", { class: "written" }, "4"), "written"],
      [swatch("flag"), "guessed"],
      [html("small", {}, "4"), "candidate"],
    ),
  );
  return parts;
}

/**
 * @param {number} deepest
 * @param {boolean} isCutShort
 */
function treeHeader(deepest, isCutShort) {
  return html(
    "header",
    {},
    eyebrow(`The search tree, over time${isCutShort ? " (cut short)" : ""}`),
    key([swatch("sound"), "kept"], [swatch("failed"), "failed"], [`↓ depth, to ${deepest}`]),
  );
}

/** @param {string} text */
const eyebrow = (text) => html("h2", { class: "eyebrow" }, text);

/** @param {string} kind */
const swatch = (kind) => html("span", { class: `swatch ${kind}` });

/** @param {(Node | string)[][]} entries */
const key = (...entries) =>
  html("span", { class: "key" }, ...entries.map((entry) => html("span", {}, ...entry)));
