// One conversation as it is shown: its letters, and its draft.

import { find, make } from "./dom.js";
import { keep, recall } from "./storage.js";

export class Thread {
  element;
  address;
  conversation;
  /** @type {HTMLFormElement | null} */
  composer;
  #scroll;
  #list;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.address = element.dataset.address ?? "";
    this.conversation = element.dataset.conversation ?? "";
    this.composer = element.querySelector(".composer");
    this.#scroll = find(element, ".scroll", HTMLElement);
    this.#list = find(element, ".letters", HTMLElement);
    // A letter that was refused comes back in the page.
    const [kept, isEmpty] = [
      recall(`letter ${this.address}`),
      this.#boxes.every((box) => !box.value),
    ];
    if (isEmpty && kept && kept.planned === this.#planned) this.fill(kept.texts);
    else if (isEmpty) this.fill(["", kept?.texts[1] ?? ""]);
    this.composer?.addEventListener("input", () => this.#typed());
  }

  /** The plan's, and then the text's. */
  get #boxes() {
    return [...(this.composer?.querySelectorAll("textarea") ?? [])];
  }

  get #planned() {
    return this.composer?.querySelector("[name=planned]")?.getAttribute("value");
  }

  get texts() {
    return this.#boxes.map((box) => box.value);
  }

  /** @param {string[]} texts */
  fill(texts) {
    this.#boxes.forEach((box, index) => (box.value = texts[index] ?? ""));
    this.#typed();
  }

  #typed() {
    const [texts, [plan]] = [this.texts, this.#boxes];
    keep(
      `letter ${this.address}`,
      texts.some(Boolean) ? { texts, planned: this.#planned } : undefined,
    );
    const fold = plan?.closest("details");
    if (fold && document.activeElement !== plan) fold.open = plan?.value.trim() !== "";
    this.fit();
  }

  /** The boxes grow with their text. */
  fit() {
    for (const box of this.#boxes.filter((box) => box.isConnected)) {
      box.style.height = "0";
      box.style.height = `${box.scrollHeight + 2}px`;
    }
  }

  focus() {
    this.#boxes.at(-1)?.focus({ preventScroll: true });
  }

  /**
   * Shows it as a new season has it. The box itself stays, so that a phone's keyboard does too.
   * @param {Element} page
   */
  renew(page) {
    const planned = page.querySelector("[name=planned]")?.getAttribute("value") ?? "";
    if (planned !== this.#planned) {
      this.composer?.querySelector("[name=planned]")?.setAttribute("value", planned);
      this.fill(["", this.texts[1] ?? ""]);
    }
    for (const offer of this.#list.querySelectorAll("[data-plan], [data-take]")) offer.remove();
    for (const letter of page.querySelectorAll(".letters > li:has([data-plan])"))
      this.#list.querySelector(`#${letter.id}`)?.replaceWith(document.importNode(letter, true));
    if (!this.isBehind) this.merge(page, "newer");
  }

  /** @param {string} words */
  complain(words) {
    const alert = this.composer?.querySelector("[role=alert]");
    if (alert) alert.textContent = words;
  }

  /** It shows the letters round one that was looked for, and not the newest. */
  get isBehind() {
    return this.element.querySelector(".newer") !== null;
  }

  get isAtEnd() {
    return Math.abs(this.#scroll.scrollTop) < 60;
  }

  toEnd() {
    this.#scroll.scrollTop = 0;
  }

  /** The newest letter that the site counts as unread, once the reader has got that far. */
  get unread() {
    const unread = [...this.#list.querySelectorAll(".unread:not([data-read])")];
    return this.isAtEnd || this.isBehind ? unread : [];
  }

  /**
   * Adds the letters of another page of the same conversation.
   * @param {Element} page
   * @param {"older" | "newer"} side
   */
  merge(page, side) {
    const number = (/** @type {Element | null | undefined} */ letter) =>
      Number(letter?.getAttribute("data-number") ?? 0);
    const letters = [...page.querySelectorAll(".letters > li")].map((letter) =>
      document.importNode(letter, true),
    );
    const [first, last] = [
      number(this.#list.firstElementChild),
      number(this.#list.lastElementChild),
    ];
    const hasGap = side === "newer" && number(letters[0]) > last + 1;
    if (side === "older" || hasGap) {
      this.element.querySelector(".older")?.remove();
      this.#list.before(
        ...[...page.querySelectorAll(".older")].map((link) => document.importNode(link, true)),
      );
    }
    const [height, wasAtEnd] = [this.#scroll.scrollHeight, this.isAtEnd];
    if (hasGap) this.#list.replaceChildren(...letters);
    else if (side === "older")
      this.#list.prepend(...letters.filter((letter) => number(letter) < first));
    else this.#list.append(...letters.filter((letter) => number(letter) > last));
    if (this.#list.firstElementChild) this.element.querySelector(".empty")?.remove();
    // Somebody who is reading further up stays where they are.
    if (side === "newer" && !wasAtEnd) this.#scroll.scrollTop -= this.#scroll.scrollHeight - height;
  }

  /**
   * @param {string[]} texts of the letters that have yet to reach the site
   * @param {string} state
   */
  showUnsent(texts, state) {
    const bubble = (/** @type {string} */ text) =>
      make("article", "bubble own", make("p", "byline", state), make("p", "said", text));
    find(this.element, ".unsent", HTMLElement).replaceChildren(...texts.map(bubble));
  }
}
