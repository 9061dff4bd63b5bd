// The page of `trace --html`: a player for one search, and a race for several. With more than one
// puzzle, a menu chooses.

import { takeAway } from "#pages/copyable.js";
import { find, html, pageData } from "#pages/dom.js";
import { mountPlayer } from "#pages/trace/player.js";
import { mountRace } from "#pages/trace/race.js";
import { Recording, traceCommand } from "#pages/trace/recording.js";

/** @import { WrittenRecording } from "#pages/trace/recording.js" */

const puzzles = /** @type {[name: string, WrittenRecording[]][]} */ (pageData());
const main = find("main");
const menu = html("select", { "aria-label": "Puzzle" });
menu.append(...puzzles.map(([name]) => new Option(name)));
let playing = new AbortController();

function show() {
  playing.abort();
  playing = new AbortController();
  const [, written] = puzzles[menu.selectedIndex];
  const recordings = written.map((each) => new Recording(each));
  main.replaceChildren(...(puzzles.length > 1 ? [html("p", {}, menu)] : []));
  if (recordings.length === 1) mountPlayer(main, recordings[0], { signal: playing.signal });
  else mountRace(main, recordings, { signal: playing.signal });
  main.append(takeAway(written[0].puzzle, traceCommand(written)));
}

menu.addEventListener("change", show);
show();
