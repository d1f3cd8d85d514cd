// Walks the server's tree of legal orders, by clicks on the map or by buttons.

import { button, make } from "./dom.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [space] where it is on the map
 * @property {boolean} [usual] a click on one of its own choices may skip it
 * @property {string} [order] the whole order, at a leaf
 * @property {Choice[]} [next]
 */

export class Chooser {
  #holder;
  #board;
  #give;
  #prompt = make("p", "");
  #buttons = make("div", "options");
  /** @type {Choice[]} */
  #tree = [];
  /** @type {Choice[]} */
  #path = [];
  /** @type {Choice[]} */
  #options = [];

  /**
   * @param {HTMLElement} holder
   * @param {import("./map.js").Board} board
   * @param {(action: "add" | "erase", order: string) => void} give
   */
  constructor(holder, board, give) {
    this.#holder = holder;
    this.#board = board;
    this.#give = give;
    this.#prompt.role = "status";
    holder.append(this.#prompt, this.#buttons);
    addEventListener("keydown", (event) => event.key === "Escape" && this.#walk([]));
  }

  /** @param {Choice[]} tree */
  offer(tree) {
    this.#tree = tree;
    this.#walk([]);
  }

  /** Where there is something to order. */
  spaces() {
    return this.#tree.flatMap((it) => it.space ?? []);
  }

  /** @param {string} space */
  click(space) {
    const here = (/** @type {Choice[]} */ choices) => choices.filter((it) => it.space === space);
    const usual = this.#options.find((it) => it.usual);
    const ways = [
      { path: this.#path, found: here(this.#options) },
      { path: usual ? [...this.#path, usual] : [], found: here(usual?.next ?? []) },
      { path: [], found: here(this.#tree) },
    ];
    const { path, found } = ways.find((it) => it.found.length > 0) ?? { path: [], found: [] };
    // Several choices in one space are its coasts.
    if (found.length > 1) this.#walk(path, found);
    else this.#walk([...path, ...found]);
  }

  /**
   * @param {Choice[]} path
   * @param {Choice[]} [options]
   */
  #walk(path, options = path.at(-1)?.next ?? this.#tree) {
    const order = path.at(-1)?.order;
    if (order) {
      this.#give("add", order);
      this.#walk([]);
      return;
    }
    this.#path = path;
    this.#options = options;
    this.#show();
  }

  #show() {
    const [path, options] = [this.#path, this.#options];
    const hadFocus = this.#buttons.contains(document.activeElement);
    const buttons = options.map((it) => button(it.label, () => this.#walk([...path, it])));
    this.#buttons.replaceChildren(...buttons, ...this.#waysOut());
    this.#prompt.textContent =
      path.map((it) => `${it.label} › `).join("") || "Choose on the map, or here:";
    this.#holder.classList.toggle("busy", path.length > 0);
    const near =
      path.length > 0 ? [...options, ...(options.find((it) => it.usual)?.next ?? [])] : [];
    this.#board.mark(
      "offered",
      near.map((it) => it.space),
    );
    this.#board.mark(
      "chosen",
      path.map((it) => it.space),
    );
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  }

  #waysOut() {
    const [unit, ...rest] = this.#path;
    if (!unit) return [];
    const erase = () => {
      this.#give("erase", anyOrder(unit));
      this.#walk([]);
    };
    const ways = [button("Back", () => this.#walk(this.#path.slice(0, -1)))];
    if (rest.length === 0) ways.unshift(button("No order", erase));
    for (const way of ways) way.classList.add("undo");
    return ways;
  }
}

/**
 * @param {Choice} choice
 * @returns {string}
 */
function anyOrder(choice) {
  const first = choice.next?.[0];
  return first ? anyOrder(first) : (choice.order ?? "");
}
