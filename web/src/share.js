// The dialog from which the link, the puzzle and a command for it are copied.

import { openDialog } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { writeLink } from "#app/link.js";
import { copyable } from "#pages/copyable.js";
import { html } from "#pages/dom.js";

/** @import { Place } from "#app/link.js" */

/** @param {Place} place */
export async function openShare(place) {
  const { puzzle, flags } = await ask("arguments", { puzzle: place.puzzle });
  const onDisk = " It opens only on this computer, until you put this file on a web site.";
  const about = "The link holds the puzzle and this view, but not your progress.";
  openDialog(
    "Share",
    html("p", {}, about, location.protocol === "file:" ? onDisk : ""),
    copyable("link", new URL(writeLink(place), location.href).href),
    copyable("puzzle", puzzle),
    copyable("command", command(place, puzzle + flags)),
  );
}

/**
 * What does the same in a shell.
 * @param {Place} place
 * @param {string} line The puzzle, with the flags that it takes.
 */
function command({ view, page = "", strategies = ["backtrack"], limit = 1 }, line) {
  if (view === "learn") return `ninefold learn ${page.split("/")[0]}`.trim();
  if (view === "watch") return `ninefold trace ${line} -s ${strategies.join()} --limit ${limit}`;
  return `ninefold ${view === "explain" ? "explain" : view === "play" ? "hint" : "solve"} ${line}`;
}
