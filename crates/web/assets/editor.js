// Keeps the typed orders, the map and the receipt in step. The server does all the reading.

import { Chooser } from "./chooser.js";
import { find, make } from "./dom.js";

/** @typedef {{ text: string | null, receipt: string, plans: string, error?: string }} Checked */

/** How long typing must pause before it is read, in milliseconds. */
const PAUSE = 350;

export class Editor {
  chooser;
  #form;
  #board;
  #boxes;
  /** @type {HTMLTextAreaElement | undefined} the box that clicks go into */
  #box;
  /** Checks run one after another, so that no click is written over. */
  #queue = Promise.resolve();
  #clicksPending = 0;
  #timer = 0;
  #isDraft = false;

  /**
   * @param {HTMLFormElement} form
   * @param {import("./map.js").Board} board
   */
  constructor(form, board) {
    const holder = find(form, ".chooser", HTMLElement);
    this.#form = form;
    this.#board = board;
    this.#isDraft = form.classList.contains("draft");
    this.#boxes = [...form.querySelectorAll("textarea")].filter((it) => it.dataset.choices);
    this.chooser = new Chooser(holder, board, (action, order) => this.#click(action, order));

    const clickable = this.#boxes.filter((it) => it.dataset.choices !== "[]");
    holder.hidden = clickable.length === 0;
    if (clickable.length > 1) holder.prepend(this.#seasonPicker(clickable));
    this.#aimAt(clickable[0]);
    board.closeIn(this.chooser.spaces());

    for (const box of this.#boxes) box.addEventListener("input", () => this.#typed());
    form.addEventListener("submit", (event) => this.#submit(event));
    addEventListener("beforeunload", (event) => {
      if (this.#isDraft && form.hasAttribute("data-guards")) event.preventDefault();
    });
  }

  /** @param {HTMLTextAreaElement[]} boxes */
  #seasonPicker(boxes) {
    const names = boxes.map(
      (it) => new Option(it.labels[0]?.querySelector("span")?.textContent ?? ""),
    );
    const picker = make("select", "", ...names);
    picker.addEventListener("change", () => this.#aimAt(boxes[picker.selectedIndex]));
    return make("label", "field", make("span", "", "Clicks go into"), picker);
  }

  /** @param {HTMLTextAreaElement | undefined} box */
  #aimAt(box) {
    this.#box = box;
    this.chooser.offer(JSON.parse(box?.dataset.choices ?? "[]"));
  }

  #markDraft() {
    const heading = this.#form.querySelector("[data-draft]");
    if (heading) heading.textContent = heading.getAttribute("data-draft");
    this.#form.classList.add("draft");
    this.#isDraft = true;
  }

  #typed() {
    this.#markDraft();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#queue = this.#queue.then(() => this.#check({}))), PAUSE);
  }

  /**
   * @param {"add" | "erase"} action
   * @param {string} order
   */
  #click(action, order) {
    const box = this.#box;
    if (!box) return;
    this.#markDraft();
    this.#clicksPending += 1;
    this.#queue = this.#queue.then(async () => {
      await this.#check({ box: box.name, [action]: order }, box);
      this.#clicksPending -= 1;
    });
  }

  /**
   * A form that is sent while a click is on its way waits for that click.
   * @param {SubmitEvent} event
   */
  #submit(event) {
    if (this.#clicksPending === 0) {
      this.#isDraft = false;
      return;
    }
    event.preventDefault();
    this.#queue.then(() => this.#form.requestSubmit(event.submitter));
  }

  /**
   * @param {Record<string, string>} click
   * @param {HTMLTextAreaElement} [box] where the click goes
   * @returns {Promise<void>}
   */
  async #check(click, box) {
    const receipt = find(this.#form, ".receipt", HTMLElement);
    const before = box?.value;
    try {
      const checked = await this.#ask(click);
      if (box && box.value !== before) return await this.#check(click, box);
      if (box) box.value = checked.text ?? box.value;
      // The server has escaped all that people wrote.
      receipt.innerHTML = checked.receipt;
      this.#board.showPlans(checked.plans);
    } catch (error) {
      // The order goes in all the same. Of two for one unit, the later counts.
      if (box && click.add) box.value = `${box.value.trimEnd()}\n${click.add}\n`.trimStart();
      const cause =
        error instanceof Refusal
          ? error.message
          : "The site cannot be reached. Your text is kept here.";
      receipt.replaceChildren(make("p", "remark", cause));
    }
  }

  /**
   * @param {Record<string, string>} click
   * @returns {Promise<Checked>}
   */
  async #ask(click) {
    const body = new URLSearchParams(click);
    for (const [name, value] of new FormData(this.#form)) body.append(name, String(value));
    const headers = { accept: "application/json" };
    const response = await fetch(this.#form.dataset.check ?? "", { method: "POST", headers, body });
    /** @type {Checked} */
    const checked = await response.json();
    if (!response.ok) throw new Refusal(checked.error);
    return checked;
  }
}

class Refusal extends Error {}
