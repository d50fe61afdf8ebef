// Draws a page and prints its outline, each control as it is listed, and what each query finds.

import '../../../../bridge/page/early.js';
import { allControls, surfaceOf } from '../../../../bridge/page/control/controls.js';
import { find } from '../../../../bridge/page/control/find.js';
import { describe, elementOf } from '../../../../bridge/page/control/identity.js';
import { rescan } from '../../../../bridge/page/dom/scan.js';
import { forgetLayout } from '../../../../bridge/page/dom/tree.js';
import { partsAround, titleOf } from '../../../../bridge/page/outline/outline.js';

const quoted = (word, text) => (text ? ` ${word}${JSON.stringify(text)}` : '');

const listed = ({ role, name, nameFrom, context, nth, twins }) =>
  role +
  quoted('', name) +
  (nameFrom ? ` (${nameFrom})` : '') +
  quoted('in ', context) +
  (nth ? ` ${nth}/${twins}` : '');

/** Whatever is shown of a control must find it again. */
function isFound(el, { role, name, hint, context, nth }) {
  const { count, matches } = find({ use: 'point', role, name: name || hint, within: context, nth });
  return !(name || hint || context) || (count === 1 && elementOf(matches[0].handle.id) === el);
}

function outline() {
  const lines = [];
  let open = [];
  const controls = allControls().filter(surfaceOf);
  const lost = controls.filter((el) => !isFound(el, describe(el)));
  for (const el of controls) {
    const parts = [...partsAround(el)].reverse().filter((part) => part.kind !== 'cell' || titleOf(part));
    for (const [depth, part] of parts.entries())
      if (open[depth] !== part) lines.push(`${'  '.repeat(depth)}${part.kind}${quoted('', titleOf(part))}`);
    open = parts;
    lines.push(`${'  '.repeat(parts.length)}- ${listed(describe(el))}${lost.includes(el) ? ' LOST' : ''}`);
  }
  return lines;
}

/** A query is "name | within | nth | use | role"; its answer, the places of the matches among the listed controls. */
function answer(query) {
  const [name, within, nth, use, role] = query.split('|').map((part) => part.trim());
  const { matches } = find({ name, within, nth: Number(nth) || undefined, use: use || 'click', role });
  const controls = allControls().filter(surfaceOf);
  const places = matches.map(({ handle }) => `#${controls.indexOf(elementOf(handle.id)) + 1}`);
  return `${query} => ${places.join(' ') || 'none'}`;
}

/** Takes a page past the size at which the script takes short cuts. */
const ballast = Array.from({ length: 2500 }, () => document.createElement('meta'));

globalThis.printOutline = (text, setting) => {
  const [html, ...queries] = text.split('\n? ');
  document.head.replaceChildren(...(setting === 'in a large page' ? ballast : []));
  document.dir = setting === 'from right to left' ? 'rtl' : '';
  document.body.setHTMLUnsafe(html);
  forgetLayout();
  rescan();
  return [...outline(), ...queries.map(answer)].join('\n');
};
