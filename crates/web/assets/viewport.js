// Pans and zooms a picture within its frame.

import { button, make } from "./dom.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { scale: number }} View the top left corner, and the pixels to a unit */

const CLOSEST = 4;
const STEP = 1.6;
/** A pointer that has moved further than this, in pixels, was dragging. */
const SLACK = 10;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Viewport {
  /** @type {View} with no scale, the whole picture */
  view = { x: 0, y: 0, scale: 0 };
  #frame;
  #changed;
  #whole = { width: 1, height: 1 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;

  /**
   * @param {HTMLElement} frame
   * @param {(viewBox: string, scale: number) => void} changed
   */
  constructor(frame, changed) {
    this.#frame = frame;
    this.#changed = changed;
    const controls = [
      this.#control("+", "Zoom in", STEP),
      this.#control("−", "Zoom out", 1 / STEP),
    ];
    frame.append(make("div", "zoom", ...controls));
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.show(this.view)).observe(frame);
  }

  /** @param {{ width: number, height: number }} size of the picture */
  frame({ width, height }) {
    this.#whole = { width, height };
    this.#frame.style.setProperty("--shape", `${width} / ${height}`);
    this.show(this.view);
  }

  get wasDragged() {
    return this.#travel > SLACK;
  }

  get box() {
    return this.#frame.getBoundingClientRect();
  }

  get #least() {
    return Math.min(this.box.width / this.#whole.width, this.box.height / this.#whole.height);
  }

  get scale() {
    return Math.max(this.view.scale, this.#least);
  }

  /** @param {Point} point of the screen */
  unitsAt({ x, y }) {
    return {
      x: this.view.x + (x - this.box.x) / this.scale,
      y: this.view.y + (y - this.box.y) / this.scale,
    };
  }

  /** @param {View} wanted */
  show(wanted) {
    const [box, least] = [this.box, this.#least];
    if (!(least > 0)) return;
    const scale = Math.max(least, Math.min(wanted.scale, CLOSEST));
    const [width, height] = [box.width / scale, box.height / scale];
    const within = (/** @type {number} */ start, /** @type {number} */ room) =>
      room < 0 ? room / 2 : Math.min(Math.max(start, 0), room);
    const [x, y] = [
      within(wanted.x, this.#whole.width - width),
      within(wanted.y, this.#whole.height - height),
    ];
    this.view = { x, y, scale: scale > least * 1.001 ? scale : 0 };
    this.#frame.classList.toggle("zoomed", this.view.scale > 0);
    this.#changed(`${x} ${y} ${width} ${height}`, scale);
  }

  /**
   * @param {Point} middle
   * @param {number} [scale]
   */
  center({ x, y }, scale = this.scale) {
    this.show({ x: x - this.box.width / scale / 2, y: y - this.box.height / scale / 2, scale });
  }

  /**
   * @param {string} sign
   * @param {string} label
   * @param {number} factor
   */
  #control(sign, label, factor) {
    const control = button(sign, () => this.#zoom(factor));
    control.ariaLabel = label;
    return control;
  }

  /**
   * @param {number} factor
   * @param {Point} [about] the point of the screen that stays where it is
   */
  #zoom(factor, about) {
    const { x, y, width, height } = this.box;
    const [point, scale] = [
      about ?? { x: x + width / 2, y: y + height / 2 },
      Math.min(this.scale * factor, CLOSEST),
    ];
    const fixed = this.unitsAt(point);
    this.show({ x: fixed.x - (point.x - x) / scale, y: fixed.y - (point.y - y) / scale, scale });
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  #pan(right, down) {
    const { x, y, scale } = this.view;
    this.show({ x: x - right / this.scale, y: y - down / this.scale, scale });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#pointers.size === 0) this.#travel = 0;
    if (event.button === 0 && event.target instanceof SVGElement)
      this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), { x: event.x, y: event.y }];
    if (!from) return;
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    this.#travel += distance(from, to);
    if (other) this.#zoom(distance(to, other) / Math.max(distance(from, other), 1), other);
    else this.#pan(to.x - from.x, to.y - from.y);
  }

  /**
   * Where the page can scroll, a plain wheel does that. A pinch on a touchpad comes with the control key.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    const isOnPicture = event.target instanceof SVGElement;
    if (!isOnPicture || !(event.ctrlKey || event.metaKey || this.#frame.closest(".table"))) return;
    event.preventDefault();
    this.#zoom(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100), event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && this.view.scale > 0) this.#pan(arrow[0] * 60, arrow[1] * 60);
    else if (event.key === "+" || event.key === "=") this.#zoom(STEP);
    else if (event.key === "-") this.#zoom(1 / STEP);
    else return;
    event.preventDefault();
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
