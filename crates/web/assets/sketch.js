// Draws a tap at once, until the site's own drawing of it has come.

import { shape } from "./dom.js";

/**
 * @typedef {object} Tap
 * @property {string[]} spaces those that were tapped, the unit's first
 * @property {string} [mark] how the site says to draw it. An order that is taken back has none
 */

/** @typedef {import("./viewport.js").Point} Point */

const RING = 17;
const HEAD = 14;

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} along from `to` back towards `from`
 * @param {number} [aside]
 */
function before(from, to, along, aside = 0) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return `${to.x - x * along - y * aside} ${to.y - y * along + x * aside}`;
}

/**
 * @param {Tap} tap
 * @param {import("./map.js").Board} board
 */
export function sketch({ spaces, mark }, board) {
  const group = shape("g", { class: `sketch ${mark ?? ""}`, "data-for": spaces[0] ?? "" });
  const [from, other, goal] = spaces.map((space, index) => board.place(space, index === 0));
  if (!mark || !from) return group;
  const line = (/** @type {Point} */ to, /** @type {number} */ short) =>
    shape("path", {
      class: "line",
      d: `M${before(to, from, RING - 4)}L${before(from, to, short)}`,
    });
  if (mark === "arrow" && other) {
    const head = [
      before(from, other, 0),
      before(from, other, HEAD, 7),
      before(from, other, HEAD, -7),
    ];
    group.append(line(other, HEAD), shape("path", { d: `M${head.join("L")}z` }));
  } else if (mark === "support" && other && goal) {
    const meeting = { x: (other.x + goal.x) / 2, y: (other.y + goal.y) / 2 };
    group.append(line(meeting, spaces[1] === spaces[2] ? RING : 0));
  } else {
    group.append(shape("circle", { class: "line", cx: from.x, cy: from.y, r: RING }));
  }
  if (mark === "removal")
    group.append(shape("path", { class: "line", d: `M${from.x - 12} ${from.y + 12}l24 -24` }));
  if (mark === "army" || mark === "fleet") {
    group.appendChild(shape("text", { x: from.x, y: from.y + 7 })).textContent =
      mark === "army" ? "A" : "F";
  }
  return group;
}
