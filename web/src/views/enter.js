// Getting a puzzle: by typing, pasting or generating it.

import { ClueEditor } from "#app/clue-editor.js";
import { card, menu, row, toggle, tools } from "#app/controls.js";
import { ask, catalogue } from "#app/engine.js";
import { emptyPuzzle, sizeName, withoutRules } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { button, html } from "#pages/dom.js";
import { isTyping } from "#pages/keys.js";

/** @import { Catalogue } from "#app/calls.js" */
/** @import { Router } from "#app/router.js" */

/** What was last asked of the generator, such as `level:easy`. */
let lastWish = "level:easy";
/** @type {Set<string>} The rules that were last asked of it, such as `killer`. */
const lastRules = new Set();

/** @type {import("#app/main.js").View} */
export function showEnter(root, router, signal) {
  const play = html("a", { class: "button primary" }, "Play it");
  const solution = toggle("Solution", false, (isOn) => editor.showSolution(isOn));
  const editor = new ClueEditor(router.place.puzzle, {
    scope: root,
    lessonHref: (page) => router.href({ view: "learn", page }),
    onChange: (puzzle) => router.amend({ puzzle }),
    onVerdict(verdict) {
      play.href = router.href({ view: "play" });
      play.classList.toggle("primary", verdict?.status === "unique");
      solution.disabled = !verdict?.solution;
    },
    signal,
  });
  const undo = button("Undo", () => editor.undo());
  const { box, rules } = router.place.puzzle;
  const clear = button("Clear", () => router.go({ puzzle: { ...emptyPuzzle(box), rules } }));
  const plain = button("Drop the extra rules", async () =>
    router.go({ puzzle: withoutRules(editor.puzzle, (await catalogue()).boxes) }),
  );
  const actions = [tools(play, solution, undo, clear), ...(rules ? [tools(plain)] : [])];
  const panels = html(
    "div",
    { class: "panels" },
    editor.input.keypad,
    html("section", { class: "card" }, editor.report, ...actions),
    generator(router, signal),
    pasteBox(root, router, signal),
  );
  root.append(html("div", { class: "workbench" }, editor.input.element, panels));
  root.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping(event)) editor.undo();
  });
  editor.input.focus();
}

/**
 * A box for text in any layout. A paste anywhere in the view lands in it.
 * @param {HTMLElement} root
 * @param {Router} router
 * @param {AbortSignal} signal
 */
function pasteBox(root, router, signal) {
  const task = new Task(signal);
  const box = html("textarea", {
    rows: 2,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "A puzzle as text",
    placeholder: "A line, a grid, marks, JSON, a variant or its link",
  });
  const read = async () => {
    await task.run("Reading", async (stop) => {
      router.go({ puzzle: await ask("read", { text: box.value }, stop) });
    });
    task.element.scrollIntoView({ block: "nearest" });
  };
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || !root.isConnected || isTyping(event)) return;
    box.value = text;
    read();
  };
  document.addEventListener("paste", paste, { signal });
  box.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") read();
  });
  return card(
    "Paste one",
    html("div", { class: "paste" }, box, button("Read", read)),
    task.element,
  );
}

/**
 * @param {Router} router
 * @param {AbortSignal} signal
 */
function generator(router, signal) {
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
