// The search's stack: each choice on the way to the present node, and how far through it we are.

import { html, KeyedChildren } from "#pages/dom.js";

/** @import { Shape } from "#pages/grid.js" */
/** @import { Choice, Moment, Recording } from "#pages/trace/recording.js" */

export class Choices {
  #list = html("ol", { class: "choices" });
  #items = new KeyedChildren(this.#list);
  #shape;

  /**
   * @param {HTMLElement} parent
   * @param {Recording} recording
   */
  constructor(parent, { shape }) {
    this.#shape = shape;
    const key = html(
      "span",
      { class: "key" },
      html("span", {}, html("s", {}, "1"), "tried"),
      html("span", {}, html("b", {}, "2"), "standing"),
      html("span", {}, html("i", {}, "3"), "still to try"),
    );
    parent.append(
      html("header", {}, html("h2", { class: "eyebrow" }, "The stack of choices"), key),
    );
    parent.append(html("div", { class: "stack" }, this.#list));
  }

  /** @param {Moment} moment */
  show({ action, choices }) {
    const stack = choices.map(({ options, taken }) => {
      const undone = options.findIndex(({ digit }) => digit === action?.digit);
      const next = action?.event === "undo" ? undone + 1 : 0;
      return { options, taken, tried: taken < 0 ? next : taken };
    });
    this.#items.show(
      stack.map((choice) => [JSON.stringify(choice), () => choiceItem(choice, this.#shape)]),
    );
  }
}

/**
 * @param {Pick<Choice, "options" | "taken"> & { tried: number }} choice
 * @param {Shape} shape
 */
function choiceItem({ options, taken, tried }, { symbol, cellName }) {
  const digits = options.map(({ digit }, index) => {
    if (index === taken) return html("b", {}, symbol(digit));
    return html(index < tried ? "s" : "i", {}, symbol(digit));
  });
  const kind = options.length > 1 ? "open" : "forced";
  return html("li", { class: kind }, html("span", {}, cellName(options[0].cell)), ...digits);
}
