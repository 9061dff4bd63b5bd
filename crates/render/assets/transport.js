// Play, pause, step, scrub and speed, for anything with numbered positions.

import { button, grouped, html, svg } from "#pages/dom.js";
import { isCommand } from "#pages/keys.js";

const TRANSPORT_ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 4.5L8 12l7.5 7.5l1.8-1.8L11.6 12l5.7-5.7z",
  play: "M8 4.5v15L20 12z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M8.5 4.5L16 12l-7.5 7.5l-1.8-1.8L12.4 12L6.7 6.3z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10.5-7z",
};

/**
 * @typedef {object} TransportOptions
 * @property {number} last Positions run from 0 to this.
 * @property {boolean} [endsInOutcome] Whether the last position is no step, and so is not counted.
 * @property {(position: number) => void} onChange Draws a position. It is first called by `seek`.
 * @property {number[]} [speeds] In positions a second, ascending.
 * @property {number} [speed] The one of them to begin with.
 * @property {HTMLElement} [keys] Where keys are heard: the whole page, unless it has several players.
 * @property {AbortSignal} [signal] Stops it for good, when its view is left.
 */

/**
 * What the owner of a view with a transport may ask for.
 * @typedef {object} Playback
 * @property {number} [start] The position to open at.
 * @property {(position: number, inference?: number) => void} [onMove] A proof has inferences within a step.
 * @property {AbortSignal} [signal]
 */

export class Transport {
  #position = 0;
  #last;
  #endsInOutcome;
  #onChange;
  /** The pending animation frame while playing, and otherwise 0. */
  #frame = 0;
  #slider = html("input", { type: "range", min: 0, value: 0, "aria-label": "Position" });
  #readout = html("span", { class: "readout" });
  #speed = html("select", { "aria-label": "Speed", title: "Speed (+ and -)" });
  #buttons = {
    first: transportButton("first", "First", "Home", () => this.seek(0)),
    back: transportButton("back", "Step back", "←", () => this.seek(this.#position - 1)),
    play: transportButton("play", "Play", "Space", () => this.toggle()),
    forward: transportButton("forward", "Step forward", "→", () => this.seek(this.#position + 1)),
    last: transportButton("last", "Last", "End", () => this.seek(this.#last)),
  };

  /**
   * Appends the controls to `parent`. Call `seek(0)` to draw the first position.
   * @param {Element} parent
   * @param {TransportOptions} options
   */
  constructor(parent, options) {
    const { last, onChange, speeds = [0.5, 1, 2, 4], speed = 1, keys, signal } = options;
    this.#endsInOutcome = options.endsInOutcome ?? false;
    this.#last = last;
    this.#onChange = onChange;
    for (const each of speeds) {
      const brief = each.toLocaleString("en", { notation: "compact" });
      this.#speed.add(new Option(`${brief}/s`, String(each), false, each === speed));
    }
    this.#buttons.play.classList.add("primary");
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    const scope = keys ?? document.documentElement;
    scope.addEventListener("keydown", (event) => this.#press(event), { signal });
    signal?.addEventListener("abort", () => this.#setFrame(0));
    const buttons = html("div", { class: "buttons" }, ...Object.values(this.#buttons));
    const attributes = { class: "transport", role: "group", "aria-label": "Playback" };
    parent.append(html("div", attributes, buttons, this.#slider, this.#readout, this.#speed));
  }

  get position() {
    return this.#position;
  }

  get playing() {
    return this.#frame !== 0;
  }

  /**
   * Pauses, and goes to the position nearest to this one.
   * @param {number} position
   */
  seek(position) {
    this.#setFrame(0);
    this.#show(position);
  }

  /**
   * Changes the last position, and goes to `position` without pausing.
   * @param {number} last
   * @param {number} position
   */
  resize(last, position) {
    this.#last = last;
    this.#show(position);
  }

  /** Pauses or plays. At the end, it plays from the start. */
  toggle() {
    if (this.playing) {
      this.seek(this.#position);
      return;
    }
    if (this.#position === this.#last) this.#show(0);
    let before = performance.now();
    let owed = 0;
    const tick = () => {
      // A player that has been taken off the page must not go on drawing.
      if (!this.#slider.isConnected) return this.#setFrame(0);
      const now = performance.now();
      // A hidden tab gets no frames, and should not leap ahead when it returns.
      owed += (Math.min(now - before, 250) / 1000) * Number(this.#speed.value);
      before = now;
      const target = this.#position + Math.floor(owed);
      owed %= 1;
      this.#setFrame(target < this.#last ? requestAnimationFrame(tick) : 0);
      if (target !== this.#position) this.#show(target);
    };
    tick();
  }

  /** @param {number} frame */
  #setFrame(frame) {
    const wasPlaying = this.playing;
    cancelAnimationFrame(this.#frame);
    this.#frame = frame;
    if (this.playing === wasPlaying) return;
    const [icon, label] = this.playing
      ? [TRANSPORT_ICONS.pause, "Pause"]
      : [TRANSPORT_ICONS.play, "Play"];
    this.#buttons.play.querySelector("path")?.setAttribute("d", icon);
    this.#buttons.play.ariaLabel = label;
    this.#buttons.play.title = `${label} (Space)`;
  }

  /** @param {number} wanted */
  #show(wanted) {
    const position = Math.max(0, Math.min(wanted, this.#last));
    const steps = this.#last - Number(this.#endsInOutcome);
    const total = grouped(steps);
    this.#position = position;
    this.#slider.max = String(this.#last);
    this.#slider.value = String(position);
    this.#readout.textContent = position > steps ? "End" : `${grouped(position)} / ${total}`;
    // Room for the longest reading, or the slider would shift under the pointer that drags it.
    this.#readout.style.minWidth = `${2 * total.length + 2}ch`;
    const { first, back, forward, last } = this.#buttons;
    first.ariaDisabled = back.ariaDisabled = String(position === 0);
    last.ariaDisabled = forward.ariaDisabled = String(position === this.#last);
    this.#onChange(position);
  }

  /** @param {number} change */
  #changeSpeed(change) {
    const index = this.#speed.selectedIndex + change;
    if (index >= 0 && index < this.#speed.length) this.#speed.selectedIndex = index;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!isCommand(event)) return;
    const { key } = event;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.seek(this.#position - stride),
      ArrowRight: () => this.seek(this.#position + stride),
      Home: () => this.seek(0),
      End: () => this.seek(this.#last),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
      "-": () => this.#changeSpeed(-1),
    };
    if (actions[key]) event.preventDefault();
    actions[key]?.();
  }
}

/**
 * @param {keyof typeof TRANSPORT_ICONS} icon
 * @param {string} label
 * @param {string} key
 * @param {() => void} action
 */
function transportButton(icon, label, key, action) {
  const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: TRANSPORT_ICONS[icon] }));
  return button([picture], action, { "aria-label": label, title: `${label} (${key})` });
}
