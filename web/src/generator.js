// Making a new puzzle, by size, rules, level or technique, and pattern.

import { card, menu, row, toggle, tools } from "#app/controls.js";
import { ask, catalogue } from "#app/engine.js";
import { openPatternEditor } from "#app/pattern-editor.js";
import { emptyPuzzle, sizeName } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { button, html } from "#pages/dom.js";

/** @import { Catalogue, Offers, Puzzle } from "#app/calls.js" */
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
function generatorControls({ boxes, rules }, router, task) {
  const sizes = boxes.map((box) => sizeName({ box }));
  const current = sizeName(router.place.puzzle);
  const size = menu(
    "Size",
    sizes.map((name) => [name, name]),
    sizes.includes(current) ? current : "9×9",
  );
  const box = () => boxes[size.select.selectedIndex];
  const kind = () => ({ size: box()[0] * box()[1], rules: [...lastRules] });
  const wish = menu("Level or technique", []);
  const offer = () =>
    task.run("Starting", async (signal) =>
      fillMenu(wish.select, await ask("offers", kind(), signal)),
    );
  size.select.addEventListener("change", offer);
  wish.select.addEventListener("change", () => {
    lastWish = wish.select.value;
  });
  const switches = rules.map((rule) =>
    toggle(rule, lastRules.has(rule), (isOn) => {
      lastRules[isOn ? "add" : "delete"](rule);
      offer();
    }),
  );
  const extras = html(
    "div",
    { class: "row extra-rules", role: "group", "aria-label": "Extra rules" },
    ...switches,
  );
  offer();

  /** @param {Puzzle} puzzle */
  const show = (puzzle) => {
    router.go({ puzzle });
    scrollTo(0, 0);
  };
  /** @type {(pattern: string | undefined, signal: AbortSignal) => Promise<void>} */
  const generate = async (pattern, signal) => {
    // The menu may not yet have caught up with the size and the rules.
    fillMenu(wish.select, await ask("offers", kind(), signal));
    const wished = Object.fromEntries(wish.select.value ? [wish.select.value.split(":")] : []);
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    show(await ask("generate", { ...kind(), ...wished, pattern, seed }, signal));
  };
  const drawPattern = () => {
    const [empty, { values }] = [emptyPuzzle(box()), router.place.puzzle];
    openPatternEditor(
      values.length === empty.values.length ? { ...empty, values } : empty,
      generate,
    );
  };
  const buttons = tools(
    button("Generate", () => task.run("Generating", (signal) => generate(undefined, signal))),
    button("Pattern…", drawPattern, { title: "Choose the cells that get the clues" }),
    button("Empty grid", () => show(emptyPuzzle(box()))),
  );
  return [size.field, wish.field, extras, buttons];
}

/**
 * Offers what can be made, and keeps the last wish if that is among it.
 * @param {HTMLSelectElement} select
 * @param {Offers} offers
 */
function fillMenu(select, { levels, techniques }) {
  /** @type {(text: string, value: string) => Node} */
  const option = (text, value) => new Option(text, value, false, value === lastWish);
  const groups = {
    Level: levels.map((level) => option(level, `level:${level}`)),
    Technique: techniques.map(({ name, title }) => option(title, `technique:${name}`)),
  };
  const filled = Object.entries(groups).filter(([, options]) => options.length > 0);
  select.replaceChildren(
    option("any", ""),
    ...filled.map(([label, options]) => html("optgroup", { label }, ...options)),
  );
}
