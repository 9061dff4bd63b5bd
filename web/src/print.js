// Prints the current puzzle alone, as `ninefold print` draws it.

import { ask } from "#app/engine.js";
import { html } from "#pages/dom.js";

/** @param {import("#app/calls.js").Puzzle} puzzle */
export async function printPuzzle(puzzle) {
  const src = `data:image/svg+xml,${encodeURIComponent(await ask("picture", { puzzle }))}`;
  const paper = html("img", { class: "paper", alt: "The puzzle", src });
  await paper.decode();
  removePaper();
  document.body.append(paper);
  print();
}

const removePaper = () => document.querySelector(".paper")?.remove();

// A phone may still be reading the page after `afterprint`, so this waits for the user to go on.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, removePaper);
