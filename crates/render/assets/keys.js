// Which key presses are commands to a board or a player, and which belong to the browser.

/** Whether the focus was last moved by a click or a tap, and not by Tab. */
let isPointing = false;
for (const type of ["pointerdown", "keydown"]) {
  const notice = (/** @type {Event} */ event) => {
    isPointing = event instanceof KeyboardEvent ? isPointing && event.key !== "Tab" : true;
  };
  addEventListener(type, notice, { capture: true });
}

// A menu that was used with a pointer gives the keys back, or a letter would choose from it again.
addEventListener("change", ({ target }) => {
  if (isPointing && target instanceof HTMLSelectElement) target.blur();
});

/** @param {Event} event */
export const isTyping = ({ target }) => target instanceof HTMLTextAreaElement;

/** @param {KeyboardEvent} event */
export function isCommand(event) {
  const { target, key, defaultPrevented, ctrlKey, metaKey, altKey } = event;
  if (defaultPrevented || ctrlKey || metaKey || altKey || isTyping(event)) return false;
  // Space presses a button that the keyboard chose, but not one that was merely clicked last.
  const isPressable =
    target instanceof Element && target.matches("button, summary, [type=checkbox]");
  return key !== " " || !isPressable || isPointing;
}

/**
 * Takes the key if it is Ctrl-Z, Ctrl-Shift-Z or Ctrl-Y, and says which way it goes.
 * @param {KeyboardEvent} event
 */
export function undoKey(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
  event.preventDefault();
  return key === "y" || event.shiftKey ? "redo" : "undo";
}
