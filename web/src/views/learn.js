// The course. It outlives its view, so that a lesson is found as it was left.

import { ask } from "#app/engine.js";
import { classicPuzzle } from "#app/puzzle.js";
import { Task } from "#app/task.js";
import { Course } from "#pages/course.js";
import { html } from "#pages/dom.js";

/** @import { Router } from "#app/router.js" */
/** @import { Contents } from "#pages/course-contents.js" */

const element = html("div");
/** @type {Course | undefined} */
let course;
/** @type {Contents | undefined} */
let contents;
/** @type {AbortSignal | undefined} That of the page which is being fetched. */
let fetching;

/** @type {import("#app/main.js").View} */
export function showLearn(root, router, signal) {
  const task = new Task(signal);
  root.append(task.element, element);
  task.run("Preparing the lesson", async (stop) => {
    fetching = stop;
    course ??= newCourse(router);
    await course.show(router.place.page ?? "");
    fetching = undefined;
    // A lesson that was kept has links from before the puzzle last changed.
    for (const link of element.querySelectorAll("a")) {
      const page = link.dataset.route;
      if (page !== undefined) link.href = router.href({ page });
    }
    for (const place of element.querySelectorAll("p")) {
      if (place.matches(".watch")) place.replaceChildren(watchLink(place.dataset, router));
    }
  });
}

/**
 * What the app has in place of a lesson's shell commands.
 * @param {DOMStringMap} wanted The strategies, and any puzzle, that the lesson speaks of.
 * @param {Router} router
 */
function watchLink({ strategies = "", puzzle: line }, router) {
  const puzzle = line ? classicPuzzle(line) : router.place.puzzle;
  const href = router.href({
    view: "watch",
    puzzle,
    strategies: strategies.split(","),
    limit: undefined,
  });
  const words = strategies.includes(",") ? "Watch them race" : "Watch it at work";
  return html("a", { class: "button primary", href }, words);
}

/** @param {Router} router */
function newCourse(router) {
  return new Course(element, {
    source: {
      async contents() {
        contents ??= await ask("contents", {}, fetching);
        return contents;
      },
      lesson: async (topic) => (await ask("lesson", { topic }, fetching)) ?? undefined,
      practice: async (topic, seed) =>
        (await ask("practice", { topic, seed }, fetching)) ?? undefined,
    },
    href: (page) => router.href({ view: "learn", page }),
    onTitle(title) {
      if (element.isConnected) document.title = `${title} · Ninefold`;
    },
  });
}
