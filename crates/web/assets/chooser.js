// Walks the site's tree of legal orders, by taps on the map or by buttons.

import { button, make } from "./dom.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {string} [space] where it is on the map
 * @property {boolean} [usual] a tap on one of its own choices may skip it
 * @property {string} [order] the whole order, at a leaf
 * @property {string} [mark] how that is drawn
 * @property {Choice[]} [next]
 */

/**
 * One phase that can be ordered.
 * @typedef {object} Season
 * @property {string} phase
 * @property {string} title
 * @property {string} choices as JSON
 * @property {string[]} ordered the spaces whose units have an order
 */

/** @typedef {import("./sketch.js").Tap & { action: "add" | "erase", order: string, phase: string }} Change */

/**
 * @param {ParentNode} root
 * @returns {Season[]} of the boxes in it
 */
export function seasonsIn(root) {
  const boxes = [...root.querySelectorAll("textarea")].filter((box) => box.dataset.choices);
  return boxes.map(({ dataset: { phase = "", title = "", choices = "", ordered = "" } }) => ({
    phase,
    title,
    choices,
    ordered: ordered.split(" "),
  }));
}

export class Chooser {
  /** @type {(change: Change) => void} */
  onChange = () => {};
  /** @type {(space: string) => boolean} it may offer other choices, in which that space has some */
  onOther = () => false;
  /** @type {string[]} the spaces of the player's other powers */
  #others = [];
  #holder;
  #board;
  #prompt = make("p", "prompt");
  #picker = make("div", "seasons");
  #buttons = make("div", "options");
  /** @type {Season[]} */
  #seasons = [];
  /** @type {Season | undefined} the one that taps go into */
  #season;
  /** @type {Choice[]} */
  #tree = [];
  /** @type {Choice[]} */
  #path = [];
  /** @type {Choice[]} */
  #options = this.#tree;

