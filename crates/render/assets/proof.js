// A forcing chain, played one inference at a time. The data is from `steps/forcing.rs`.

import { counted, html } from "#pages/dom.js";
import { isCommand } from "#pages/keys.js";
import { narrate } from "#pages/story.js";

/** @import { Drawing, Picture } from "#pages/drawing.js" */
/** @import { Transport } from "#pages/transport.js" */

/** @typedef {Pick<Drawing, "units" | "cells" | "marks" | "links"> & { text: string }} Beat */

/** @type {WeakMap<Element, Transport>} */
const transports = new WeakMap();

/**
 * The player. Position 0 is the step as a whole, and position n is inference n.
 * @param {Drawing} drawing
 * @param {(picture: Picture) => void} draw
 */
export function proofPlayer(drawing, draw) {
  const beats = drawing.proof.flatMap((branch) =>
    branch.map((beat, place) => ({ beat, earlier: branch.slice(0, place) })),
  );
  const cases = drawing.proof.length > 1 ? ` in ${drawing.proof.length} branches` : "";
  const opening = `Step through the proof: ${counted(beats.length, "inference")}${cases}.`;
  const sentences = [opening, ...beats.map(({ beat }) => beat.text)];
  const attributes = { class: "proof", role: "group", "aria-label": "Proof", "aria-live": "off" };
  const player = html("div", attributes);
  const transport = narrate(player, player, sentences, (position) => {
    if (position === 0) return draw(drawing);
    const { beat, earlier } = beats[position - 1];
    const marks = [...earlier, beat].flatMap((each) => each.marks);
    draw({ ...beat, marks, trail: earlier.flatMap((each) => each.links), inference: position });
  });
  const lines = player.querySelectorAll("li");
  for (const [index, { earlier }] of beats.entries()) {
    lines[index + 1].classList.toggle("supposition", earlier.length === 0);
  }
  transports.set(player, transport);
  return player;
}

/**
 * The controls of the proof within `view`, if there is one.
 * @param {HTMLElement} view
 */
export const proofIn = (view) => transports.get(view.querySelector(".proof") ?? view);

/**
 * Lets the Up and Down keys step through the proof within `view`, wherever the focus is.
 * @param {HTMLElement} view
 * @param {AbortSignal} [signal]
 */
export function steerProofs(view, signal) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const transport = proofIn(view);
    const change = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!transport || !change || !isCommand(event)) return;
    if (event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    transport.seek(transport.position + change);
  };
  addEventListener("keydown", press, { signal });
}
