// Forms whose labels no markup ties to their fields, and grids whose fields go by their columns.

import { between, boxMaker, div, each, FRAMES, pick, shuffled, sometimes } from './chance.js';

const LABELS = ['Street', 'Region', 'Mobile', 'Company name', 'Desk', 'Badge'];
const NOTES = ['<small>optional</small>', '(if known)', '<i style="color:#777">Kept private.</i>'];
const USES = ['fill', 'fill', 'check', 'check', 'select'];
const APART = ' &emsp;&emsp; ';

const inTwos = (items) => items.flatMap((_, i) => (i % 2 ? [] : [items.slice(i, i + 2)]));
const cells = (parts, style) => each(parts, (part) => div(part, style));
const column = (pairs, x) => pairs.map((pair) => pair[x]);

/** Each takes pairs of a label and its field, a source of stray notes, and a maker of boxes. */
const LAYOUTS = {
  'label before': (pairs, note) => each(pairs, ([label, field]) => `${label} ${field} ${note()}`, '<br>'),
  'label after': (pairs) => each(pairs, ([label, field]) => `${field} ${label}`, '<br>'),
  'label before, in rows': (pairs, note, box) =>
    each(pairs, ([label, field]) =>
      box(div(label, 'width:170px') + div(`${field} ${note()}`), 'display:flex;margin:8px 0'),
    ),
  'label far before': (pairs, _, box) =>
    each(pairs, (pair) =>
      box(cells(pair), 'display:flex;justify-content:space-between;border-bottom:1px solid #ccc;padding:6px'),
    ),
  'label before, in cells': (pairs, note) =>
    `<table>${each(pairs, ([label, field]) => `<tr><td>${label}<td>${field}<td>${note()}`)}</table>`,
  'two pairs in each row': (pairs) =>
    `<table>${each(inTwos(pairs), (two) => `<tr>${each(two.flat(), (part) => `<td width=130>${part}`)}`)}</table>`,
  'flat grid': (pairs) => div(cells(pairs.flat()), 'display:grid;gap:8px;grid-template-columns:150px 150px'),
  'label above': (pairs, note) =>
    each(pairs, ([label, field]) => `${div(label, 'margin-top:20px')}${field}${div(note())}`),
  'label above, in boxes': (pairs, note, box) =>
    each(pairs, ([label, field]) => box(div(label) + field + div(note()), 'margin:14px 0')),
  'label above, side by side': (pairs, note, box) =>
    div(
      each(pairs, ([label, field]) => box(div(label) + field + div(note()), 'width:150px')),
      'display:flex;flex-wrap:wrap;gap:18px',
    ),
  'label above, by breaks': (pairs) => each(pairs, (pair) => pair.join('<br>'), '<br><br>'),
  'label below': (pairs) => each(pairs, ([label, field]) => div(field, 'margin-top:24px') + div(label)),
  'label below, by padding': (pairs) => each(pairs, ([label, field]) => div(field, 'padding-top:24px') + div(label)),
  'label below, in boxes': (pairs, _, box) =>
    div(
      each(pairs, ([label, field]) => box(field + div(label), 'width:150px')),
      'display:flex;flex-wrap:wrap;gap:24px;margin-top:24px',
    ),
  'label drawn first': (pairs, _, box) =>
    each(pairs, ([label, field]) =>
      box(div(field) + div(label), 'display:flex;flex-direction:column-reverse;margin:16px 0'),
    ),
  'one line, label first': (pairs, note) =>
    div(each(pairs, (pair) => pair.join(''), APART) + APART + note(), 'white-space:nowrap'),
  'one line, label last': (pairs, note) =>
    div(note() + APART + each(pairs, ([label, field]) => field + label, APART), 'white-space:nowrap'),
  'row of titles': (pairs) => `<table>${each([0, 1], (x) => `<tr><td>${column(pairs, x).join('<td>')}`)}</table>`,
  'lines of titles': (pairs, _, box) =>
    each(inTwos(pairs), (two) =>
      each([0, 1], (x) => box(cells(column(two, x), 'width:170px'), `display:flex;margin-top:${x ? 2 : 18}px`)),
    ),
  'two columns': (pairs, _, box) =>
    div(
      each([0, 1], (x) => box(cells(column(pairs, x), 'height:32px'))),
      'display:flex;gap:20px',
    ),
  placed: (pairs) =>
    div(
      shuffled(
        pairs.flatMap((pair, y) =>
          pair.map((part, x) => div(part, `position:absolute;top:${y * 36}px;inset-inline-start:${x * 150}px`)),
        ),
      ).join(''),
      'position:relative;height:200px',
    ),
  'label before, aligned to its end': (pairs, note) =>
    div(
      each(pairs, ([label, field]) => div(label, 'text-align:end') + div(`${field} ${note()}`)),
      'display:grid;gap:10px;grid-template-columns:160px auto',
    ),
  'label after, in columns': (pairs) =>
    div(
      each(pairs, ([label, field]) => `${field}${div(label)}`),
      'display:grid;gap:6px;grid-template-columns:auto 190px auto 190px;justify-content:start',
    ),
  'label before, floated': (pairs, note) =>
    each(pairs, ([label, field]) => `${div(label, 'float:inline-start;clear:both;width:160px')}${field} ${note()}<br>`),
  'label above, with hints': (pairs) =>
    each(
      pairs,
      ([label, field]) =>
        `${div(label, 'margin-top:16px')}${div(field)}${div('Shown to others', 'font-size:11px;color:#666')}`,
    ),
  'label above, in sections': (pairs) =>
    each(
      inTwos(pairs),
      (two, i) => `<h3>Part ${i + 1}</h3>${each(two, ([label, field]) => div(label, 'margin-top:12px') + field)}`,
    ),
  'label below, in cells': (pairs) =>
    `<table style="margin-top:24px">${each([1, 0], (x) => `<tr><td>${column(pairs, x).join('<td>')}`)}</table>`,
  terms: (pairs) =>
    `<dl>${each(pairs, ([label, field]) => `<dt style="margin-top:14px">${label}<dd style="margin:0">${field}`)}</dl>`,
  items: (pairs, note) => `<ul>${each(pairs, ([label, field]) => `<li>${label} ${field} ${note()}`)}</ul>`,
  'before and above, mixed': (pairs) =>
    each(pairs, ([label, field], i) => div(i % 2 ? `${label} ${field}` : div(label) + field, 'margin:18px 0')),
};

