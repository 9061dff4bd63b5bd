// The search tree over time. Each node is a bar that hangs below its parent, from the event that
// places it to the one that undoes it, so the lower edge of the picture is the depth of the search.

import { html, svg } from "#pages/dom.js";
import { isNode } from "#pages/trace/recording.js";

/** @import { Shape } from "#pages/grid.js" */
/** @import { Action, Recording } from "#pages/trace/recording.js" */

/** @typedef {{ start: number, end: number, depth: number, action?: Action, failed: boolean }} Bar */

/** The picture's width in its own units. Bars closer than one unit merge, which bounds their number. */
const TREE_WIDTH = 1000;
const FEWEST_ROWS = 6;
const MOST_LABELLED_ROWS = 15;

/**
 * The root, and a bar for each node.
 * @param {Recording} recording
 */
function treeBars(recording) {
  const scale = TREE_WIDTH / Math.max(recording.length, 1);
  /** @type {Bar[]} */
  const bars = [{ start: 0, end: TREE_WIDTH, depth: 0, failed: false }];
  const open = [...bars];
  for (let position = 1; position <= recording.length; position++) {
    const action = recording.action(position);
    if (isNode(action)) {
      const bar = {
        start: position * scale,
        end: TREE_WIDTH,
        depth: open.length,
        action,
        failed: false,
      };
      bars.push(bar);
      open.push(bar);
    } else if (action.event === "undo" && action.reason !== "guess-withdrawn") {
      Object.assign(open.pop() ?? {}, {
        end: position * scale,
        failed: action.reason === "dead-end",
      });
    }
  }
  return bars;
}

/**
 * One path for all of `bars`, which are in the order of their starts.
 * @param {Bar[]} bars
 * @param {number} height Of a bar, where a row is 1.
 */
function barsPath(bars, height) {
  /** @type {{ start: number, end: number }[][]} */
  const rows = [];
  for (const { start, end, depth } of bars) {
    rows[depth] ??= [];
    const previous = rows[depth].at(-1);
    const isSliver = previous && Math.min(end - start, previous.end - previous.start) < 4;
    if (previous && isSliver && start - previous.end < 1) previous.end = end;
    else rows[depth].push({ start, end });
  }
  const outlines = rows.flatMap((row, depth) =>
    row.map(({ start, end }) => {
      const width = Math.max(end - start - 1, 0.7).toFixed(1);
      return `M${start.toFixed(1)} ${depth}h${width}v${height}h-${width}z`;
    }),
  );
  return outlines.join("");
}

/**
 * @param {Bar} bar
 * @param {number} rows
 * @param {string} rootName
 * @param {Shape} shape
 */
function barLabel({ start, end, depth, action, failed }, rows, rootName, { cellName, symbol }) {
  const name = action ? `${cellName(action.cell)}=${symbol(action.digit)}` : rootName;
  const label = html("span", { class: failed ? "failed" : "" }, name);
  label.style.left = `${(100 * start) / TREE_WIDTH}%`;
  label.style.width = `${(100 * (end - start)) / TREE_WIDTH}%`;
  label.style.top = `${(100 * depth) / rows}%`;
  label.style.height = `${90 / rows}%`;
  return label;
}

export class Tree {
  #future = html("div", { class: "future" });
  #dot = html("div", { class: "dot" });
  #length;
  #rows;

  /**
   * @param {HTMLElement} parent
   * @param {Recording} recording
   * @param {(position: number) => void} [onSeek] Lets the user scrub on the picture.
   */
  constructor(parent, recording, onSeek) {
    const bars = treeBars(recording);
    this.deepest = bars.reduce((most, bar) => Math.max(most, bar.depth), 0);
    this.#length = Math.max(recording.length, 1);
    this.#rows = Math.max(this.deepest + 1, FEWEST_ROWS);
    const height = this.#rows > 24 ? 1 : 0.9;
    const [failed, sound] = [true, false].map((kind) => bars.filter((bar) => bar.failed === kind));
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${TREE_WIDTH} ${this.#rows}`, preserveAspectRatio: "none" },
      svg("path", { class: "sound", d: barsPath(sound, height) }),
      svg("path", { class: "failed", d: barsPath(failed, height) }),
    );
    const labelled = this.#rows <= MOST_LABELLED_ROWS ? bars : [];
    const labels = labelled.filter(({ start, end }) => end - start > TREE_WIDTH / 15);
    const rootName = bars.length > 1 ? "the puzzle" : "the puzzle, with no node below it";
    const description = `The search tree: ${bars.length - 1} nodes, ${this.deepest} deep`;
    const tree = html("div", { class: "tree", role: "img", "aria-label": description }, picture);
    tree.append(
      ...labels.map((bar) => barLabel(bar, this.#rows, rootName, recording.shape)),
      this.#future,
      this.#dot,
    );
    tree.style.setProperty("--rows", String(this.#rows));
    parent.append(tree);
    if (onSeek) this.#scrubOn(tree, onSeek);
  }

  /**
   * @param {HTMLElement} tree
   * @param {(position: number) => void} onSeek
   */
  #scrubOn(tree, onSeek) {
    /** @param {PointerEvent} event */
    const scrub = (event) => {
      if (event.type === "pointerdown") tree.setPointerCapture(event.pointerId);
      if (!tree.hasPointerCapture(event.pointerId)) return;
      const { left, width } = tree.getBoundingClientRect();
      onSeek(Math.round(((event.clientX - left) / width) * this.#length));
    };
    tree.classList.add("scrubs");
    tree.addEventListener("pointerdown", scrub);
    tree.addEventListener("pointermove", scrub);
  }

  /**
   * @param {number} position
   * @param {number} depth
   */
  show(position, depth) {
    this.#future.style.left =
      this.#dot.style.left = `${100 * Math.min(position / this.#length, 1)}%`;
    this.#dot.style.top = `${(100 * (depth + 0.45)) / this.#rows}%`;
  }
}
