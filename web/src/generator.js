// Making a new puzzle, by size, rules, and level or technique.

import { card, menu, row, toggle, tools } from "#app/controls.js";
import { ask, catalogue } from "#app/engine.js";
import { emptyPuzzle, sizeName } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { button, html } from "#pages/dom.js";

/** @import { Catalogue } from "#app/calls.js" */
/** @import { Router } from "#app/router.js" */

/** What was last asked of the generator, such as `level:easy`. */
let lastWish = "level:easy";
/** @type {Set<string>} The rules that were last asked of it, such as `killer`. */
const lastRules = new Set();

/**
 * @param {Router} router
 * @param {AbortSignal} signal
 */
export function generator(router, signal) {
  const task = new Task(signal);
  const controls = row();
  task.run("Starting", async () =>
    controls.append(...generatorControls(await catalogue(), router, task)),
  );
  return card("Make a new one", controls, task.element);
}

/**
 * @param {Catalogue} names
 * @param {Router} router
 * @param {Task} task
 */
function generatorControls({ boxes, levels, techniques, rules }, router, task) {
  const sizes = boxes.map((box) => sizeName({ box }));
  const current = sizeName(router.place.puzzle);
  const size = menu(
    "Size",
    sizes.map((name) => [name, name]),
    sizes.includes(current) ? current : "9×9",
  );
  const wish = menu("Level or technique", [["", "any"]]);
  /** @type {(label: string, options: string[][]) => Node} */
  const group = (label, options) =>
    html("optgroup", { label }, ...options.map(([value, text]) => new Option(text, value)));
  wish.select.append(
    group(
      "Level",
      levels.map((level) => [`level:${level}`, level]),
    ),
    group(
      "Technique",
      techniques.map(({ name, title }) => [`technique:${name}`, title]),
    ),
  );
  const box = () => boxes[size.select.selectedIndex];
  wish.select.value = lastWish;
  wish.select.addEventListener("change", () => {
    lastWish = wish.select.value;
  });
  const switches = rules.map((rule) =>
    toggle(rule, lastRules.has(rule), (isOn) =>
      isOn ? lastRules.add(rule) : lastRules.delete(rule),
    ),
  );
  const extras = html(
    "div",
    { class: "row extra-rules", role: "group", "aria-label": "Extra rules" },
    ...switches,
  );

  const generate = button("Generate", () =>
    task.run("Generating", async (signal) => {
      const wished = Object.fromEntries(wish.select.value ? [wish.select.value.split(":")] : []);
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const request = { size: box()[0] * box()[1], rules: [...lastRules], ...wished, seed };
      router.go({ puzzle: await ask("generate", request, signal) });
      scrollTo(0, 0);
    }),
  );
  const empty = button("Empty grid", () => {
    router.go({ puzzle: emptyPuzzle(box()) });
    scrollTo(0, 0);
  });
  return [size.field, wish.field, extras, tools(generate, empty)];
}
