// The table: joins the map, the orders and the talk to each other and to the game's feed.

import { Chooser } from "./chooser.js";
import { find, make, on, swap } from "./dom.js";
import { follow } from "./feed.js";
import { fetchLive, turn } from "./live.js";
import { Board } from "./map.js";
import { patiently } from "./net.js";
import { Orders } from "./orders.js";
import { Panes, queryOf } from "./panes.js";
import { Past } from "./past.js";
import { keep, recall } from "./storage.js";
import { Talk } from "./talk.js";

/**
 * Something other than the player's orders that the map is being used for.
 * @typedef {object} Mode
 * @property {string} name
 * @property {Node[]} bar what stands under the map meanwhile
 * @property {(space: string) => void} [onSpace]
 * @property {(change: import("./chooser.js").Change) => void} [onChange]
 * @property {() => void} [leave]
 */

export class Table {
  /** @type {Mode | undefined} */
  mode;
  element;
  game;
  board;
  chooser;
  panes;
  #present;
  #bar = make("div", "mode-bar");
  #turn = turn();
  /** A form has been sent, and a reload would keep its answer from being shown. */
  #isLeaving = false;
  #orders;
  #past = new Past(this);
  /** @type {Talk | undefined} */
  #talk;

  /** @param {HTMLElement} element */
  constructor(element) {
    const head = find(document, "#game-head", HTMLElement);
    this.element = element;
    this.game = head.dataset.game ?? "";
    this.board = new Board(find(element, ".map", HTMLElement));
    this.#present = this.board.svg;
    this.chooser = new Chooser(find(element, ".chooser", HTMLElement), this.board);
    this.panes = new Panes(
      () => this.#talk?.look(),
      (query) => this.#talk?.open(`${this.game}/letters${query}`, true),
    );
    this.#orders = new Orders(this);
    const talk = document.getElementById("talk");
    if (talk) this.#talk = new Talk(this, talk);
    // The address may be that of a form, which must not be sent again.
    this.panes.show(
      this.panes.front,
      queryOf(talk?.querySelector(".thread")?.getAttribute("data-address")),
    );
    find(element, "#map", HTMLElement).after(this.#bar);

    this.board.onSpace = (space) =>
      this.mode ? this.mode.onSpace?.(space) : this.chooser.tap(space);
    this.chooser.onOther = (space) => this.#orders.turnToUnit(space);
    this.chooser.onChange = (change) =>
      this.mode ? this.mode.onChange?.(change) : this.#orders.tap(change);
    on(element, "click", "[data-past]", HTMLElement, (link, event) => {
      event.preventDefault();
      history.pushState({ ...history.state, isPast: true }, "");
      this.#past.show(link.dataset.past ?? "");
    });
    addEventListener("submit", (event) => (this.#isLeaving = !event.defaultPrevented));
    addEventListener("pageshow", () => (this.#isLeaving = false));
    addEventListener("popstate", () => this.mode?.name === "past" && this.enter());
    this.enter();
    this.#zoomAsBefore();
    addEventListener("chancery:fetched", () => turn() !== this.#turn && this.#turnOver());
    follow(head, (kind) => this.#hear(kind));
  }

  /** The level that orders are for, if the game has levels. */
  get level() {
    return this.#orders.filed?.fields.find(([name]) => name === "level")?.[1] ?? "";
  }

  /** @param {string[]} panes those that are wanted */
  address(...panes) {
    const query = new URLSearchParams(location.search);
    const power = this.#orders.filed?.fields.find(([name]) => name === "power")?.[1];
    // The site would otherwise show whichever power owes orders by now.
    if (power && turn() === this.#turn) query.set("power", power);
    for (const pane of panes) query.append("only", pane);
    return `${this.game}?${query}`;
  }

  /** @param {Mode} [mode] with none, the map shows the player's orders again */
  enter(mode) {
    const controls = () => [...this.#bar.querySelectorAll("button")];
    const focused = controls().findIndex((control) => control === document.activeElement);
    this.mode?.leave?.();
    const { view } = this.board.viewport;
    this.mode = mode;
    this.element.dataset.mode = mode?.name ?? "orders";
    this.#bar.replaceChildren(...(mode?.bar ?? []));
    controls()[focused]?.focus();
    this.chooser.offer([]);
    if (mode?.name !== "past") this.board.show(this.#present);
    if (!mode && !this.#orders.filed) this.board.draw(undefined);
    this.#orders.show();
    // The frame has changed its size on the way.
    this.board.viewport.show(view);
  }

  /**
   * @param {HTMLFormElement} form
   * @returns {boolean} whether it is seen to
   */
  takePlan(form) {
    if (!this.#orders.take(form)) return false;
    this.enter();
    this.panes.show("map");
    return true;
  }

  /** A phone opens close enough to tap. Within a season it comes back to where it was. */
  #zoomAsBefore() {
    const [key, viewport] = [`view ${this.game}`, this.board.viewport];
    const scene = () => [this.#turn, this.#orders.filed?.target, this.level, innerWidth].join();
    const kept = recall(key);
    if (kept?.scene === scene()) viewport.show(kept.view);
    else this.#closeIn();
    addEventListener("pagehide", () => keep(key, { scene: scene(), view: viewport.view }));
  }

  #closeIn() {
    if (matchMedia("(width < 62rem), (pointer: coarse)").matches)
      this.board.closeIn(this.chooser.reaches());
  }

  /** @param {string} kind */
  #hear(kind) {
    const isTalk = kind === "letter" || kind === "read";
    if (isTalk || kind === "back" || kind === "reset") this.#talk?.refresh();
    if (isTalk) return;
    this.#refreshGame();
    if (this.#orders.filed) this.#orders.refresh();
  }

  #refreshGame = patiently(() => fetchLive(this.address("game")));

  /** A season has been judged, or the player's part has changed. */
  #turnOver = patiently(async () => {
    if (turn() === this.#turn) return;
    const page = await fetchLive(this.address("map", "orders", "game"));
    const outline = (/** @type {Document} */ root) =>
      [".dock a", "#status"].map((part) => root.querySelectorAll(part).length).join();
    if (this.#isLeaving) return;
    // Whatever is typed or unsent is stored, so a reload loses nothing.
    if (outline(page) !== outline(document)) return location.reload();
    this.#turn = page.getElementById("game-head")?.dataset.turn;
    swap(page, "orders", "status", "game", "on-map", "other-powers");
    this.#present = document.importNode(find(page, ".map > svg", SVGSVGElement), true);
    this.board.show(this.#present);
    this.#orders.begin();
    this.enter();
    this.#closeIn();
    this.#talk?.renew();
    this.#past.forget();
    this.#past.show("report=latest", true);
  });
}
