// What a person would look at first: a message, then the dialog, drawer or form that is open.

import { allControls, surfaceOf } from '../control/controls.js';
import { isFixed } from '../dom/reach.js';
import { DIALOGS } from '../dom/roles.js';
import { queryAll, scan } from '../dom/scan.js';
import { boxOf, climb, holds, perCall } from '../dom/tree.js';
import { inViewport, isVisible } from '../dom/visible.js';
import { looksCovered } from '../hands/aim.js';

const MOST_TRIED = 150;

export const openDialogs = perCall(() => queryAll(DIALOGS).filter(isVisible));

/** The open dialogs. With none in the markup, the layers that are in reach while most of the page is covered. */
export const front = perCall(() => {
  if (openDialogs(0).length || scan().large) return openDialogs(0);
  const onScreen = allControls().filter((el) => surfaceOf(el) && inViewport(boxOf(surfaceOf(el) ?? el)));
  const inPage = onScreen.filter((el) => !climb(el, isFixed));
  const tried = inPage.slice(0, MOST_TRIED);
  if (inPage.length === onScreen.length || tried.filter(looksCovered).length * 2 <= tried.length) return [];
  const layers = new Set(onScreen.flatMap((el) => climb(el, isFixed) ?? []));
  return [...layers].filter((layer) => onScreen.some((el) => holds(layer, el) && !looksCovered(el)));
});

/** @param {Element} el */
export const isInFront = (el) => front(0).length > 0 && climb(el, (box) => front(0).includes(box)) !== null;
