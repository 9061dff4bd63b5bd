// The app: the tabs, and the one view that is shown.

import { openGames } from "#app/games.js";
import { VIEWS } from "#app/link.js";
import { printPuzzle } from "#app/print.js";
import { Router } from "#app/router.js";
import { openShare } from "#app/share.js";
import { showEnter } from "#app/views/enter.js";
import { showExplain } from "#app/views/explain.js";
import { showFile, takeFile } from "#app/views/file.js";
import { showLearn } from "#app/views/learn.js";
import { showPlay } from "#app/views/play.js";
import { showWatch } from "#app/views/watch.js";
import { button, find, html } from "#pages/dom.js";

/**
 * Fills `root`. The signal is aborted when the view is left.
 * @typedef {(root: HTMLElement, router: Router, signal: AbortSignal) => void} View
 */

/** @type {Record<(typeof VIEWS)[number], [title: string, show: View]>} */
const TABS = {
  enter: ["Enter", showEnter],
  play: ["Play", showPlay],
  explain: ["Explain", showExplain],
  watch: ["Watch", showWatch],
  learn: ["Learn", showLearn],
  file: ["File", showFile],
};

const router = new Router(showView, pointTabs);
const tabs = VIEWS.map((view) => html("a", {}, TABS[view][0]));
let root = find("main").appendChild(html("section"));
let shown = new AbortController();

function pointTabs() {
  for (const [index, view] of VIEWS.entries()) {
    tabs[index].href = router.resumeHref(view);
    tabs[index].ariaCurrent = view === router.place.view ? "page" : null;
  }
}

function showView() {
  shown.abort();
  document.querySelector("dialog")?.close();
  shown = new AbortController();
  const { view } = router.place;
  const [title, show] = TABS[view];
  const isAnother = root.dataset.view !== view;
  const next = html("section", { "data-view": view, "aria-label": title, tabindex: -1 });
  root.replaceWith(next);
  root = next;
  document.title = `${title} · Ninefold`;
  pointTabs();
  if (isAnother) scrollTo(0, 0);
  // A screen reader announces the view, and Tab goes on from its start.
  root.focus({ preventScroll: true });
  show(root, router, shown.signal);
}

find("h1").after(
  html("nav", { class: "tabs", "aria-label": "Views" }, ...tabs),
  html(
    "div",
    { class: "actions" },
    button("Games", () => openGames(router)),
    button("Print", () => printPuzzle(router.place.puzzle)),
    button("Share", () => openShare(router.place)),
  ),
);

// A stray tap on the current tab must not cost the place in it. In a lesson, it leads to the index.
for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    const isForNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (tab.ariaCurrent && !router.place.page && !isForNewTab) event.preventDefault();
  });
}

// A file may be dropped anywhere. The browser would otherwise leave the app to open it.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  takeFile(file);
  if (router.place.view !== "file") router.go({ view: "file" });
});

history.scrollRestoration = "manual";
router.start();
