// Draws seeded pages, and asks each the question whose answer its maker knows.

import '../../../../../bridge/page/early.js';
import { find } from '../../../../../bridge/page/control/find.js';
import { describe, elementOf } from '../../../../../bridge/page/control/identity.js';
import { rescan } from '../../../../../bridge/page/dom/scan.js';
import { forgetLayout } from '../../../../../bridge/page/dom/tree.js';
import { pick, seed, sometimes } from './chance.js';
import { drawForm, drawGrid } from './forms.js';
import { drawList } from './lists.js';

function picked(query) {
  const { count, matches } = find(query);
  return count === 1 ? elementOf(matches[0].handle.id) : null;
}

/** Whatever is shown of a control must find it again. */
function isLost(el) {
  const { role, name, context, nth } = describe(el);
  return name !== '' && picked({ use: 'point', role, name, within: context, nth }) !== el;
}

/** Rewrites the page and the query in letters that run from right to left. */
function inHebrewLetters(query) {
  const rewritten = (text) =>
    text?.replace(/[a-z]/gi, (letter) => String.fromCharCode(0x5d0 + Number.parseInt(letter, 36) - 10));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) walker.currentNode.data = rewritten(walker.currentNode.data);
  for (const el of document.querySelectorAll('[aria-label]')) el.ariaLabel = rewritten(el.ariaLabel);
  for (const el of document.querySelectorAll('input[value]')) el.value = rewritten(el.value);
  return { ...query, name: rewritten(query.name), within: rewritten(query.within) };
}

function judge(number) {
  seed(number);
  const page = pick([drawList, drawList, drawList, drawList, drawForm, drawForm, drawGrid])();
  document.dir = sometimes(0.3) ? 'rtl' : '';
  document.body.style.font = pick(['', '14px/1.5 sans-serif', '13px monospace']);
  document.body.setHTMLUnsafe(page.html);
  if (document.dir && sometimes(0.5)) page.query = inHebrewLetters(page.query);
  forgetLayout();
  rescan();
  const el = picked(page.query);
  const got = el ? (el.dataset.of ?? el.outerHTML) : '';
  let verdict = got === page.right ? (got ? 'right' : 'none') : got ? 'wrong' : 'refused';
  if (verdict !== 'wrong' && [...document.querySelectorAll('[data-of]')].some(isLost)) verdict = 'lost';
  const isFine = verdict === 'right' || verdict === 'none';
  return isFine ? { verdict } : { verdict, number, got, ...page, query: JSON.stringify(page.query), dir: document.dir };
}

globalThis.judgePages = (first, count) => JSON.stringify(Array.from({ length: count }, (_, i) => judge(first + i)));
