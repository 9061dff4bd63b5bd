// What a learner has done, kept between visits. `docs/teaching.md` describes the stored form.

import { recall, remember } from "#pages/storage.js";

const VERSION = 1;

/** @typedef {{ get(): unknown, set(value: object): unknown }} Store */

/**
 * The learner's place in a round of exercises.
 * @typedef {object} Place
 * @property {number} at The exercise on show. One past the last is the round's end.
 * @property {number[]} solved
 * @property {string[]} claims What is marked on the board.
 * @property {string[][]} marked What was marked in each exercise when it was left.
 */

/** @type {Store} */
const BROWSER = { get: () => recall("course"), set: (value) => remember("course", value) };

/** @type {(value: unknown) => Record<string, unknown>} */
const record = (value) => (value instanceof Object && !Array.isArray(value) ? { ...value } : {});
/** @type {(value: unknown) => unknown[]} */
const list = (value) => (Array.isArray(value) ? value : []);
/** @type {(value: unknown) => number} */
const whole = (value) => (Number.isSafeInteger(value) ? Math.max(Number(value), 0) : 0);

/** The store is read anew each time, so that two tabs add to each other's progress. */
export class Progress {
  #store;
  /** @type {Record<string, unknown>} What a store that refuses to keep anything would have held. */
  #unsaved = {};

  constructor(store = BROWSER) {
    this.#store = store;
  }

  /** @param {string} lesson */
  isDone(lesson) {
    return this.#entry("done", lesson) === true;
  }

  /** @param {string} lesson */
  finish(lesson) {
    this.#put("done", lesson, true);
  }

  /**
   * The seed of the round on `topic` that the learner has come to.
   * @param {string} topic
   */
  seed(topic) {
    return whole(this.#entry("seeds", topic));
  }

  /**
   * @param {string} topic
   * @param {number} seed
   */
  keepSeed(topic, seed) {
    this.#put("seeds", topic, seed);
  }

  /**
   * @param {string} round
   * @returns {Place}
   */
  place(round) {
    const { at, solved, claims, marked } = record(this.#entry("rounds", round));
    const strings = (/** @type {unknown} */ value) => list(value).map(String);
    return {
      at: whole(at),
      solved: list(solved).map(whole),
      claims: strings(claims),
      marked: list(marked).map(strings),
    };
  }

  /**
   * @param {string} round
   * @param {Place | undefined} place
   */
  keepPlace(round, place) {
    this.#put("rounds", round, place);
  }

  /**
   * How far down the view at `route` was read, in pixels.
   * @param {string} route
   */
  scroll(route) {
    return whole(this.#entry("scrolls", route));
  }

  /**
   * @param {string} route
   * @param {number} pixels
   */
  keepScroll(route, pixels) {
    this.#put("scrolls", route, Math.round(pixels) || undefined);
  }

  #read() {
    const stored = record(this.#store.get());
    return stored.version === VERSION ? stored : this.#unsaved;
  }

  /**
   * @param {string} table
   * @param {string} key
   */
  #entry(table, key) {
    return record(this.#read()[table])[key];
  }

  /**
   * @param {string} table
   * @param {string} key
   * @param {unknown} value
   */
  #put(table, key, value) {
    const old = this.#read();
    this.#unsaved = { ...old, version: VERSION, [table]: { ...record(old[table]), [key]: value } };
    // What a later version has stored is left whole for it.
    if (whole(record(this.#store.get()).version) <= VERSION) this.#store.set(this.#unsaved);
  }
}
