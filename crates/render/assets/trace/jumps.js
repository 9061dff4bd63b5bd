// Buttons, and their keys, that skip to the previous or the next event of a kind.

import { button, html } from "#pages/dom.js";
import { isCommand } from "#pages/keys.js";

/** @import { Recording } from "#pages/trace/recording.js" */

export class Jumps {
  #position = 0;
  /** @type {{ key: string, back: boolean, target: () => number | undefined, control: HTMLElement }[]} */
  #jumps = [];

  /**
   * @param {HTMLElement} parent
   * @param {Recording} recording
   * @param {(position: number) => void} onSeek
   * @param {AbortSignal} [signal]
   */
  constructor(parent, { ticks }, onSeek, signal) {
    const kinds = {
      placement: ticks.placements,
      guess: ticks.guesses,
      "dead end": ticks.deadEnds,
      solution: ticks.solutions,
    };
    for (const [name, positions] of Object.entries(kinds)) {
      const pair = [true, false].map((back) => this.#add(name, positions, back, onSeek));
      parent.append(html("span", { class: "jump" }, ...pair));
    }
    const press = (/** @type {KeyboardEvent} */ event) => {
      if (!isCommand(event)) return;
      const key = event.key.toLowerCase();
      const jump = this.#jumps.find((each) => each.key === key && each.back === event.shiftKey);
      if (jump) event.preventDefault();
      jump?.control.click();
    };
    document.addEventListener("keydown", press, { signal });
  }

  /**
   * @param {string} name Its first letter is its key.
   * @param {number[]} positions
   * @param {boolean} back
   * @param {(position: number) => void} onSeek
   */
  #add(name, positions, back, onSeek) {
    const [key, capital] = [name[0], name[0].toUpperCase()];
    const target = () =>
      back
        ? positions.findLast((position) => position < this.#position)
        : positions.find((position) => position > this.#position);
    const label = `${back ? "Previous" : "Next"} ${name}`;
    const content = back ? "‹" : [`${name} ›`, html("kbd", {}, capital)];
    const control = button(content, () => onSeek(target() ?? this.#position), {
      "aria-label": label,
      "aria-keyshortcuts": back ? `Shift+${key}` : key,
      title: `${label} (${back ? "Shift+" : ""}${capital})`,
    });
    this.#jumps.push({ key, back, target, control });
    return control;
  }

  /** @param {number} position */
  show(position) {
    this.#position = position;
    for (const { target, control } of this.#jumps) control.ariaDisabled = String(!target());
  }
}
