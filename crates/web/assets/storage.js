// What must outlive a page: drafts, and what has not been sent yet. Each account has its own.

const PREFIX = `${document.body.dataset.account ?? ""} `;
/** How long an entry is kept, in milliseconds. */
const LIFE = 90 * 24 * 3600 * 1000;

/**
 * A browser may refuse storage, or have none left.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  return attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "").value);
}

/**
 * @param {string} key
 * @param {unknown} value nothing, to forget it
 * @returns {boolean} whether it is kept
 */
export function keep(key, value) {
  const kept = attempt(() => {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ value, at: Date.now() }));
    return true;
  });
  return kept ?? false;
}

/**
 * The keys that begin with `start`, in order.
 * @param {string} start
 */
export function keysOf(start) {
  const all = attempt(() => Object.keys(localStorage)) ?? [];
  const own = all.filter((key) => key.startsWith(PREFIX + start));
  return own.map((key) => key.slice(PREFIX.length)).sort();
}

export function forgetTheOld() {
  for (const key of keysOf("")) {
    const at = attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? "").at);
    if (at < Date.now() - LIFE) keep(key, undefined);
  }
}

export function forgetAll() {
  for (const key of keysOf("")) keep(key, undefined);
}
