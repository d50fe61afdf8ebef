// Asks a page about its controls, takes away its tags, roles, classes and label ties while keeping its look, and asks again.

import '../../../../bridge/page/early.js';
import { allControls, surfaceOf } from '../../../../bridge/page/control/controls.js';
import { controlsNamed } from '../../../../bridge/page/control/matching.js';
import { namesOf } from '../../../../bridge/page/control/names.js';
import { isInput, roleOf } from '../../../../bridge/page/dom/roles.js';
import { refresh } from '../../../../bridge/page/dom/scan.js';
import { forgetLayout } from '../../../../bridge/page/dom/tree.js';
import { piecesOf } from '../../../../bridge/page/outline/sight.js';

const MOST_TEXTS = 120;

/** Each field by its name, and each name that several controls have within each text. */
function questions() {
  const controls = allControls().filter((el) => roleOf(el) && surfaceOf(el) && namesOf(el).name);
  const twinNames = [...Map.groupBy(controls, (el) => namesOf(el).name)].filter(([, all]) => all.length > 1);
  const texts = [...new Set(piecesOf(document.body).map(({ text }) => text))].filter((text) => /\p{L}{3}/u.test(text));
  return [
    ...controls.filter(isInput).map((el) => ({ use: 'point', role: roleOf(el), name: namesOf(el).name })),
    ...texts
      .slice(0, MOST_TEXTS)
      .flatMap((within) => [
        { use: 'point', role: 'checkbox', within },
        ...twinNames.slice(0, 8).map(([name]) => ({ use: 'point', name, within })),
      ]),
  ];
}

function picked(query) {
  const { elements } = controlsNamed(query);
  return elements.length === 1 ? elements[0] : null;
}

function strip() {
  const elements = [...document.body.querySelectorAll(':not(svg *,script,style,option,optgroup)')];
  const looks = elements.map((el) => {
    const style = getComputedStyle(el);
    const drawn =
      style.display === 'none' ? ['display'] : [...style].filter((name) => !/^(--|transition|animation)/.test(name));
    return { css: drawn.map((name) => `${name}:${style.getPropertyValue(name)}`).join(';'), isKept: roleOf(el) !== '' };
  });
  for (const [i, el] of elements.entries()) {
    // No style can give a span, or draw a picture.
    const isKept = looks[i].isKept || el.matches('input,svg,img,br,iframe,details,[colspan],[rowspan]');
    const bare = isKept ? el : document.createElement('div');
    bare.removeAttribute('class');
    bare.style.cssText = looks[i].css;
    if (isKept) continue;
    bare.append(...el.childNodes);
    el.replaceWith(bare);
  }
  forgetLayout();
  refresh();
}

globalThis.compareStripped = () => {
  const answered = questions().flatMap((query) => (picked(query) ? [{ query, before: picked(query) }] : []));
  strip();
  const now = answered.map((answer) => ({ ...answer, after: picked(answer.query) }));
  const shown = (el) => el.cloneNode().outerHTML.replace(/ style="[^"]*"/, '');
  return JSON.stringify({
    asked: now.length,
    kept: now.filter(({ before, after }) => after === before).length,
    moved: now
      .filter(({ before, after }) => after && after !== before)
      .map(({ query, before, after }) => `${JSON.stringify(query)}: ${shown(before)} became ${shown(after)}`),
  });
};
