// The page for several searches side by side, all on one clock.

import { Board } from "../board.js";
import { find, grouped, html } from "../dom.js";
import { Transport } from "../transport.js";
import { Caption, Counters } from "./caption.js";
import { readRecordings } from "./recording.js";
import { sceneAt } from "./scene.js";
import { Tree } from "./tree.js";

/** @import { Recording } from "./recording.js" */

/** @typedef {"placements" | "nodes"} Clock */

const PLACES = ["1st", "2nd", "3rd"];

class Lane {
  #verdict = html("span", { class: "verdict" });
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
    this.#board = new Board(lane, { label: `The grid of ${recording.title}` });
    this.#caption = new Caption(lane.appendChild(html("div")), recording);
    this.#counters = new Counters(lane, recording, ["placements", "nodes", "deadEnds"]);
    this.#tree = new Tree(lane, recording);
    parent.append(lane);
  }

  /**
   * How many ticks the recording lasts.
   * @param {Clock} clock
   */
  ticks(clock) {
    return this.recording.ticks[clock].length;
  }

  /**
   * Shows the lane just after its placement number `tick`, or at its end.
   * @param {Clock} clock
   * @param {number} tick
   * @param {Lane[]} lanes
   */
  show(clock, tick, lanes) {
    const { recording } = this;
    const isOver = tick > 0 && tick >= this.ticks(clock);
    const position = isOver ? recording.length : (recording.ticks[clock][tick - 1] ?? 0);
    const moment = recording.at(position);
    const { candidates } = recording.at(settled(recording, position));
    this.#board.show({ ...sceneAt(recording, position, moment), candidates });
    this.#caption.show(moment.action, isOver);
    this.#counters.show(position, moment);
    this.#tree.show(position, moment.depth);
    this.#verdict.textContent = isOver ? this.#standing(clock, lanes) : "";
    this.#verdict.classList.toggle("unfinished", recording.ending.cut_short);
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
    return `${PLACES[ahead.length] ?? `${ahead.length + 1}th`} · ${grouped(mine)}`;
  }
}

/**
 * The position at which the placement at `position` has removed all the candidates that it will.
 * @param {Recording} recording
 * @param {number} position
 */
function settled(recording, position) {
  let end = position;
  while (end < recording.length && ["peer", "met"].includes(recording.action(end + 1).reason))
    end++;
  return end;
}

/**
 * @param {Clock} clock
 * @param {Lane[]} lanes
 */
const lastTick = (clock, lanes) => Math.max(1, ...lanes.map((lane) => lane.ticks(clock)));

function startRace() {
  const lanes = readRecordings().map((recording) => new Lane(find("#lanes"), recording));
  find("#lanes").style.setProperty("--lanes", String(lanes.length));
  find("#lanes").classList.toggle("duel", lanes.length === 2);
  const select = /** @type {HTMLSelectElement} */ (find("#clock select"));
  const clock = () => /** @type {Clock} */ (select.value);
  const transport = new Transport(find("#controls"), {
    last: 0,
    speeds: [1, 2, 5, 15, 50, 200, 1000, 10_000],
    speed: 15,
    onChange(tick) {
      for (const lane of lanes) lane.show(clock(), tick, lanes);
    },
  });
  const restart = () => {
    for (const { value } of select.options)
      find(`[data-clock="${value}"]`).hidden = value !== clock();
    transport.reset(lastTick(clock(), lanes));
  };
  select.addEventListener("change", restart);
  restart();
}

startRace();
