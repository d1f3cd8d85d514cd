// The map: it pans and zooms, and says which space was clicked.

import { button, find, make } from "./dom.js";

/** @typedef {{ x: number, y: number }} Point */

const CLOSEST = 8;
/** The widest map, in pixels, that is too small for a finger. */
const SMALL = 600;
const STEP = 1.6;
/** A pointer that has moved further than this, in pixels, was dragging. */
const SLACK = 6;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Board {
  /** @type {(space: string) => void} */
  onSpace = () => {};
  #frame;
  #svg;
  #whole;
  #view = { x: 0, y: 0, scale: 1 };
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travel = 0;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    const svg = find(frame, "svg", SVGSVGElement);
    this.#frame = frame;
    this.#svg = svg;
    this.#whole = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
    svg.tabIndex = 0;
    svg.role = "group";
    svg.ariaLabel = `${svg.querySelector("title")?.textContent}. Plus and minus zoom, and the arrows pan.`;
    const controls = [
      this.#control("+", "Zoom in", STEP),
      this.#control("−", "Zoom out", 1 / STEP),
    ];
    frame.append(make("div", "zoom", ...controls));

    svg.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    svg.addEventListener("click", (event) => this.#click(event));
  }

  /**
   * Marks these spaces with a class, and no others.
   * @param {string} mark
   * @param {(string | undefined)[]} spaces
   */
  mark(mark, spaces) {
    for (const element of this.#svg.querySelectorAll(`.${mark}`)) element.classList.remove(mark);
    for (const space of spaces) this.#svg.getElementById(`space-${space}`)?.classList.add(mark);
  }

  /**
   * On a screen too small to tap the whole map, shows the units in these spaces and their neighbours.
   * @param {string[]} spaces
   */
  closeIn(spaces) {
    const box = this.#svg.getBoundingClientRect();
    const byId = (/** @type {string} */ id) => this.#svg.getElementById(id);
    const pieces = spaces.flatMap((it) => byId(`unit-${it}`) ?? byId(`space-${it}`) ?? []);
    const edges = pieces.map((it) => it.getBoundingClientRect());
    if (box.width > SMALL || edges.length === 0) return;
    const left = Math.min(...edges.map((it) => it.left));
    const right = Math.max(...edges.map((it) => it.right));
    const top = Math.min(...edges.map((it) => it.top));
    const bottom = Math.max(...edges.map((it) => it.bottom));
    const share = Math.max((right - left) / box.width, (bottom - top) / box.height);
    const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.#zoom(1 / (share + 0.25), middle);
    this.#pan(box.x + box.width / 2 - middle.x, box.y + box.height / 2 - middle.y);
  }

  /** @param {string} source an SVG with the element `plans`, and the letters that it uses */
  showPlans(source) {
    const drawing = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const plans = find(drawing, "#plans", SVGGElement);
    plans.append(...drawing.querySelectorAll("defs"));
    this.#svg.getElementById("plans")?.replaceWith(plans);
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
    const [box, view] = [this.#svg.getBoundingClientRect(), this.#view];
    const scale = Math.min(Math.max(view.scale * factor, 1), CLOSEST);
    const shrink = 1 / view.scale - 1 / scale;
    view.x += this.#whole.width * shrink * (about ? (about.x - box.x) / box.width : 0.5);
    view.y += this.#whole.height * shrink * (about ? (about.y - box.y) / box.height : 0.5);
    view.scale = scale;
    this.#pan(0, 0);
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  #pan(right, down) {
    const [whole, view] = [this.#whole, this.#view];
    const [width, height] = [whole.width / view.scale, whole.height / view.scale];
    const unit = width / this.#svg.getBoundingClientRect().width;
    view.x = Math.min(Math.max(view.x - right * unit, 0), whole.width - width);
    view.y = Math.min(Math.max(view.y - down * unit, 0), whole.height - height);
    this.#svg.setAttribute("viewBox", `${view.x} ${view.y} ${width} ${height}`);
    this.#frame.classList.toggle("zoomed", view.scale > 1.001);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#pointers.size === 0) this.#travel = 0;
    if (event.button === 0) this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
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
   * A plain wheel still scrolls the page. A pinch on a touchpad comes with the control key.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#zoom(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 100), event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && this.#view.scale > 1) this.#pan(arrow[0] * 60, arrow[1] * 60);
    else if (event.key === "+" || event.key === "=") this.#zoom(STEP);
    else if (event.key === "-") this.#zoom(1 / STEP);
    else return;
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.#travel > SLACK || !(event.target instanceof Element)) return;
    const piece = event.target.closest(
      "[id^=space-], [id^=unit-], [id^=dislodged-], [id^=device-]",
    );
    if (piece) this.onSpace(piece.id.slice(piece.id.indexOf("-") + 1));
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
