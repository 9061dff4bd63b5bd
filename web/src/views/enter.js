// Getting a puzzle: by typing, pasting or generating it.

import { ClueEditor } from "#app/clue-editor.js";
import { card, toggle, tools } from "#app/controls.js";
import { Edits } from "#app/edits.js";
import { ask, catalogue } from "#app/engine.js";
import { Game } from "#app/game.js";
import { generator } from "#app/generator.js";
import { emptyPuzzle, withoutRules } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { workbench } from "#app/workbench.js";
import { button, html } from "#pages/dom.js";
import { isTyping } from "#pages/keys.js";

/** @import { Router } from "#app/router.js" */

/** It outlives the view, so that Undo also takes back Clear, a paste, a new puzzle and a link. */
const edits = new Edits();
/** What is in the box for pasting, and has not been read. */
let unread = "";

/** @type {import("#app/main.js").View} */
export function showEnter(root, router, signal) {
  const play = html("a", { class: "button primary" }, "Play it");
  const solution = toggle("Solution", false, (isOn) => editor.showSolution(isOn));
  const editor = new ClueEditor(router.place.puzzle, {
    edits,
    lessonHref: (page) => router.href({ view: "learn", page }),
    onChange: (puzzle) => router.amend({ puzzle }),
    onOtherBoard: (puzzle) => router.go({ puzzle }),
    onVerdict(verdict) {
      play.href = router.href({ view: "play" });
      play.classList.toggle("primary", verdict?.status === "unique");
      solution.disabled = !verdict?.solution;
    },
    signal,
  });
  const { box, rules } = router.place.puzzle;
  const clear = button("Clear", () => router.go({ puzzle: { ...emptyPuzzle(box), rules } }));
  const plain = button("Drop the extra rules", async () =>
    router.go({ puzzle: withoutRules(editor.puzzle, (await catalogue()).boxes) }),
  );
  const { input, report } = editor;
  const more = [
    ...(rules ? [tools(plain)] : []),
    generator(router, signal),
    pasteBox(router, signal),
  ];
  root.append(workbench(input, [play, solution, input.undo, input.redo, clear], report, ...more));
  input.focus();
}

/**
 * A box for text in any layout. A paste anywhere in the view lands in it.
 * @param {Router} router
 * @param {AbortSignal} signal
 */
function pasteBox(router, signal) {
  const task = new Task(signal);
  const box = html("textarea", {
    rows: 2,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "A puzzle as text",
    placeholder: "A line, a grid, marks, JSON, a variant or its link",
  });
  box.value = unread;
  const read = async () => {
    unread = box.value;
    await task.run("Reading", async (stop) => {
      const puzzle = await ask("read", { text: unread }, stop);
      unread = "";
      new Game(puzzle).keep();
      router.go({ puzzle });
      scrollTo(0, 0);
    });
    task.element.scrollIntoView({ block: "nearest" });
  };
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || isTyping(event)) return;
    box.value = text;
    read();
  };
  document.addEventListener("paste", paste, { signal });
  box.addEventListener("input", (event) => {
    unread = box.value;
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") read();
  });
  return card(
    "Paste one",
    html("div", { class: "paste" }, box, button("Read", read)),
    task.element,
  );
}
