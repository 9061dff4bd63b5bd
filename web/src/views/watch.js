// One algorithm at work on the current puzzle, or several in a race.

import { ClueEditor } from "#app/clue-editor.js";
import { menu, openDialog, row, toggle } from "#app/controls.js";
import { ask, catalogue } from "#app/engine.js";
import { Task } from "#app/task.js";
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
  const stage = html("div");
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
  run({});
  catalogue().then(
    ({ strategies }) => toolbar.append(...controls(strategies, router, run)),
    // The search needs the same engine, and reports its failure.
    () => {},
  );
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
  const { select } = menu("Algorithm", [...options, ["race", "A race of several"]]);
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

/** @param {Router} router */
function changeClue(router) {
  const open = new AbortController();
  const dialog = openDialog("Change a clue");
  const editor = new ClueEditor(router.place.puzzle, {
    scope: dialog,
    lessonHref: (page) => router.href({ view: "learn", page }),
    signal: open.signal,
  });
  const again = () => {
    dialog.close();
    router.go({ puzzle: editor.puzzle });
  };
  const { element, keypad } = editor.input;
  dialog.append(
    element,
    keypad,
    editor.report,
    row(button("Run again", again, { class: "primary" })),
  );
  dialog.addEventListener("close", () => open.abort());
  editor.input.focus();
}
