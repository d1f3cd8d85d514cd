// Small helpers for finding and making elements.

/**
 * The element that the page is known to have.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
export function button(label, act) {
  const element = make("button", "quiet small", label);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * Listens on `parent`, so that what is inside it may be replaced.
 * @template {"click" | "submit" | "input" | "change" | "keydown"} K
 * @template {Element} T
 * @param {Element} parent
 * @param {K} type
 * @param {string} selector
 * @param {new () => T} kind
 * @param {(element: T, event: HTMLElementEventMap[K]) => void} act
 */
export function on(parent, type, selector, kind, act) {
  parent.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    // With one of these keys, a link is meant for a new tab.
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    if (element instanceof kind && !event.defaultPrevented)
      act(element, /** @type {HTMLElementEventMap[K]} */ (event));
  });
}

/**
 * Puts each of these elements of a fetched page in the place of its namesake, and keeps the focus.
 * @param {Document} page
 * @param {string[]} ids
 */
export function swap(page, ...ids) {
  const controls = (/** @type {Element} */ parent) => [...parent.querySelectorAll("a, button")];
  for (const id of ids) {
    const [old, fresh] = [document, page].map((root) => root.getElementById(id));
    if (!old || !fresh || gist(old) === gist(fresh)) continue;
    const [copy, focused] = [document.importNode(fresh, true), document.activeElement];
    const [place, scrolled] = [focused ? controls(old).indexOf(focused) : -1, old.scrollLeft];
    old.replaceWith(copy);
    copy.scrollLeft = scrolled;
    const heir = controls(copy)[place];
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
}

/**
 * Each form has a random key, which is no reason to take it from under a finger.
 * @param {Element} element
 */
function gist(element) {
  return element.outerHTML.replace(/name="key" value="[^"]*"/g, "");
}

/**
 * Says something at the top of the page, until it is dismissed.
 * @param {...(Node | string)} words
 */
export function alarm(...words) {
  const notice = make("p", "notice alarm toast", make("span", "", ...words));
  notice.role = "alert";
  notice.append(button("Close", () => notice.remove()));
  document.querySelector(".toast")?.remove();
  document.querySelector("main")?.append(notice);
}
