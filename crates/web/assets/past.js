// Steps through the judged seasons on the table's own map.

import { alarm, button, find, make } from "./dom.js";
import { Refusal, Unreachable, askPage } from "./net.js";

export class Past {
  #table;
  /** @type {Map<string, Promise<Document>>} by query */
  #pages = new Map();
  #wanted = "";

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** After a judging, no season's neighbours are what they were. */
  forget() {
    this.#pages.clear();
  }

  /** @param {string} query */
  #fetch(query) {
    const level = new URLSearchParams(location.search).get("level") ?? this.#table.level;
    const address = `${this.#table.game}/past?${query}&level=${encodeURIComponent(level)}`;
    const page = this.#pages.get(query) ?? askPage(address);
    this.#pages.set(query, page);
    page.catch(() => this.#pages.delete(query));
    return page;
  }

  /**
   * @param {string} query
   * @param {boolean} [isNews] it has just been judged, and nobody has asked for it
   */
  async show(query, isNews = false) {
    this.#wanted = query;
    try {
      const season = document.importNode(
        find(await this.#fetch(query), "#past", HTMLElement),
        true,
      );
      if (this.#wanted === query) this.#enter(season, isNews);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unreachable)) throw error;
      if (!isNews) alarm(error.message);
    }
  }

  /**
   * @param {HTMLElement} season
   * @param {boolean} isNews
   */
  #enter(season, isNews) {
    const [table, { title = "", report = "", previous, next }] = [this.#table, season.dataset];
    const results = make("section", "past-results", find(season, ".results", HTMLElement));
    const why = make(
      "div",
      "why-card",
      isNews
        ? "The results are in. Tap a unit to see why, or Now to go on."
        : "Tap a unit to see why.",
    );
    why.role = "status";
    const step = (
      /** @type {string} */ sign,
      /** @type {string} */ label,
      /** @type {string | undefined} */ query,
    ) =>
      Object.assign(
        button(sign, () => this.show(query ?? "")),
        { ariaLabel: label, disabled: !query },
      );
    const link = Object.assign(make("a", "", title), { href: report });
    table.enter({
      name: "past",
      bar: [
        step("‹", "The season before", previous),
        make("p", "", link),
        step("›", "The season after", next),
        button("Now", () => (history.state?.isPast ? history.back() : table.enter())),
      ],
      onSpace: (space) => explain(why, results, space),
      leave: () => [why, results].forEach((element) => element.remove()),
    });
    table.board.show(find(season, ".map > svg", SVGSVGElement));
    table.board.play();
    find(table.element, ".map", HTMLElement).append(why);
    find(table.element, ".side", HTMLElement).prepend(results);
    if (previous) this.#fetch(previous);
  }
}

/**
 * @param {HTMLElement} card
 * @param {HTMLElement} results
 * @param {string} space
 */
export function explain(card, results, space) {
  const verdicts = [...results.querySelectorAll(".verdict")].filter(
    (verdict) => verdict.getAttribute("data-space") === space,
  );
  const parts = verdicts.flatMap((verdict) => [...verdict.querySelectorAll("summary .order, p")]);
  card.replaceChildren(...parts.map((part) => part.cloneNode(true)));
  if (parts.length === 0) card.append("No unit there had an order.");
}
