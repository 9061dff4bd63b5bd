// Sentences that are played in turn, each with its picture.

import { html } from "#pages/dom.js";
import { Transport } from "#pages/transport.js";

/**
 * Adds a list of sentences with playback controls. Keys work while the focus is in the figure.
 * @param {HTMLElement} figure
 * @param {HTMLElement} words
 * @param {string[]} sentences
 * @param {(position: number) => void} draw
 */
export function narrate(figure, words, sentences, draw) {
  const lines = sentences.map((sentence) => html("li", {}, sentence));
  const story = html("ol", { class: "story" }, ...lines);
  const onChange = (/** @type {number} */ position) => {
    draw(position);
    story.querySelector("[aria-current]")?.removeAttribute("aria-current");
    lines[position].ariaCurrent = "step";
    centre(lines[position]);
  };
  const centre = (/** @type {HTMLElement} */ { offsetTop, offsetHeight }) => {
    story.scrollTop = offsetTop - Math.max(story.clientHeight - offsetHeight, 0) / 2;
  };
  // Turning a phone must not lose the sentence.
  new ResizeObserver(() => centre(lines[player.position])).observe(story);
  const player = new Transport(words, {
    last: lines.length - 1,
    onChange,
    speed: 0.5,
    keys: figure,
  });
  words.append(story);
  figure.tabIndex = -1;
  figure.addEventListener("click", (event) => {
    const line = event.target instanceof HTMLLIElement ? lines.indexOf(event.target) : -1;
    if (line >= 0) player.seek(line);
    if (!figure.contains(document.activeElement)) figure.focus({ preventScroll: true });
  });
  player.seek(0);
  return player;
}
