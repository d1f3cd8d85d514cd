// What the designer's page draws on the map: a pin for each space, which can be dragged, and what is wrong.

import { shape } from "./dom.js";

/** @typedef {import("./viewport.js").Point} Point */
/** @typedef {{ code: string, name: string, at: [number, number], is_faulty: boolean }} Pin */
/**
 * @typedef {object} Overlay
 * @property {Pin[]} pins
 * @property {[string, string][]} crossings
 * @property {string | null} chosen
 * @property {string[]} neighbors
 * @property {boolean} has_geography
 */

/** A pin that has moved less than this, in pixels, was only tapped. */
const SLACK = 6;

export class Pins {
  /** @type {(space: string, at: Point) => void} */
  onDrop = () => {};
  #board;
  #layer = shape("g", { id: "pins", "aria-hidden": "true" });
  #hasGeography = false;

  /** @param {import("./map.js").Board} board */
  constructor(board) {
    this.#board = board;
    this.#layer.addEventListener("pointerdown", (event) => this.#press(event));
    // Or a phone would scroll the page under the finger.
    this.#layer.addEventListener(
      "touchmove",
      (event) => this.#dragged(event) && event.preventDefault(),
      { passive: false },
    );
  }

  /** @param {Overlay} overlay */
  show({ pins, crossings, chosen, neighbors, has_geography }) {
    const places = new Map(pins.map((pin) => [pin.code, pin.at]));
    const line = (/** @type {string} */ kind, /** @type {(string | null)[]} */ ends) => {
      const [from, to] = ends.map((code) => places.get(code ?? ""));
      return from && to ? shape("path", { class: kind, d: `M${from} L${to}` }) : [];
    };
    this.#hasGeography = has_geography;
    this.#layer.replaceChildren(
      ...crossings.flatMap((ends) => line("crossing", ends)),
      ...neighbors.flatMap((code) => line("border", [chosen, code])),
      ...pins.filter((pin) => pin.is_faulty).map((pin) => dot("fault", pin.at)),
      ...pins.map((pin) => dot(pin.code === chosen ? "pin held" : "pin", pin.at, pin.code)),
    );
    this.#board.svg.append(this.#layer);
  }

  /** @param {Point} at where a new space is to be */
  propose({ x, y }) {
    this.#layer.querySelector(".new")?.remove();
    this.#layer.append(dot("pin held new", [x, y]));
  }

  /**
   * The pin that `event` would drag. A finger drags only the chosen one, or it could not pan a crowded map.
   * @param {PointerEvent | TouchEvent} event
   */
  #dragged(event) {
    const isMouse = event instanceof PointerEvent && event.pointerType === "mouse";
    const pin =
      event.target instanceof SVGElement &&
      event.target.closest(isMouse ? "[data-pin]" : ".held[data-pin]");
    return this.#hasGeography && pin instanceof SVGElement ? pin : undefined;
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const pin = this.#dragged(press);
    if (!pin || press.button !== 0) return;
    press.stopPropagation();
    const [done, viewport] = [new AbortController(), this.#board.viewport];
    const isMoved = (/** @type {PointerEvent} */ event) =>
      Math.hypot(event.x - press.x, event.y - press.y) > SLACK;
    const follow = (/** @type {PointerEvent} */ event) => {
      const { x, y } = viewport.unitsAt(event);
      if (isMoved(event)) pin.setAttribute("d", `M${x},${y}h0`);
    };
    const drop = (/** @type {PointerEvent} */ event) => {
      done.abort();
      if (event.type === "pointerup" && isMoved(event))
        this.onDrop(pin.dataset.pin ?? "", viewport.unitsAt(event));
    };
    addEventListener("pointermove", follow, { signal: done.signal });
    addEventListener("pointerup", drop, { signal: done.signal });
    addEventListener("pointercancel", drop, { signal: done.signal });
  }
}

/**
 * It is the round end of a line with no length, so that it keeps its size at any zoom.
 * @param {string} kind
 * @param {number[]} at
 * @param {string} [space]
 */
function dot(kind, at, space) {
  return shape("path", { class: kind, d: `M${at}h0`, ...(space && { "data-pin": space }) });
}
