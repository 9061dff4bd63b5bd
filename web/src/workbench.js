// A board with its controls, each in a place of its own, so that none moves under a finger.

import { tools } from "#app/controls.js";
import { html } from "#pages/dom.js";

/** So many keys fit across the narrowest phone. */
const MOST_KEYS_ACROSS = 7;

/**
 * @param {{ element: HTMLElement, keypad?: HTMLElement }} input
 * @param {Node[]} buttons
 * @param {HTMLElement} card It shares the screen with the board, as the buttons and the keypad do.
 * @param {Node[]} more It may be further down.
 */
export function workbench({ element, keypad }, buttons, card, ...more) {
  const keys = keypad ?? html("div", { class: "keypad" });
  const rows = Math.ceil(keys.childElementCount / MOST_KEYS_ACROSS);
  const across = Math.ceil(keys.childElementCount / rows) || 1;
  const style = `--key-rows: ${rows}; --keys-across: ${across}`;
  const panels = html("div", { class: "panels" }, tools(...buttons), keys, card, ...more);
  return html("div", { class: "workbench", style }, element, panels);
}
