// Keeps the current place, the address bar, the history and the stored place in step.

import { DamagedLink, puzzleFields, readLink, writeLink } from "#app/link.js";
import { dismissNotice, notify } from "#app/notice.js";
import { isKnown, learnRules, SAMPLE } from "#app/puzzle.js";
import { load, save } from "#app/store.js";

/** @import { Place } from "#app/link.js" */

/** Browsers refuse more than about ten changes of address a second. */
const [BURST, BURST_MILLISECONDS] = [20, 3000];

const START = { at: undefined, proof: undefined };

export class Router {
  place = storedPlace();
  /** @type {Map<Place["view"], Place>} Where each view was left. */
  #left = new Map();
  #onArrive;
  #onAmend;
  /** What the address bar held when it was last looked at. */
  #address = "";
  #arrivals = 0;
  #recentWrites = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pendingWrite;

  /**
   * @param {() => void} onArrive Shows the place.
   * @param {() => void} onAmend
   */
  constructor(onArrive, onAmend) {
    this.#onArrive = onArrive;
    this.#onAmend = onAmend;
  }

  /** Shows the place in the address, and each one after it. */
  start() {
    addEventListener("hashchange", () => this.#arrive());
    this.#arrive();
  }

  /**
   * The link to a place like this one, but for `changes`.
   * @param {Partial<Place>} changes
   */
  href(changes) {
    return writeLink({ ...this.place, page: undefined, ...START, ...changes });
  }

  /**
   * The link to where `view` was left. A step or an event counts only for the same puzzle.
   * @param {Place["view"]} view
   */
  resumeHref(view) {
    const [left, { puzzle }] = [this.#left.get(view), this.place];
    if (!left || view === this.place.view) return this.href({ view });
    const isSame = puzzleFields(left.puzzle) === puzzleFields(puzzle);
    return this.href(isSame ? left : { ...left, ...START, puzzle });
  }

  /**
   * Goes to another place, from which Back returns.
   * @param {Partial<Place>} changes
   */
  go(changes) {
    history.pushState(null, "", this.href(changes));
    this.#arrive();
  }

  /**
   * Records a change that the view has already drawn.
   * @param {Partial<Place>} changes
   */
  amend(changes) {
    this.place = { ...this.place, ...changes };
    if (changes.at === undefined) this.#onAmend();
    clearTimeout(this.#pendingWrite);
    if (this.#recentWrites < BURST) this.#write();
    else this.#pendingWrite = setTimeout(() => this.#write(), 200);
  }

  #write() {
    // The user has followed a link whose event is yet to come, and it must not be written over.
    if (location.hash !== this.#address) return;
    const link = writeLink(this.place);
    history.replaceState(history.state, "", link);
    this.#address = location.hash;
    this.#recentWrites++;
    setTimeout(() => this.#recentWrites--, BURST_MILLISECONDS);
    save("place", { link });
  }

  /** A place is shown at once, unless the engine must first read the rules of a variant. */
  async #arrive() {
    clearTimeout(this.#pendingWrite);
    dismissNotice();
    const [arrival, address, { puzzle }] = [++this.#arrivals, location.hash, this.place];
    /** @type {(() => Place)[]} The first that can be opened is. */
    const choices = [
      () => (address ? readLink(address, puzzle) : this.place),
      () => ({ view: "enter", puzzle }),
      () => ({ view: "enter", puzzle: SAMPLE }),
    ];
    for (const choose of choices) {
      try {
        const place = choose();
        if (!isKnown(place.puzzle)) await learnRules(place.puzzle).catch(refuse);
        if (arrival !== this.#arrivals) return;
        this.#left.set(this.place.view, this.place);
        [this.place, this.#address] = [place, address];
        break;
      } catch (error) {
        if (!(error instanceof DamagedLink)) throw error;
        if (arrival !== this.#arrivals) return;
        notify(
          `That link cannot be opened: ${error.message}. Ask for it again, and copy all of it.`,
        );
      }
    }
    this.#write();
    this.#onArrive();
  }
}

/** @param {Error} error */
function refuse(error) {
  throw new DamagedLink(error.message);
}

/** @returns {Place} */
function storedPlace() {
  try {
    return readLink(String(load("place").link), SAMPLE);
  } catch {
    return { view: "enter", puzzle: SAMPLE };
  }
}
