// The dialog from which the link, the puzzle and a command for it are copied.

import { openDialog } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { writeLink } from "#app/link.js";
import { fileCommand } from "#app/views/file.js";
import { copyable } from "#pages/copyable.js";
import { html } from "#pages/dom.js";
import { Progress } from "#pages/lesson-progress.js";

/** @import { Place } from "#app/link.js" */

/** @param {Place} place */
export async function openShare(place) {
  const { puzzle, flags } = await ask("arguments", { puzzle: place.puzzle });
  const isAboutPuzzle = !["learn", "file"].includes(place.view);
  const onDisk = " It opens only on this computer, until you put this file on a web site.";
  const about = isAboutPuzzle
    ? "The link holds the puzzle and this view, but not your progress."
    : "The link opens this view, with none of your files or progress.";
  openDialog(
    "Share",
    html("p", {}, about, location.protocol === "file:" ? onDisk : ""),
    copyable("link", new URL(writeLink(place), location.href).href),
    isAboutPuzzle ? copyable("puzzle", puzzle) : "",
    copyable("command", `ninefold ${command(place, puzzle + flags)}`),
  );
}

/**
 * The arguments that do the same in a shell.
 * @param {Place} place
 * @param {string} line The puzzle, with the flags that it takes.
 */
function command({ view, page = "", strategies = ["backtrack"], limit = 1 }, line) {
  const [topic, practice] = page.split("/");
  const round = practice ? ` --practice --seed ${new Progress().seed(topic)}` : "";
  return {
    enter: `solve ${line}`,
    play: `hint ${line}`,
    explain: `explain ${line}`,
    watch: `trace ${line} -s ${strategies.join()} --limit ${limit}`,
    learn: `learn ${topic}${round}`.trim(),
    file: fileCommand(),
  }[view];
}
