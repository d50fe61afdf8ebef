// The text that a run brought onto the page.

import { perScan } from '../dom/scan.js';
import { snapshotLines } from '../dom/text.js';
import { mask } from '../outline/privacy.js';

export const lines = perScan(snapshotLines);

/** The text when the run began. @type {{ run: number, lines: string[] }} */
let baseline = { run: 0, lines: [] };
/** The text before the last click or key: a dialog that it opens blocks any later reading. @type {string[]} */
export let beforeInput = [];

/** @param {number} run */
export function noteRun(run) {
  if (baseline.run !== run) baseline = { run, lines: lines() };
}

export function noteInput() {
  beforeInput = lines();
}

/** The text that a run brought; all of it, in a document that came with the run. @param {{ run: number, resumed?: boolean }} request */
export function appeared({ run, resumed }) {
  return linesSince(baseline.run === run ? baseline.lines : resumed ? beforeInput : []);
}

/** Lines that are not in `before`. @param {string[]} before */
function linesSince(before) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  for (const line of before) seen.set(line, (seen.get(line) ?? 0) + 1);
  return snapshotLines()
    .filter((line) => {
      const left = seen.get(line) ?? 0;
      seen.set(line, left - 1);
      return left <= 0;
    })
    .slice(0, 400)
    .map(mask);
}
