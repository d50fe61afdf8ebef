// The page's lines, for telling what has changed. Those of a large page are rough: Chrome reads them.

import { scan } from './scan.js';
import { pageLines, wordsIn } from './text.js';
import { isText } from './tree.js';
import { tidy } from './words.js';

/** `innerText` stops at a shadow root, and gives all the text of what is not drawn. @param {Document | ShadowRoot} root */
function roughTextOf(root) {
  if (root instanceof Document) return root.body?.innerText ?? '';
  /** @param {Node} node */
  const drawnText = (node) => {
    if (isText(node)) return root.host.checkVisibility() ? node.data : '';
    return node instanceof HTMLElement && node.checkVisibility() ? node.innerText : '';
  };
  return [...root.childNodes].map(drawnText).join('\n');
}

/** @returns {Line[]} */
export function snapshot() {
  if (!scan().large) return pageLines(0);
  return scan()
    .roots.flatMap((root) => roughTextOf(root).split('\n'))
    .map((line) => ({ text: tidy(line), prefix: '', parts: line.split('\t'), rough: true }));
}

export const snapshotLines = () => wordsIn(snapshot());
