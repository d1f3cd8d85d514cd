// Typed orders. They are filed only when the player says so, and until then this browser keeps them.

import { button, find, make } from "./dom.js";
import { Draft, showReceipt } from "./draft.js";
import { keep, recall } from "./storage.js";

/** @param {string} target */
export function hasDraft(target) {
  return recall(`typed ${target}`) !== undefined;
}

export class Typing {
  form;
  draft;
  #boxes;
  #key;
  #changed;
  #panel;
  #seen;

  /**
   * @param {HTMLFormElement} form
   * @param {string} target which orders it is for
   * @param {() => void} changed
   */
  constructor(form, target, changed) {
    this.form = form;
    this.#key = `typed ${target}`;
    this.#changed = changed;
    this.#boxes = [...form.querySelectorAll("textarea")];
    this.#panel = find(form, ".draft", HTMLElement);
    this.#seen = find(form, "[name=seen]", HTMLInputElement);
    this.draft = new Draft(form, form.dataset.check ?? "", (receipt) => {
      if (receipt !== undefined) showReceipt(find(this.#panel, ".receipt", HTMLElement), receipt);
      changed();
    });
    const discard = button("Discard the text", () => this.#discard());
    this.#panel.querySelector("h3")?.remove();
    this.#panel.prepend(make("h3", "", "As read, but not yet sent"));
    this.#panel.append(discard);
    form.addEventListener("input", () => this.#typed());
    form.addEventListener(
      "submit",
      ({ submitter }) => submitter?.matches("[name=clear]") && this.forget(),
    );
  }

  get isUnsent() {
    return this.#boxes.some((box) => box.value.trim() !== box.defaultValue.trim());
  }

  /** Puts back what was typed before the page was last left, with the orders that were on file then. */
  restore() {
    /** @type {{ texts: string[], seen: string } | undefined} */
    const kept = recall(this.#key);
    this.#boxes.forEach((box, index) => (box.value = kept?.texts[index] ?? box.value));
    if (kept && this.isUnsent) this.#seen.value = kept.seen;
    if (kept) this.#typed(0);
  }

  /** A tap ends the site's hold on text that is yet to be mended, so this browser takes it over. */
  adopt() {
    for (const box of this.#boxes) Object.assign(box, { defaultValue: "", value: box.value });
    this.#typed(0);
  }

  forget() {
    keep(this.#key, undefined);
  }

  /** @param {number} [pause] */
  #typed(pause) {
    const texts = this.#boxes.map((box) => box.value);
    keep(this.#key, this.isUnsent ? { texts, seen: this.#seen.value } : undefined);
    this.#panel.hidden = !this.isUnsent;
    if (this.isUnsent) this.draft.typed(pause);
    this.#changed();
  }

  #discard() {
    for (const box of this.#boxes) box.value = box.defaultValue;
    this.#typed();
    this.form.dispatchEvent(new Event("chancery:discarded", { bubbles: true }));
  }
}
