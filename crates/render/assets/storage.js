// What a page keeps between visits. A browser may refuse to store, and the page then forgets.

const PREFIX = "ninefold.";

/**
 * The value that was last remembered under `key`, or `undefined`. Anyone may have written it, so
 * check its shape.
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * Stores `value` as JSON, and says whether the browser let it.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  if (recall(key) !== undefined) localStorage.removeItem(PREFIX + key);
}

export function rememberedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
