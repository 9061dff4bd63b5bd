// One algorithm at work on the current puzzle, or several in a race.

import { ClueEditor } from "#app/clue-editor.js";
import { menu, openDialog, row, toggle } from "#app/controls.js";
import { Edits } from "#app/edits.js";
import { ask, catalogue } from "#app/engine.js";
import { Task } from "#app/task.js";
import { workbench } from "#app/workbench.js";
import { button, html } from "#pages/dom.js";
import { mountPlayer } from "#pages/trace/player.js";
import { mountRace } from "#pages/trace/race.js";
import { Recording } from "#pages/trace/recording.js";

/** @import { Named } from "#app/calls.js" */
/** @import { Place } from "#app/link.js" */
/** @import { Router } from "#app/router.js" */

const FIRST_RACE = ["backtrack", "propagate-hidden", "dlx"];
/** Dancing Links takes no sums. */
const FIRST_RACE_OF_A_VARIANT = ["backtrack", "mrv", "propagate-hidden"];

/** @type {import("#app/main.js").View} */
export function showWatch(root, router, signal) {
  const task = new Task(signal);
  const toolbar = html("div", { class: "row toolbar" });
  const stage = html("div", { class: "stage" });
  let playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  root.append(toolbar, task.element, stage);

  /** @param {Partial<Place>} changes */
  const run = (changes) => {
    router.amend(changes);
    playing.abort();
    playing = new AbortController();
    stage.replaceChildren();
    task.run("Searching", (stop) => record(stage, router, stop, playing.signal));
  };
  task.run("Starting", async (stop) => {
    const { strategies } = await catalogue();
    stop.throwIfAborted();
    // A link may call an algorithm by another of its names.
    const own = (/** @type {string} */ name) =>
      strategies.find(({ aliases }) => aliases.includes(name))?.name ?? name;
    const named = router.place.strategies?.map(own);
    run({ strategies: named && [...new Set(named)] });
    toolbar.append(...controls(strategies, router, run));
  });
}

/**
 * Runs the searches that the place names, and plays them on `stage`.
 * @param {HTMLElement} stage
 * @param {Router} router
 * @param {AbortSignal} stop Of the search.
 * @param {AbortSignal} signal Of the playing.
 */
async function record(stage, router, stop, signal) {
  const { puzzle, strategies = ["backtrack"], limit = 1, clock, at } = router.place;
  const written = await ask("trace", { puzzle, strategies, limit }, stop);
  const recordings = written.map((each) => new Recording(each));
  const onMove = (/** @type {number} */ position) => router.amend({ at: position });
  const playback = { start: at, onMove, signal };
  if (recordings.length === 1) return mountPlayer(stage, recordings[0], playback);
  mountRace(stage, recordings, {
    ...playback,
    clock,
    onClock: (to) => router.amend({ clock: to }),
  });
}

/**
 * @param {Named[]} all
 * @param {Router} router
 * @param {(changes: Partial<Place>) => void} run
 */
function controls(all, router, run) {
  const chosen = () => router.place.strategies ?? ["backtrack"];
  /** @type {[string, string][]} */
  const options = all.map(({ name, title }) => [name, title]);
  const { select } = menu("Algorithm", [...options, ["race", "A race"]]);
  const runners = all.map(({ name, title }) => {
    const runner = toggle(name, false, (isOn) => {
      const names = all.map((each) => each.name);
      choose(names.filter((other) => (other === name ? isOn : chosen().includes(other))));
    });
    runner.title = title;
    return runner;
  });
  const field = row(...runners);
  field.role = "group";
  field.ariaLabel = "Runners";

  /** @param {string[]} strategies */
  function choose(strategies) {
    run({ strategies, at: undefined });
    reflect();
  }
  function reflect() {
    field.hidden = chosen().length < 2;
    select.value = field.hidden ? chosen()[0] : "race";
    for (const [index, { name }] of all.entries()) {
      runners[index].ariaPressed = String(chosen().includes(name));
    }
  }
  const race = router.place.puzzle.rules ? FIRST_RACE_OF_A_VARIANT : FIRST_RACE;
  select.addEventListener("change", () => choose(select.value === "race" ? race : [select.value]));
  reflect();

  const proof = toggle("Prove it unique", (router.place.limit ?? 1) > 1, (isOn) =>
    run({ limit: isOn ? 2 : undefined, at: undefined }),
  );
  proof.title = "Search on after the first solution";
  return [
    select,
    field,
    row(
      proof,
      button("Change a clue", () => changeClue(router)),
    ),
  ];
}

/**
 * However the dialog is closed, its changes stand. Back takes them back.
 * @param {Router} router
 */
function changeClue(router) {
  const open = new AbortController();
  const dialog = openDialog("Change a clue");
  const { puzzle: before } = router.place;
  const editor = new ClueEditor(before, {
    edits: new Edits(),
    scope: dialog,
    lessonHref: (page, puzzle) => router.href({ view: "learn", page, puzzle }),
    signal: open.signal,
  });
  const { input, report } = editor;
  const again = button("Run again", () => dialog.close(), { class: "primary" });
  dialog.append(workbench(input, [again, input.undo, input.redo], report));
  dialog.addEventListener("close", () => {
    open.abort();
    const hasLeft = router.place.puzzle !== before;
    if (!hasLeft && editor.puzzle !== before) router.go({ puzzle: editor.puzzle });
  });
  input.focus();
}
