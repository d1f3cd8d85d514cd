// The orders of each power that the player runs, so that one map shows them all and a tap can turn to any.

import { askPage } from "./net.js";
import { filedIn } from "./taps.js";

/** @typedef {import("./taps.js").Filed} Filed */

/** @param {Filed | undefined} filed */
export function powerOf(filed) {
  return filed?.fields.find(([name]) => name === "power")?.[1] ?? "";
}

/** @param {Element} link to one power's orders */
export function powerIn(link) {
  return new URL(link.getAttribute("href") ?? "", location.href).searchParams.get("power") ?? "";
}

export class Powers {
  /** @type {Map<string, { page: Document, filed: Filed, spaces: string[] }>} as the site last said */
  #known = new Map();

  /** @param {Document} page with one power's orders pane */
  learn(page) {
    const filed = filedIn(page);
    if (!filed || !page.querySelector("#taps[data-open]")) return;
    /** @type {import("./chooser.js").Choice[]} */
    const units = filed.seasons.flatMap((season) => JSON.parse(season.choices));
    this.#known.set(powerOf(filed), {
      page,
      filed,
      spaces: units.flatMap((unit) => unit.space ?? []),
    });
  }

  forget() {
    this.#known.clear();
  }

  /**
   * @param {string} game
   * @param {string} level
   * @returns {Promise<Document[]>} the panes of those that are not in front
   */
  fetch(game, level) {
    const links = document.querySelector("#taps[data-open]")
      ? document.querySelectorAll("#other-powers a")
      : [];
    const pane = (/** @type {string} */ power) =>
      askPage(`${game}?${new URLSearchParams({ power, level, only: "orders" })}`);
    return Promise.all([...links].map(powerIn).map(pane));
  }

  /** @param {Filed} front */
  besides(front) {
    const season = (/** @type {Filed} */ filed) => filed.target.replace(` ${powerOf(filed)} `, " ");
    return [...this.#known.values()].filter(
      ({ filed }) => filed.target !== front.target && season(filed) === season(front),
    );
  }
}

/**
 * @param {(Element | undefined)[]} drawings each an element `plans`
 * @returns {Element | undefined} one with all that they hold
 */
export function together(drawings) {
  const [first, ...others] = drawings.flatMap((drawing) =>
    drawing ? [document.importNode(drawing, true)] : [],
  );
  for (const other of others) first?.append(...other.children);
  return first;
}
