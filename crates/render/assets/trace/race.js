// Several searches side by side, all on one clock.

import { Board } from "#pages/board.js";
import { grouped, html } from "#pages/dom.js";
import { Caption, Counters } from "#pages/trace/caption.js";
import { sceneAt } from "#pages/trace/scene.js";
import { Tree } from "#pages/trace/tree.js";
import { Transport } from "#pages/transport.js";

/** @import { Recording } from "#pages/trace/recording.js" */
/** @import { Playback } from "#pages/transport.js" */

/** Each clock's name, and what its tick means. */
const CLOCKS = {
  placements: [
    "digits written",
    "On each tick, every algorithm writes one digit, guessed or deduced. The thinking between digits is free, so the winner is the one that wastes the fewest. For seconds, use ninefold compare.",
  ],
  nodes: [
    "nodes",
    "On each tick, every algorithm takes one node: a digit that its search writes. Propagation deduces for free, which flatters it, while Dancing Links pays even for forced digits.",
  ],
};

/** @typedef {keyof typeof CLOCKS} Clock */

const PLACES = ["1st", "2nd", "3rd"];

class Lane {
  #verdict = html("span", { class: "verdict" });
  #element;
  #board;
  #caption;
  #counters;
  #tree;

  /**
   * @param {HTMLElement} parent
   * @param {Recording} recording
   */
  constructor(parent, recording) {
    this.recording = recording;
    const lane = html("section", { class: "lane card", "data-strategy": recording.strategy });
    lane.append(html("header", {}, html("h2", {}, recording.title), this.#verdict));
    this.#board = new Board(lane, {
      label: `The grid of ${recording.title}`,
      shape: recording.shape,
    });
    this.#caption = new Caption(lane.appendChild(html("div")), recording);
    this.#counters = new Counters(lane, recording, ["placements", "nodes", "deadEnds"]);
    this.#tree = new Tree(lane, recording);
    this.#element = parent.appendChild(lane);
    lane.dataset.outcome = recording.ending.reason;
  }

  /**
   * How many ticks the recording lasts.
   * @param {Clock} clock
   */
  ticks(clock) {
    return this.recording.ticks[clock].length;
  }

  /**
   * @param {Clock} clock
   * @param {number} tick
   */
  isOver(clock, tick) {
    return tick > 0 && tick >= this.ticks(clock);
  }

  /**
   * Shows the lane just after its placement number `tick`, or at its end.
   * @param {Clock} clock
   * @param {number} tick
   * @param {Lane[]} lanes
   */
  show(clock, tick, lanes) {
    const { recording } = this;
    const isOver = this.isOver(clock, tick);
    const position = isOver ? recording.finale : (recording.ticks[clock][tick - 1] ?? 0);
    const moment = recording.at(position);
    const { candidates } = recording.at(settled(recording, position));
    this.#board.show({ ...sceneAt(recording, moment), candidates });
    this.#caption.show(moment, isOver);
    this.#counters.show(isOver ? recording.length : position, moment);
    this.#tree.show(position, moment.depth);
    this.#verdict.textContent = isOver ? this.#standing(clock, lanes) : "";
    this.#element.classList.toggle("over", isOver);
  }

  /**
   * @param {Clock} clock
   * @param {Lane[]} lanes
   */
  #standing(clock, lanes) {
    const mine = this.ticks(clock);
    if (this.recording.ending.cut_short) return `${grouped(mine)}+`;
    const ahead = lanes.filter((lane) => lane.ticks(clock) < mine);
    // A recording that stops before this one finishes leaves the order unknown.
    if (ahead.some((lane) => lane.recording.ending.cut_short)) return grouped(mine);
    const place = PLACES[ahead.length] ?? `${ahead.length + 1}th`;
    return `${place} · ${grouped(mine)}`;
  }
}

/**
 * The position at which the placement at `position` has removed all the candidates that it will.
 * @param {Recording} recording
 * @param {number} position
 */
function settled(recording, position) {
  let end = position;
  while (
    end < recording.length &&
    ["peer", "rule", "met"].includes(recording.action(end + 1).reason)
  )
    end++;
  return end;
}

/**
 * @param {Clock} clock
 * @param {Lane[]} lanes
 */
const lastTick = (clock, lanes) => Math.max(1, ...lanes.map((lane) => lane.ticks(clock)));

/**
 * @param {HTMLElement} parent
 * @param {Recording[]} recordings
 * @param {Playback & { clock?: Clock, onClock?: (clock: Clock) => void }} [options]
 */
export function mountRace(parent, recordings, options = {}) {
  const { start = 0, onMove, onClock, signal } = options;
  let { clock = "placements" } = options;
  const select = html("select");
  for (const [value, [name]] of Object.entries(CLOCKS)) {
    select.add(new Option(name, value, false, value === clock));
  }
  const meaning = html("p", {}, CLOCKS[clock][1]);
  const label = html("label", {}, html("span", { class: "eyebrow" }, "The clock counts"), select);
  const track = html("div", { id: "lanes" });
  const controls = html("section", { id: "controls", "aria-label": "Controls" });
  const header = html("section", { id: "clock", class: "card" }, label, meaning);
  parent.append(html("div", { class: "race" }, header, track, controls));

  const lanes = recordings.map((recording) => new Lane(track, recording));
  track.style.setProperty("--lanes", String(lanes.length));
  track.classList.toggle("duel", lanes.length === 2);
  track.classList.toggle("crowd", lanes.length > 3);
  const transport = new Transport(controls, {
    last: lastTick(clock, lanes),
    speeds: [1, 2, 5, 15, 50, 200, 1000, 10_000],
    speed: 15,
    signal,
    onChange(tick) {
      for (const lane of lanes) lane.show(clock, tick, lanes);
      onMove?.(tick);
    },
  });
  transport.seek(start);

  select.addEventListener("change", () => {
    const finished = lanes.filter((lane) => lane.isOver(clock, transport.position));
    clock = /** @type {Clock} */ (select.value);
    meaning.textContent = CLOCKS[clock][1];
    onClock?.(clock);
    // The tick stays, but whoever had finished is still finished by the new clock.
    const tick = Math.max(transport.position, ...finished.map((lane) => lane.ticks(clock)));
    transport.resize(lastTick(clock, lanes), tick);
  });
}