/** A field that has a label of its own, which must neither take a neighbour's nor lend its own. */
function labelled(name, field) {
  const id = `f${between(1, 1e6)}`;
  const hiding = pick([
    'display:none',
    'position:absolute;clip:rect(0 0 0 0);width:1px;height:1px;overflow:hidden',
    '',
  ]);
  return [`<label for=${id} style="${hiding}">${name}</label>`, field.replace(' data-of', ` id=${id} data-of`)];
}

function fieldOf(use, name) {
  if (use === 'check') return `<input type=checkbox data-of="${name}">`;
  return use === 'fill'
    ? `<input size=9 data-of="${name}">`
    : `<select data-of="${name}"><option>One<option>Two</select>`;
}

export function drawForm() {
  const [layout, frame, use] = [pick(Object.keys(LAYOUTS)), pick(Object.keys(FRAMES)), pick(USES)];
  const isMixed = sometimes(0.25);
  const names = shuffled(LABELS).slice(0, between(2, 5));
  const [wanted, tied] = [pick(names), sometimes(0.2) ? pick(names) : ''];
  const tag = pick(['span', 'b', 'label', 'font', '']);
  const mark = /after|below|last/.test(layout) ? '' : pick(['', '', ':', ' <span style="color:red">*</span>']);
  const pairs = names.map((name) => {
    const field = fieldOf(isMixed && name !== wanted ? pick(USES) : use, name);
    return name === tied ? labelled(name, field) : [tag ? `<${tag}>${name}${mark}</${tag}>` : name + mark, field];
  });
  const note = () => (sometimes(0.3) ? pick(NOTES) : '');
  const [lead, end] = [
    pick(['', '<p>Tell us more</p>', 'About you<br>']),
    pick(['', '<p>All set?</p>', '<p><button>Save</button></p>']),
  ];
  return {
    kind: `${layout}; ${use}; ${frame}`,
    html: `<h1>Profile</h1>${FRAMES[frame](lead + LAYOUTS[layout](pairs, note, boxMaker()) + end)}`,
    query: { use, name: wanted },
    right: wanted,
  };
}

const tableRows = (rows) => each(rows, (row) => `<tr><td>${row.join('<td>')}`);
const flexRow = (box, row, style = '') => box(cells(row, 'width:140px'), `display:flex;padding:3px;${style}`);

/** Each takes the titles, of which the first is over the records' names, and the rows. */
const GRIDS = {
  table: (titles, rows) => `<table><tr><th>${titles.join('<th>')}${tableRows(rows)}</table>`,
  'stacked titles': ([first, ...titles], rows) =>
    `<table><thead><tr><th rowspan=2>${first}<th colspan=${titles.length}>May<tr><th>${titles.join('<th>')}<tbody>${tableRows(rows)}</table>`,
  'a cell that spans the rows': (titles, [first, ...rows]) =>
    `<table><tr><th>Zone<th>${titles.join('<th>')}<tr><td rowspan=${rows.length + 1}>North<td>${first.join('<td>')}${tableRows(rows)}</table>`,
  'titles in a table of their own': (titles, rows) =>
    `<table width=700 style="table-layout:fixed"><tr><th>${titles.join('<th>')}</table><table width=700 style="table-layout:fixed">${tableRows(rows)}</table>`,
  'plain titles': ([, ...titles], rows) => `<table>${tableRows([['', ...titles], ...rows])}</table>`,
  boxes: (titles, rows, box) => div(flexRow(box, titles, 'font-weight:bold') + each(rows, (row) => flexRow(box, row))),
  'boxes under a head': (titles, rows, box) =>
    div(flexRow(box, titles, 'background:#ddd') + div(each(rows, (row) => flexRow(box, row)))),
  'flat grid': (titles, rows) =>
    div(
      cells(titles, 'font-weight:bold') + cells(rows.flat()),
      `display:grid;gap:6px;grid-template-columns:repeat(${titles.length},140px)`,
    ),
};

export function drawGrid() {
  const [layout, frame, use] = [pick(Object.keys(GRIDS)), pick(Object.keys(FRAMES)), pick(['fill', 'check'])];
  const [titles, names] = [
    shuffled(LABELS).slice(0, between(1, 3)),
    shuffled(['Ada', 'Ben', 'Cleo', 'Dev']).slice(0, between(2, 4)),
  ];
  const [title, name, isGone] = [pick(titles), pick(names), sometimes(0.2)];
  const cell = (row, over) => (isGone && row === name && over === title ? 'n/a' : fieldOf(use, `${row} ${over}`));
  const rows = names.map((row) => [row, ...titles.map((over) => cell(row, over))]);
  return {
    kind: `grid, ${layout}; ${use}; ${frame}`,
    html: `<h1>Staff</h1>${FRAMES[frame](GRIDS[layout](['Person', ...titles], rows, boxMaker()))}`,
    query: { use, name: title, within: name },
    right: isGone ? '' : `${name} ${title}`,
  };
}
