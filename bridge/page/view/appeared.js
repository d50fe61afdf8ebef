// The text that a run brought onto the page.

import { mask } from '../control/privacy.js';
import { perScan, scan } from '../dom/scan.js';
import { snapshot } from '../dom/snapshot.js';
import { linesOf, wholePage, wordsIn } from '../dom/text.js';
import { byWeight, compact, inRows } from './telling.js';

const MOST_LINES = 400;

const latest = perScan(snapshot);
export const lines = perScan(() => wordsIn(latest()));

/** The page when the run began. @type {{ run: number, lines: Line[] }} */
let baseline = { run: 0, lines: [] };
/**
 * The page before the last click or key, or when a run last began: a dialog blocks any later reading.
 * @type {{ lines: Line[], elements: Element[] } | undefined}
 */
export let beforeInput;

/** @param {number} run */
export function noteRun(run) {
  if (baseline.run === run) return;
  baseline = { run, lines: latest() };
  noteInput();
}

export function noteInput() {
  beforeInput = { lines: latest(), elements: scan().elements };
}

/** The text that a run brought; all of it, in a document that came with the run. @param {{ run: number, resumed?: boolean }} request */
export function appeared({ run, resumed }) {
  const before = baseline.run === run ? baseline.lines : resumed ? (beforeInput?.lines ?? []) : [];
  const now =
    scan().large && !before.length ? linesOf(wholePage(), { structure: true, limit: MOST_LINES }) : snapshot();
  const fresh = new Set(without(now, before));
  return byWeight(inRows(now, (line) => fresh.has(line)))
    .map(compact)
    .filter((text) => /[^| ]/.test(text))
    .slice(0, MOST_LINES)
    .map(mask);
}

/** Lines that are not in `before`, or are there fewer times. @param {Line[]} now @param {Line[]} before */
function without(now, before) {
  // A large page is read roughly, and then only the words can be compared.
  const key = now[0]?.rough || before[0]?.rough ? (/** @type {Line} */ line) => line.text : compact;
  /** @type {Map<string, number>} */
  const seen = new Map();
  for (const text of before.map(key)) seen.set(text, (seen.get(text) ?? 0) + 1);
  return now.filter((line) => {
    const left = seen.get(key(line)) ?? 0;
    seen.set(key(line), left - 1);
    return left <= 0;
  });
}
