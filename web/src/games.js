// The list of games: every puzzle that was played, typed or pasted in this browser.

import { openDialog } from "#app/controls.js";
import { Game } from "#app/game.js";
import { describe, isKnown, learnRules, shapeOf } from "#app/puzzle.js";
import { Board } from "#pages/board.js";
import { button, counted, html } from "#pages/dom.js";

/** @import { Router } from "#app/router.js" */

/** Each game is drawn, so a long list comes in parts. */
const GAMES_AT_ONCE = 20;

/** @param {Router} router */
export function openGames(router) {
  const games = Game.all();
  const list = html("ul", { class: "games" });
  const more = button("Older games", extend);
  const about = "Each puzzle that you play, type or paste is kept in this browser.";
  const dialog = openDialog("Games", html("p", { class: "muted" }, about), list, more);
  list.addEventListener("click", ({ target }) => {
    // The game may be the one on show, and its link then changes nothing.
    if (target instanceof Element && target.closest("a")) dialog.close();
  });
  extend();

  function extend() {
    list.append(...games.splice(0, GAMES_AT_ONCE).map((game) => entry(game, router)));
    more.hidden = games.length === 0;
    dialog.focus();
  }
}

/**
 * @param {Game} game
 * @param {Router} router
 */
function entry(game, router) {
  const { puzzle, isBegun, time, values } = game;
  const blanks = values.filter((value) => !value).length;
  const state = !isBegun ? "Not begun" : blanks ? `${counted(blanks, "cell")} to go` : "Filled in";
  const when = new Date(time).toLocaleString("en", {
    dateStyle: "medium",
    timeStyle: "short",
    hourCycle: "h23",
  });
  const picture = html("div", { "aria-hidden": "true" });
  const details = [describe(puzzle), ...(time ? [when] : [])];
  const link = html(
    "a",
    { href: router.href({ view: isBegun ? "play" : "enter", puzzle }) },
    picture,
    html("div", {}, html("b", {}, state), ...details.map((text) => html("small", {}, text))),
  );
  const remove = button("Remove", () => {
    const isGone = item.classList.toggle("removed");
    if (isGone) game.discard();
    else game.keep();
    remove.textContent = isGone ? "Put back" : "Remove";
  });
  const item = html("li", {}, link, remove);
  const draw = () =>
    new Board(picture, { shape: shapeOf(puzzle) }).show({ givens: puzzle.values, values });
  // Rules that make no sense get no picture, and the link says what is wrong with them.
  if (isKnown(puzzle)) draw();
  else learnRules(puzzle).then(draw, () => {});
  return item;
}
