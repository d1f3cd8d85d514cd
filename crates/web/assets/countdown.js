// Counts down to each deadline, by the site's clock and not the device's.

/** How far the site's clock is ahead, in milliseconds. */
let lead = 0;

/** @param {string} now the site's time */
export function setClock(now) {
  lead = Date.parse(now) - Date.now();
  countDown();
}

/** @param {number} seconds */
function words(seconds) {
  const [minutes, hours, days] = [60, 3600, 86400].map((size) => Math.floor(seconds / size));
  if (seconds <= 0) return "time is up";
  if (days) return `${days} d ${(hours ?? 0) % 24} h left`;
  if (hours) return `${hours} h ${(minutes ?? 0) % 60} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
}

/** @param {Element} time */
export function secondsTo(time) {
  return Math.ceil((Date.parse(time.getAttribute("datetime") ?? "") - Date.now() - lead) / 1000);
}

export function countDown() {
  for (const time of document.querySelectorAll("time.countdown")) {
    const left = secondsTo(time);
    if (time.textContent !== words(left)) time.textContent = words(left);
    time.classList.toggle("late", left < 3600);
  }
}

setInterval(countDown, 1000);
