// Sends things in order, and keeps each until the site has it, through a reload too.

import { Unreachable, newKey } from "./net.js";
import { keep, keysOf, recall } from "./storage.js";

/** The waits between tries, in seconds. The last repeats. */
const WAITS = [1, 2, 4, 8];

/** A delivery throws this to stop the outbox until somebody has decided something. */
export class Held extends Error {}

/** @template {object} T */
export class Outbox {
  /** @type {(T & { key: string })[]} the first is on its way */
  items = [];
  /** @type {Held | Unreachable | undefined} why the first has not gone */
  trouble;
  #name;
  #deliver;
  #changed;
  /** @type {Map<object, string>} where each is stored, if it is */
  #places = new Map();
  /** @type {(() => void)[]} */
  #waiting = [];
  #isSending = false;
  #tries = 0;
  #timer = 0;
  #lastTime = 0;

  /**
   * @param {string} name
   * @param {(item: T & { key: string }) => Promise<void>} deliver
   * @param {() => void} changed
   */
  constructor(name, deliver, changed) {
    this.#name = `outbox ${name} `;
    this.#deliver = deliver;
    this.#changed = changed;
    for (const place of keysOf(this.#name)) {
      const item = recall(place);
      this.items.push(item);
      this.#places.set(item, place);
    }
    for (const event of ["online", "chancery:connected"])
      addEventListener(event, () => this.trouble instanceof Unreachable && this.resume());
    addEventListener("beforeunload", (event) => this.items.length > 0 && event.preventDefault());
  }

  /** @param {T} content */
  add(content) {
    const item = { ...content, key: newKey() };
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    // Each has a place of its own, so that two tabs do not write over each other's.
    const place = `${this.#name}${this.#lastTime} ${item.key}`;
    if (keep(place, item)) this.#places.set(item, place);
    this.items.push(item);
    this.#changed();
    if (!this.trouble) this.resume();
  }

  /** @param {T} item one that has been changed */
  store(item) {
    const place = this.#places.get(item);
    if (place) keep(place, item);
  }

  /** @param {(item: T, index: number) => boolean} isUnwanted */
  drop(isUnwanted) {
    const unwanted = this.items.filter(isUnwanted);
    for (const item of unwanted) {
      const place = this.#places.get(item);
      if (place) keep(place, undefined);
      this.#places.delete(item);
    }
    this.items = this.items.filter((item) => !unwanted.includes(item));
  }

  /** @returns {Promise<void>} once all has gone */
  emptied() {
    return new Promise((resolve) =>
      this.items.length > 0 ? this.#waiting.push(resolve) : resolve(),
    );
  }

  async resume() {
    if (this.#isSending) return;
    clearTimeout(this.#timer);
    this.#isSending = true;
    try {
      for (let item; (item = this.items[0]); this.#changed()) {
        const place = this.#places.get(item);
        // Another tab may have sent it.
        if (!place || recall(place)) await this.#deliver(item);
        this.drop((other) => other === item);
        [this.trouble, this.#tries] = [undefined, 0];
      }
      this.trouble = undefined;
      for (const resolve of this.#waiting.splice(0)) resolve();
    } catch (error) {
      if (!(error instanceof Unreachable || error instanceof Held)) throw error;
      this.trouble = error;
      const wait = WAITS[this.#tries++] ?? WAITS.at(-1) ?? 1;
      if (error instanceof Unreachable) this.#timer = setTimeout(() => this.resume(), wait * 1000);
    } finally {
      this.#isSending = false;
      this.#changed();
    }
  }
}
