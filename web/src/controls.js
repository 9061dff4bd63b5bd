// Small controls that several views use.

import { button, html } from "#pages/dom.js";

/**
 * A menu under its label.
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} [chosen]
 */
export function menu(label, options, chosen) {
  const select = html("select", { "aria-label": label });
  for (const [value, text] of options) select.add(new Option(text, value, false, value === chosen));
  return { select, field: html("label", { class: "field" }, label, select) };
}

/**
 * A button that is on or off.
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} onChange
 */
export function toggle(label, isOn, onChange) {
  const control = button(label, () => {
    control.ariaPressed = String(control.ariaPressed !== "true");
    onChange(control.ariaPressed === "true");
  });
  control.ariaPressed = String(isOn);
  return control;
}

/** @param {(Node | string)[]} children */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @param {Node[]} buttons They share one line. */
export const tools = (...buttons) => html("div", { class: "tools" }, ...buttons);

/**
 * @param {string} heading
 * @param {(Node | string)[]} children
 */
export const card = (heading, ...children) =>
  html("section", { class: "card" }, html("h2", { class: "eyebrow" }, heading), ...children);

/**
 * A heading in one of the palette's colours, and the text under it.
 * @param {"ink" | "green" | "amber" | "red"} tone
 * @param {string} heading
 * @param {(Node | string)[]} text
 */
export const headline = (tone, heading, ...text) => [
  html("h2", { class: "headline", style: `--tone: var(--${tone})` }, heading),
  html("p", {}, ...text),
];

/**
 * Opens a modal dialog, which is removed when it closes. Going to another place closes it.
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export function openDialog(title, ...children) {
  const dialog = html("dialog", { class: "card", "aria-label": title, tabindex: -1 });
  const header = html(
    "header",
    {},
    html("h2", { class: "headline" }, title),
    button("Close", () => dialog.close()),
  );
  dialog.append(header, ...children);
  // Keys in a dialog are not for the player behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
