// The map: it lights up what may be tapped, shows plans and moves, and says which space was meant.

import { find, shape } from "./dom.js";
import { sketch } from "./sketch.js";
import { Viewport, distance } from "./viewport.js";

/** @typedef {import("./viewport.js").Point} Point */

/** A finger's width, in pixels. */
const FINGER = 44;
/** The widest that a target gets in the map's own units, or far out it would cover its neighbours. */
const WIDEST_TARGET = 52;
/** A unit's width in the map's units, and the fewest pixels that it is shown in. */
const [UNIT, LEAST_UNIT] = [26, 20];

export class Board {
  /** @type {(space: string) => void} */
  onSpace = () => {};
  viewport;
  svg;
  #frame;
  /** @type {WeakMap<SVGSVGElement, { width: number, height: number }>} */
  #sizes = new WeakMap();
  #targets = shape("g", { id: "targets" });

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
    this.svg = find(frame, "svg", SVGSVGElement);
    frame.classList.add("movable");
    this.viewport = new Viewport(frame, (viewBox, scale) => this.#fit(viewBox, scale));
    frame.addEventListener("click", (event) => this.#click(event));
    this.show(this.svg);
  }

  /** @param {SVGSVGElement} svg another map of the same board, which takes this one's place and zoom */
  show(svg) {
    const { width, height } = this.#sizes.get(svg) ?? svg.viewBox.baseVal;
    this.#sizes.set(svg, { width, height });
    svg.tabIndex = 0;
    svg.role = "group";
    svg.ariaLabel = `${svg.querySelector("title")?.textContent}. Plus and minus zoom, and the arrows pan.`;
    if (svg !== this.svg) this.svg.replaceWith(svg);
    this.svg = svg;
    this.offer([], []);
    this.viewport.frame({ width, height });
  }

  /**
   * @param {string} viewBox
   * @param {number} scale
   */
  #fit(viewBox, scale) {
    this.svg.setAttribute("viewBox", viewBox);
    const growth = Math.min(Math.max(LEAST_UNIT / UNIT / scale, 1.2), 2.4);
    this.#frame.style.setProperty("--growth", growth.toFixed(2));
    for (const target of this.#targets.children) target.setAttribute("r", `${this.#reach}`);
  }

  get #reach() {
    return Math.min(FINGER / this.viewport.scale, WIDEST_TARGET) / 2;
  }

