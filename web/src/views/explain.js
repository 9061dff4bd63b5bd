// The current puzzle, solved step by step.

import { ask } from "#app/engine.js";
import { Task } from "#app/task.js";
import { html } from "#pages/dom.js";
import { mountWalkthrough } from "#pages/walkthrough.js";

/** @type {import("#app/main.js").View} */
export function showExplain(root, router, signal) {
  const { puzzle, at, proof } = router.place;
  const task = new Task(signal);
  root.append(html("div", { class: "narrow" }, task.element));
  task.run("Working out the steps", async (stop) => {
    mountWalkthrough(root, await ask("explain", { puzzle }, stop), {
      lesson: (page) =>
        html("a", { href: router.href({ view: "learn", page }) }, "Read the lesson"),
      start: at,
      inference: proof,
      onMove: (position, inference) => router.amend({ at: position, proof: inference }),
      signal,
    });
  });
}