  /**
   * @param {HTMLElement} holder
   * @param {import("./map.js").Board} board
   */
  constructor(holder, board) {
    this.#holder = holder;
    this.#board = board;
    this.#prompt.role = "status";
    holder.append(this.#prompt, this.#picker, this.#buttons);
    addEventListener("keydown", (event) => event.key === "Escape" && this.#walk([]));
  }

  /**
   * An order that is half chosen stays so, unless its choices have changed.
   * @param {Season[]} seasons
   * @param {string[]} [others]
   */
  offer(seasons, others = []) {
    this.#others = others;
    this.#seasons = seasons.filter((season) => season.choices !== "[]");
    this.#holder.hidden = this.#seasons.length === 0;
    this.#aimAt(
      this.#seasons.find((season) => season.phase === this.#season?.phase) ?? this.#seasons[0],
    );
  }

  /** @param {Season | undefined} season */
  #aimAt(season) {
    const old = this.#season;
    this.#season = season;
    const choice = (/** @type {Season} */ other) => {
      const element = button(other.title, () => this.#aimAt(other));
      element.ariaPressed = `${other === season}`;
      return element;
    };
    refill(this.#picker, this.#seasons.length > 1 ? this.#seasons.map(choice) : []);
    if (old?.choices === season?.choices) return this.#show();
    this.#tree = JSON.parse(season?.choices ?? "[]");
    this.#walk([]);
  }

  /** Each unit's space, and then those that it can go to. */
  reaches() {
    return this.#tree
      .filter((unit) => unit.space)
      .map((unit) => spacesOf([unit, ...usualOf(unit.next)]));
  }

  /**
   * @param {string} space
   * @returns {void}
   */
  tap(space) {
    const here = (/** @type {Choice[]} */ choices) =>
      choices.filter((choice) => choice.space === space);
    const usual = this.#options.find((choice) => choice.usual);
    const ways = [
      { path: this.#path, found: here(this.#options) },
      { path: usual ? [...this.#path, usual] : [], found: here(usual?.next ?? []) },
      { path: [], found: here(this.#tree) },
    ];
    const { path, found } = ways.find((way) => way.found.length > 0) ?? { path: [], found: [] };
    if (found.length === 0 && this.#others.includes(space) && this.onOther(space))
      return this.tap(space);
    // Several choices in one space are its coasts.
    if (found.length > 1) this.#walk(path, found);
    else this.#walk([...path, ...found]);
  }

  /**
   * @param {Choice[]} path
   * @param {Choice[]} [options]
   */
  #walk(path, options = path.at(-1)?.next ?? this.#tree) {
    const { order, mark } = path.at(-1) ?? {};
    if (order) return this.#finish({ action: "add", order, mark, spaces: spacesOf(path) });
    [this.#path, this.#options] = [path, options];
    this.#show();
    const next = this.#buttons.querySelector(":not(.ordered)");
    this.#buttons.scrollLeft = next instanceof HTMLElement ? next.offsetLeft - 40 : 0;
  }

  /** @param {Omit<Change, "phase">} change */
  #finish(change) {
    [this.#path, this.#options] = [[], this.#tree];
    this.onChange({ ...change, phase: this.#season?.phase ?? "" });
    this.#walk([]);
  }

  #show() {
    const [path, options] = [this.#path, this.#options];
    const isAtStart = path.length === 0 && options === this.#tree;
    const buttons = options.map((choice) => {
      const element = button(choice.label, () => {
        if (isAtStart) this.#board.reveal(spacesOf([choice]));
        this.#walk([...path, choice]);
      });
      element.classList.toggle("ordered", isAtStart && this.#isOrdered(choice));
      return element;
    });
    refill(this.#buttons, isAtStart ? buttons : this.#withWaysOut(buttons));
    const targets = spacesOf([...options, ...usualOf(options)]);
    const hint = targets.length > 0 ? "tap a lit space" : "choose below";
    this.#prompt.textContent = isAtStart
      ? ""
      : [...path.map((choice) => choice.label), hint].join(" › ");
    this.#holder.classList.toggle("busy", !isAtStart);
    this.#board.offer(isAtStart ? [...targets, ...this.#others] : targets, spacesOf(path));
  }

  /** @param {Choice} unit */
  #isOrdered(unit) {
    return unit.space !== undefined && (this.#season?.ordered.includes(unit.space) ?? false);
  }

  /** @param {HTMLButtonElement[]} buttons */
  #withWaysOut(buttons) {
    const [unit, ...rest] = this.#path;
    const back = button("‹", () => this.#walk(this.#path.slice(0, -1)));
    back.ariaLabel = "Back";
    back.classList.add("way-out");
    if (!unit || rest.length > 0) return [back, ...buttons];
    const erase = button("No order", () =>
      this.#finish({ action: "erase", order: anyOrder(unit), spaces: spacesOf([unit]) }),
    );
    erase.classList.add("way-out");
    return [back, ...buttons, erase];
  }
}

/**
 * Keeps the focus among the buttons, if it was there.
 * @param {HTMLElement} holder
 * @param {HTMLButtonElement[]} buttons
 */
function refill(holder, buttons) {
  const focused = holder.contains(document.activeElement)
    ? document.activeElement?.textContent
    : undefined;
  holder.replaceChildren(...buttons);
  const fresh = buttons.find((element) => !element.matches(".way-out, .ordered")) ?? buttons[0];
  if (focused !== undefined)
    (
      buttons.find((element) => element.textContent === focused && focused !== "‹") ?? fresh
    )?.focus();
}

/** @param {Choice[]} choices */
function spacesOf(choices) {
  return choices.flatMap((choice) => choice.space ?? []);
}

/** @param {Choice[]} [choices] */
function usualOf(choices) {
  return choices?.find((choice) => choice.usual)?.next ?? [];
}

/**
 * @param {Choice} choice
 * @returns {string}
 */
function anyOrder(choice) {
  const first = choice.next?.[0];
  return first ? anyOrder(first) : (choice.order ?? "");
}
