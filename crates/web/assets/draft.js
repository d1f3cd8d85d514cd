// A text of orders that is not on file. The site reads it as it is typed, and writes each tap into it.

import { plansIn } from "./map.js";
import { Refusal, Unreachable, ask, fieldsOf } from "./net.js";

/** @typedef {{ text: string | null, receipt: string, plans: string, link?: string }} Checked */
/** @typedef {import("./chooser.js").Change} Change */

/** How long typing must pause before it is read, in milliseconds. */
const PAUSE = 350;

export class Draft {
  /** @type {Element | undefined} as the site last drew them */
  plans;
  /** @type {Change[]} those that it has not drawn yet */
  taps = [];
  /** @type {string | undefined} an address that holds the text, where there is one */
  link;
  #form;
  #address;
  #changed;
  /** Checks run one after another, so that no tap is written over. */
  #queue = Promise.resolve();
  #timer = 0;

  /**
   * @param {HTMLFormElement} form
   * @param {string} address where it is checked
   * @param {(receipt?: string | Error) => void} changed
   */
  constructor(form, address, changed) {
    this.#form = form;
    this.#address = address;
    this.#changed = changed;
  }

  /** @param {number} [pause] */
  typed(pause = PAUSE) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#queue = this.#queue.then(() => this.#check())), pause);
  }

  /**
   * @param {Change} change
   * @param {HTMLTextAreaElement} box
   */
  tap(change, box) {
    this.taps.push(change);
    this.#changed();
    this.#queue = this.#queue.then(() => this.#check({ change, box }));
  }

  /** Once every tap is in the text. */
  settled() {
    return this.#queue;
  }

  /**
   * @param {{ change: Change, box: HTMLTextAreaElement }} [tap]
   * @returns {Promise<void>}
   */
  async #check(tap) {
    const [before, drawn] = [tap?.box.value, tap ? this.taps.indexOf(tap.change) + 1 : 0];
    const extra = tap
      ? Object.entries({ box: tap.box.name, [tap.change.action]: tap.change.order })
      : [];
    try {
      /** @type {Checked} */
      const checked = JSON.parse(await ask(this.#address, [...extra, ...fieldsOf(this.#form)]));
      if (tap && tap.box.value !== before) return await this.#check(tap);
      if (tap) tap.box.value = checked.text ?? tap.box.value;
      [this.plans, this.link] = [plansIn(checked.plans), checked.link];
      this.taps.splice(0, drawn);
      this.#changed(checked.receipt);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
      // The order goes in all the same. Of two for one unit, the later counts.
      if (tap?.change.action === "add")
        tap.box.value = `${tap.box.value.trimEnd()}\n${tap.change.order}\n`.trimStart();
      this.#changed(error);
    }
  }
}

/**
 * @param {Element} holder
 * @param {string | Error} receipt the site has escaped all that people wrote in it
 */
export function showReceipt(holder, receipt) {
  if (receipt instanceof Error) holder.textContent = `${receipt.message} Your text is kept here.`;
  else holder.innerHTML = receipt;
}
