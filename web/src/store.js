// What the app keeps in the browser. docs/app.md has the format. Every value has a version, and one
// from a later version is left as it is.

import { notify } from "#app/notice.js";
import { forget, recall, remember, rememberedKeys } from "#pages/storage.js";

const VERSION = 1;

/** @type {Map<string, Record<string, unknown>>} What could not be stored lasts as long as the tab. */
const unsaved = new Map();
let hasWarned = false;

/** @param {string} key */
const isNewer = (key) => Object(recall(key)).version > VERSION;

/**
 * The fields stored under `key`. They may be damaged, so check each.
 * @param {string} key
 * @returns {Record<string, unknown>}
 */
export function load(key) {
  const stored = Object(recall(key));
  return unsaved.get(key) ?? (stored.version === VERSION ? stored : {});
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} fields
 */
export function save(key, fields) {
  unsaved.delete(key);
  if (!isNewer(key) && remember(key, { version: VERSION, ...fields })) return;
  unsaved.set(key, fields);
  if (hasWarned) return;
  hasWarned = true;
  const why = isNewer(key) ? "A newer Ninefold stored it last" : "This browser refuses to store it";
  notify(`Your progress is not being kept. ${why}. The link still holds the puzzle.`);
}

/** @param {string} key */
export function discard(key) {
  unsaved.delete(key);
  if (!isNewer(key)) forget(key);
}

export const storedKeys = () => [...new Set([...rememberedKeys(), ...unsaved.keys()])];
