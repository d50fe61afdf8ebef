// The requests that a page was making by itself before the probe came, which are known only by their timing.

/** Whether requests that began at these times come at a steady pace, or each as the last one ends. @param {{ startTime: number, responseEnd: number }[]} earlier @param {number} now */
export function isHabit(earlier, now) {
  const latest = earlier.toSorted((a, b) => a.startTime - b.startTime).slice(-4);
  const gaps = latest.slice(1).map((next, i) => next.startTime - latest[i].startTime);
  const [least, most] = [Math.min(...gaps), Math.max(...gaps)];
  const last = latest[latest.length - 1];
  const isSteady = least >= 50 && most <= 2 * least && now - last.responseEnd <= 2 * most + 1000;
  const isChain =
    gaps.length > 1 && gaps.every((gap, i) => gap > 500 && latest[i + 1].startTime - latest[i].responseEnd < 100);
  return gaps.length > 0 && (isSteady || isChain);
}

/** The addresses that the page was polling before the probe came. */
export function habits() {
  const fetched = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType('resource')).filter(
    ({ initiatorType }) => initiatorType === 'fetch' || initiatorType === 'xmlhttprequest',
  );
  return [...Map.groupBy(fetched, ({ name }) => name.split(/[?#]/)[0])]
    .filter(([, earlier]) => isHabit(earlier, performance.now()))
    .map(([address]) => address);
}