  /** What the spaces and units are drawn in. */
  get #world() {
    return this.svg.querySelector("#spaces")?.parentElement;
  }

  /**
   * @param {string} space
   * @param {boolean} [isOrdered] a unit that must retreat from it is meant, if there is one
   * @returns {Point | undefined}
   */
  place(space, isOrdered = false) {
    const kinds = isOrdered ? ["dislodged", "unit", "space"] : ["unit", "space"];
    const found = kinds.map((kind) => this.svg.getElementById(`${kind}-${space}`)).find(Boolean);
    return pointOf(found, "data-at");
  }

  /**
   * @param {string[]} spaces those that may be tapped next
   * @param {string[]} chosen those that have been. With none, the units to order are offered
   */
  offer(spaces, chosen) {
    for (const [mark, marked] of Object.entries({
      offered: chosen.length > 0 ? spaces : [],
      chosen,
    })) {
      for (const element of this.svg.querySelectorAll(`.${mark}`)) element.classList.remove(mark);
      for (const space of marked) this.svg.getElementById(`space-${space}`)?.classList.add(mark);
    }
    const targets = [...new Set(spaces)].flatMap((space) => {
      const at = this.place(space, chosen.length === 0 || space === chosen[0]);
      return at ? shape("circle", { cx: at.x, cy: at.y, r: this.#reach, "data-space": space }) : [];
    });
    this.#targets.replaceChildren(...targets);
    this.#targets.classList.toggle("lit", chosen.length > 0);
    this.#world?.querySelector("#spaces")?.after(this.#targets);
  }

  /**
   * Shows all these spaces, and little else.
   * @param {string[]} spaces
   */
  frameAround(spaces) {
    const places = spaces.flatMap((space) => this.place(space) ?? []);
    const span = (/** @type {number[]} */ all) => Math.max(...all) - Math.min(...all) + 3 * UNIT;
    const { width, height } = this.viewport.box;
    const [across, down] = [places.map(({ x }) => x), places.map(({ y }) => y)].map(span);
    this.viewport.center(middle(places), Math.min(width / (across ?? 1), height / (down ?? 1)));
  }

  /**
   * Shows these units so close that their targets are a finger apart. To fit more of them in, it
   * steps back for as long as each target is still a finger wide.
   * @param {string[][]} groups each unit's space, and then those that it can go to
   */
  closeIn(groups) {
    const places = groups.map((group) =>
      [...new Set(group)].flatMap((space) => this.place(space) ?? []),
    );
    const gaps = places.flatMap((group) =>
      group.flatMap((one, index) => group.slice(0, index).map((other) => distance(one, other))),
    );
    const units = places.flatMap((group) => group.slice(0, 1));
    if (units.length === 0) return;
    const gap = Math.max(Math.min(WIDEST_TARGET, ...gaps), UNIT + 8);
    const views = [gap, (gap + WIDEST_TARGET) / 2, WIDEST_TARGET].map((size) => {
      const scale = FINGER / size;
      const side = (/** @type {number} */ pixels) => (pixels - 2 * FINGER) / scale;
      return {
        scale,
        shown: mostWithin(units, side(this.viewport.box.width), side(this.viewport.box.height)),
      };
    });
    const best = views.reduce((one, other) =>
      other.shown.length > one.shown.length ? other : one,
    );
    this.viewport.center(middle(best.shown), best.scale);
  }

  /** @param {string[]} spaces they are brought to the middle of the frame, as far as the zoom allows */
  reveal(spaces) {
    const places = spaces.flatMap((space) => this.place(space) ?? []);
    if (places.length > 0) this.viewport.center(middle(places));
  }

  /**
   * @param {Element | undefined} plans as the site has drawn them
   * @param {import("./sketch.js").Tap[]} [taps] later ones, which it has not drawn yet
   */
  draw(plans, taps = []) {
    const drawing = plans ? document.importNode(plans, true) : shape("g", { id: "plans" });
    for (const tap of taps) {
      const own = [...drawing.children].filter(
        (plan) => plan.getAttribute("data-for") === tap.spaces[0],
      );
      for (const plan of own) plan.remove();
      drawing.append(sketch(tap, this));
    }
    this.svg.querySelector("#plans")?.remove();
    this.#world?.append(drawing);
  }

  /**
   * Slides each unit to where it went. One that was turned back sets out, and returns.
   * @param {string} [space] only the unit that was there
   * @returns {boolean} whether any sets out
   */
  play(space) {
    const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 900;
    const units = [...this.svg.querySelectorAll("[data-to], [data-toward]")].filter(
      (unit) => space === undefined || unit.id.slice(unit.id.indexOf("-") + 1) === space,
    );
    for (const unit of units) {
      const [from, to, toward] = ["data-at", "data-to", "data-toward"].map((name) =>
        pointOf(unit, name),
      );
      const goal = to ?? toward;
      if (!from || !goal) continue;
      const step = (/** @type {number} */ share) =>
        `${(goal.x - from.x) * share}px ${(goal.y - from.y) * share}px`;
      const translate = (to ? [0, 1] : [0, 0.45, 0]).map(step);
      unit.animate(
        { translate },
        { duration, delay: duration / 3, easing: "ease-in-out", fill: "forwards" },
      );
    }
    return units.length > 0;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.viewport.wasDragged || !(event.target instanceof SVGElement)) return;
    const gap = (/** @type {Element} */ target) => {
      const { x, y, width } = target.getBoundingClientRect();
      return distance(event, { x: x + width / 2, y: y + width / 2 }) - width / 2;
    };
    const [nearest] = [...this.#targets.children]
      .filter((target) => gap(target) <= 0)
      .sort((one, other) => gap(one) - gap(other));
    const piece = event.target.closest("[id^=unit-], [id^=dislodged-], [id^=device-]");
    const code = (/** @type {Element | null} */ element) =>
      element?.id.slice(element.id.indexOf("-") + 1);
    const space =
      code(piece) ??
      nearest?.getAttribute("data-space") ??
      code(event.target.closest("[id^=space-]"));
    if (space) this.onSpace(space);
  }
}

/**
 * The element `plans` of a picture, with the letters that it uses.
 * @param {ParentNode | string} source
 */
export function plansIn(source) {
  const root =
    typeof source === "string" ? new DOMParser().parseFromString(source, "image/svg+xml") : source;
  const plans = root.querySelector("#plans");
  if (!plans) return undefined;
  const copy = document.importNode(plans, true);
  for (const use of plans.querySelectorAll("use")) {
    const letter = plans.closest("svg")?.querySelector(use.getAttribute("href") ?? "");
    if (letter) copy.appendChild(shape("defs", {})).append(document.importNode(letter, true));
  }
  return copy;
}

/**
 * @param {Element | undefined} plans
 * @returns {string[]} the spaces whose units they are for
 */
export function orderedIn(plans) {
  return [...(plans?.children ?? [])].flatMap((plan) => plan.getAttribute("data-for") ?? []);
}

/**
 * @param {Element | null | undefined} element
 * @param {string} attribute
 * @returns {Point | undefined}
 */
function pointOf(element, attribute) {
  const [x, y] = element?.getAttribute(attribute)?.split(" ").map(Number) ?? [];
  return x === undefined || y === undefined ? undefined : { x, y };
}

/** @param {Point[]} points */
function middle(points) {
  const half = (/** @type {number[]} */ values) => (Math.min(...values) + Math.max(...values)) / 2;
  return { x: half(points.map((point) => point.x)), y: half(points.map((point) => point.y)) };
}

/**
 * The most of `points` that fit in a window of this size, and at least one.
 * @param {Point[]} points
 * @param {number} width
 * @param {number} height
 */
function mostWithin(points, width, height) {
  const corners = points.flatMap(({ x }) => points.map(({ y }) => ({ x, y })));
  const fitting = corners.map(({ x, y }) =>
    points.filter(
      (point) => point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height,
    ),
  );
  return fitting.reduce(
    (most, some) => (some.length > most.length ? some : most),
    points.slice(0, 1),
  );
}
