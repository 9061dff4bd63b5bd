// A round of exercises, which keeps its place and says when it is over.

import { button, counted, html } from "#pages/dom.js";
import { Exercise } from "#pages/lesson-exercise.js";

/** @import { Entry } from "#pages/course-contents.js" */
/** @import { Task } from "#pages/lesson-exercise.js" */
/** @import { Place, Progress } from "#pages/lesson-progress.js" */

/** @typedef {{ topic: string, lesson: Entry, seed: string, tasks: Task[] }} Round */

/**
 * @param {Round} round
 * @param {Progress} progress
 * @param {() => void} [onMore] Gets another round, where there is an engine to make one.
 */
export function practiceView({ topic, lesson, seed, tasks }, progress, onMore) {
  const key = `${topic}/${seed}`;
  const figure = html("figure", { class: "card", tabindex: -1 });
  draw();
  return html("div", { class: "practice-page" }, figure);

  /**
   * Changes what is stored now, so that nothing is lost that another tab has done.
   * @param {number} at The exercise to be on show.
   * @param {(place: Place) => unknown} [edit]
   */
  function keep(at, edit) {
    const place = progress.place(key);
    if (place.at < tasks.length) place.marked[place.at] = place.claims;
    Object.assign(place, { at, claims: place.marked[at] ?? [] });
    edit?.(place);
    progress.keepPlace(key, place);
  }

  /** @param {number} at */
  function go(at) {
    keep(at);
    draw();
    figure.focus({ preventScroll: true });
    if (figure.getBoundingClientRect().top < 0) figure.scrollIntoView();
  }

  function draw() {
    const { at, solved, claims } = progress.place(key);
    figure.replaceChildren(html("figcaption", { class: "eyebrow" }, lesson.title));
    if (at >= tasks.length) {
      figure.append(ending(solved));
      return;
    }
    const back = button("← Back", () => go(at - 1), at === 0 ? { disabled: "" } : {});
    const on = button(at + 1 < tasks.length ? "Next →" : "Finish →", () => go(at + 1));
    new Exercise(figure, tasks[at], {
      label: `${at + 1} of ${tasks.length}${solved.includes(at) ? ", solved" : ""}`,
      claims,
      buttons: [back, on],
      onMark: (claims) => keep(at, (place) => Object.assign(place, { claims })),
      onSolved() {
        keep(at, (place) => place.solved.includes(at) || place.solved.push(at));
        progress.finish(lesson.name);
      },
    });
  }

  /** @param {number[]} solved */
  function ending(solved) {
    const open = [...tasks.keys()].filter((at) => !solved.includes(at));
    const score = `You solved ${tasks.length - open.length} of ${counted(tasks.length, "position")}.`;
    const forget = () => {
      progress.keepPlace(key, undefined);
      go(0);
    };
    const more = () => {
      progress.keepPlace(key, undefined);
      onMore?.();
    };
    const command = html("code", {}, `ninefold learn ${topic} --practice --html more.html`);
    const buttons = [
      ...open.map((at) => button(`Try number ${at + 1}`, () => go(at))),
      onMore ? button("Again, in new disguises", more) : button("Start again", forget),
    ];
    return html(
      "div",
      { class: "words round-end", role: "status" },
      html("h3", { class: "step-title" }, "That was the last position"),
      html("p", {}, score),
      html("div", { class: "buttons-row" }, ...buttons),
      onMore ? "" : html("p", { class: "muted" }, "For new disguises, run ", command, "."),
    );
  }
}
