// Timers are numbered in turn across a document's worlds, so a gap in the numbers shows that the page has set one.

/** How many of the numbers are ours. */
export let ownTimers = 0;

export function nextTimerId() {
  ownTimers++;
  const id = setTimeout(() => {});
  clearTimeout(id);
  return id;
}
