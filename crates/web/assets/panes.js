// Which pane is in front. All stay in the page, and the address follows, so Back and Reload lose nothing.

import { find, on } from "./dom.js";

export class Panes {
  front = document.body.className.match(/pane-(\w+)/)?.[1] ?? "map";
  #changed;

  /**
   * @param {() => void} changed
   * @param {(query: string) => void} returned to another conversation, or to the list, by the browser's history
   */
  constructor(changed, returned) {
    this.#changed = changed;
    on(document.body, "click", "a[data-pane]", HTMLAnchorElement, (link, event) => {
      event.preventDefault();
      // As in other apps, a second tap on the tab goes back to its list.
      const isAgain = this.front === "talk" && link.dataset.pane === "talk";
      if (isAgain) returned("");
      this.show(link.dataset.pane ?? "map", isAgain ? {} : undefined);
    });
    addEventListener("popstate", (event) => {
      if (!event.state?.pane) return;
      this.show(event.state.pane);
      const { conversation, from } = Object.fromEntries(new URLSearchParams(location.search));
      returned(
        conversation ? `?${new URLSearchParams({ conversation, ...(from && { from }) })}` : "",
      );
    });
  }

  /**
   * @param {string} pane
   * @param {Record<string, string>} [talk] the conversation that is open now, if that has changed
   * @param {boolean} [isStep] Back returns from it
   */
  show(pane, talk, isStep = false) {
    const url = new URL(find(document, `.dock [data-pane=${pane}]`, HTMLAnchorElement).href);
    const query = new URLSearchParams(location.search);
    for (const name of [
      "sent",
      "to",
      "words",
      "before",
      "around",
      ...(talk ? ["conversation", "from"] : []),
    ])
      query.delete(name);
    for (const [name, value] of Object.entries(talk ?? {})) query.set(name, value);
    url.search = `${query}`;
    history[isStep && url.href !== location.href ? "pushState" : "replaceState"]({ pane }, "", url);
    document.body.classList.replace(`pane-${this.front}`, `pane-${pane}`);
    this.front = pane;
    for (const link of document.querySelectorAll(".dock a"))
      link.ariaCurrent = link.getAttribute("data-pane") === pane ? "page" : "false";
    this.#changed();
  }

  /**
   * Back returns from any conversation to the list.
   * @param {string | undefined} address of the conversation, or nothing for the list
   */
  talkIn(address) {
    this.show("talk", queryOf(address), !new URLSearchParams(location.search).has("conversation"));
  }
}

/** @param {string | null | undefined} address */
export function queryOf(address) {
  return Object.fromEntries(new URL(address ?? "/", location.href).searchParams);
}
