// Lists of records that anyone tells apart at a glance. A record is a name, a note and perhaps a button.

import { between, boxMaker, div, each, FRAMES, pick, shuffled, sometimes } from './chance.js';

const NAMES = ['Amber kiln', 'Birch wharf', 'Cedar loft', 'Dune works', 'Elm yard annex', 'Fern mill', 'Gull pier'];
const NOTES = ['active', 'Waiting for review', 'paused', '3 files', 'Owner', '£12.50'];
const PAINTS = ['border:1px solid #888', 'background:#e8e8f4', 'box-shadow:0 1px 4px #777', 'outline:1px solid #aaa'];

const cells = (parts, style) => each(parts, (part) => div(part, style));
const stack = (parts) => cells(parts.filter(Boolean));
const line = (parts) => parts.join(' ');
const withoutButton = (parts) => parts.filter((part) => !part.includes('data-of'));
const buttonOf = (parts) => parts.find((part) => part.includes('data-of')) ?? '';
const inTwo = (rows) => [rows.slice(0, Math.ceil(rows.length / 2)), rows.slice(Math.ceil(rows.length / 2))];
const wrapping = (html, gap = 14) => div(html, `display:flex;flex-wrap:wrap;gap:${gap}px`);

/** Each takes the records, and a maker of boxes. */
const LAYOUTS = {
  table: (rows) => `<table>${each(rows, (row) => `<tr><td>${row.join('<td>')}`)}</table>`,
  'table with titles': (rows) =>
    `<table><tr><th>One<th>Two<th>Three${each(rows, (row) => `<tr><td>${row.join('<td>')}`)}</table>`,
  'grid with roles': (rows) =>
    `<div role=grid>${each(rows, (row) => `<div role=row style="display:flex">${each(row, (part) => `<div role=gridcell style="width:220px">${part}</div>`)}</div>`)}</div>`,
  items: (rows) => `<ul>${each(rows, (row) => `<li>${line(row)}`)}</ul>`,
  'items of several lines': (rows) => `<ol>${each(rows, (row) => `<li>${stack(row)}`)}</ol>`,
  'flex rows': (rows, box) => each(rows, (row) => box(cells(row), 'display:flex;gap:18px;padding:5px')),
  'spread rows': (rows, box) =>
    each(rows, (row) =>
      box(
        cells(row),
        'display:flex;justify-content:space-between;align-items:center;border-bottom:1px solid #ccc;padding:6px',
      ),
    ),
  'striped rows': (rows, box) =>
    each(rows, (row, i) =>
      box(cells(row, 'width:220px'), `display:flex;padding:4px;background:${i % 2 ? '#eee' : 'none'}`),
    ),
  'rows in other tags': (rows) =>
    each(rows, (row, i) => {
      const tag = ['div', 'hgroup', 'header', 'address', 'footer'][i % 5];
      return `<${tag} style="margin:6px 0;font-style:normal">${line(row)}</${tag}>`;
    }),
  'rows of two lines': (rows, box) =>
    each(rows, (row) =>
      box(
        div(stack(withoutButton(row)), 'flex:1') + div(buttonOf(row)),
        'display:flex;align-items:center;border-top:1px solid #bbb;padding:8px',
      ),
    ),
  'floated buttons': (rows, box) =>
    each(rows, (row) =>
      box(
        `<span style="float:inline-end">${buttonOf(row)}</span>${line(withoutButton(row))}`,
        'clear:both;min-height:32px',
      ),
    ),
  lines: (rows) => div(each(rows, line, '<br>')),
  paragraphs: (rows) => each(rows, (row) => div(line(row), 'margin:12px 0')),
  'preformatted lines': (rows) => `<pre>${each(rows, line, '\n')}</pre>`,
  'flat grid': (rows) => div(cells(rows.flat()), 'display:grid;gap:8px;grid-template-columns:repeat(3,220px)'),
  'grid of rows without boxes': (rows, box) =>
    div(
      each(rows, (row) => box(cells(row), 'display:contents')),
      'display:grid;gap:8px;grid-template-columns:repeat(3,220px)',
    ),
  'grid filled by columns': (rows) =>
    div(
      each([0, 1, 2], (x) => cells(rows.map((row) => row[x]))),
      `display:grid;gap:8px;grid-auto-flow:column;grid-auto-columns:220px;grid-template-rows:repeat(${rows.length},auto)`,
    ),
  'floated cells': (rows) =>
    div(
      each(rows, (row) =>
        each(row, (part, x) => div(part, `float:inline-start;width:220px;height:30px;${x ? '' : 'clear:both'}`)),
      ),
      'display:flow-root',
    ),
  columns: (rows, box) =>
    div(
      each([0, 1, 2], (x) =>
        box(
          cells(
            rows.map((row) => row[x]),
            'height:34px',
          ),
        ),
      ),
      'display:flex;gap:24px',
    ),
  placed: (rows) =>
    div(
      shuffled(
        rows.flatMap((row, y) =>
          row.map((part, x) => div(part, `position:absolute;top:${y * 38}px;inset-inline-start:${x * 230}px`)),
        ),
      ).join(''),
      'position:relative;height:240px',
    ),
  'reversed rows': (rows, box) =>
    div(
      each(rows, (row) => box(line(row))),
      'display:flex;flex-direction:column-reverse;gap:8px',
    ),
  cards: (rows, box, paint) => wrapping(each(rows, (row) => box(stack(row), `${paint};padding:10px;width:200px`))),
  'stacked cards': (rows, box, paint) => each(rows, (row) => box(stack(row), `${paint};padding:8px;margin:10px 0`)),
  'cards in wrappers': (rows, box, paint) =>
    wrapping(each(rows, (row) => box(box(box(stack(row)), `${paint};padding:8px`), 'width:220px'))),
  'cards with a foot': (rows, box, paint) =>
    wrapping(
      each(rows, (row) =>
        box(
          div(withoutButton(row)[0]) + div(line([withoutButton(row)[1], buttonOf(row)]), 'margin-top:14px'),
          `${paint};padding:8px;width:290px`,
        ),
      ),
    ),
  'cards with a title bar': (rows, box, paint) =>
    each(rows, (row) =>
      box(
        div(withoutButton(row)[0], 'background:#ccd;padding:6px') +
          div(stack([withoutButton(row)[1], buttonOf(row)]), 'padding:6px'),
        `${paint};margin:12px 0`,
      ),
    ),
  'tiles apart': (rows, box) =>
    wrapping(
      each(rows, (row) => box(stack(row), 'width:170px')),
      50,
    ),
  chips: (rows, box, paint) =>
    wrapping(each(rows, (row) => box(line(row), `${paint};padding:4px 10px;border-radius:14px`))),
  'ruled stack': (rows) => each(rows, stack, '<hr>'),
  'ruled lines': (rows) => each(rows, (row) => row.filter(Boolean).join('<br>'), '<hr>'),
  'stack with drawn rules': (rows) => each(rows, stack, div('', 'height:1px;background:#999;margin:6px 0')),
  'stack with borders': (rows) =>
    each(rows, (row) => each(row.filter(Boolean), (part, i) => div(part, i ? '' : 'border-top:1px solid #999'))),
  'stack with gaps': (rows) =>
    each(rows, (row) => each(row.filter(Boolean), (part, i) => div(part, i ? '' : 'margin-top:30px'))),
  'stack with blank lines': (rows) => div(each(rows, (row) => row.filter(Boolean).join('<br>'), '<br><br>')),
  'boxes with gaps': (rows, box) => each(rows, (row) => box(stack(row), 'padding:16px 0')),
  'cards in cells': (rows) =>
    `<table cellpadding=10 border=1><tr>${each(rows, (row, i) => `${i && i % 2 === 0 ? '<tr>' : ''}<td valign=top>${row.filter(Boolean).join('<br>')}`)}</table>`,
  lanes: (rows, box, paint) =>
    div(
      each(inTwo(rows), (lane, i) =>
        box(
          div(['Planned', 'Started'][i], 'font-weight:bold') +
            each(lane, (row) => box(stack(row), `${paint};margin:8px;padding:6px`)),
          'width:260px;background:#f6f6e6',
        ),
      ),
      'display:flex;gap:20px',
    ),
  'groups of lines': (rows, box) =>
    each(inTwo(rows), (group, i) =>
      box(`<h3>${['North', 'South'][i]}</h3>${each(group, (row) => div(line(row), 'margin:4px 0'))}`),
    ),
  'two lists side by side': (rows, box) =>
    div(
      each(inTwo(rows), (list) =>
        box(
          each(list, (row) => div(line(row), 'height:30px')),
          'width:420px',
        ),
      ),
      'display:flex;gap:50px',
    ),
  tree: (rows) => rows.reduceRight((inner, row) => `<ul><li>${line(row)}${inner}</ul>`, ''),
  'indented replies': (rows, box) =>
    rows.reduceRight(
      (inner, row) => box(div(line(row)) + inner, 'margin:6px 24px;border-inline-start:2px solid #aaa'),
      '',
    ),
  'price list': (rows) =>
    div(
      each([0, 1, 2], (y) => cells(rows.map((row) => row[y]))),
      `display:grid;gap:6px 40px;grid-template-columns:repeat(${rows.length},135px)`,
    ),
  newspaper: (rows, box) =>
    div(
      each(rows, (row) => box(line(row), 'break-inside:avoid;padding:6px')),
      'columns:2;column-gap:60px',
    ),
  'buttons in corners': (rows, box, paint) =>
    wrapping(
      each(rows, (row) =>
        box(
          div(buttonOf(row), 'position:absolute;top:6px;inset-inline-end:6px') + stack(withoutButton(row)),
          `${paint};position:relative;padding:8px;width:300px`,
        ),
      ),
    ),
  'rows with initials': (rows, box) =>
    each(rows, (row, i) =>
      box(
        div(['AB', 'CD', 'EF'][i % 3], 'background:#cce;border-radius:50%;padding:10px') +
          div(stack(withoutButton(row)), 'flex:1') +
          buttonOf(row),
        'display:flex;gap:10px;align-items:start;margin:14px 0',
      ),
    ),
  'numbered lines': (rows) => each(rows, (row, i) => `${i + 1}. ${line(row)}`, '<br>'),
  'folded panels': (rows) =>
    each(
      rows,
      (row) =>
        `<details open><summary>${withoutButton(row)[0]}</summary>${withoutButton(row)[1]} ${buttonOf(row)}</details>`,
    ),
  'field sets': (rows) =>
    each(
      rows,
      (row) =>
        `<fieldset><legend>${withoutButton(row)[0]}</legend>${withoutButton(row)[1]} ${buttonOf(row)}</fieldset>`,
    ),
  'title bars with no box': (rows) =>
    each(
      rows,
      (row) =>
        div(withoutButton(row)[0], 'background:#ccd;padding:4px;margin-top:18px') +
        div(line([withoutButton(row)[1], buttonOf(row)]), 'padding:4px'),
    ),
  'buttons in a row of their own': (rows) =>
    `<table>${each(rows, (row) => `<tbody><tr><td>${withoutButton(row).join('<td>')}<tr><td colspan=2>${buttonOf(row)}`)}</table>`,
  'shadow roots': (rows, _, paint) =>
    each(
      rows,
      (row) =>
        `<x-row><template shadowrootmode=open>${div('<slot></slot>', `${paint};padding:6px;margin:8px 0`)}</template>${line(row)}</x-row>`,
    ),
  'inline cards': (rows, box, paint) =>
    each(rows, (row) => box(stack(row), `${paint};display:inline-block;vertical-align:top;width:190px;margin:8px`)),
  'floated cards': (rows, box, paint) =>
    div(
      each(rows, (row) => box(stack(row), `${paint};float:inline-start;width:190px;height:110px;margin:8px`)),
      'display:flow-root',
    ),
  'table of boxes': (rows, box) =>
    div(
      each(rows, (row) => box(cells(row, 'display:table-cell;padding:4px 12px'), 'display:table-row')),
      'display:table',
    ),
  'a table for each row': (rows) =>
    each(rows, (row) => `<table width=600><tr><td width=33%>${row.join('<td width=33%>')}</table>`),
  'table with a record in each column': (rows) =>
    `<table border=1 cellpadding=6>${each([0, 1, 2], (y) => `<tr>${each(rows, (row) => `<td>${row[y]}`)}`)}</table>`,
  'two records in each table row': (rows) =>
    `<table cellpadding=4>${each(rows, (row, i) => `${i % 2 ? '<td width=60>' : '<tr>'}<td>${row.join('<td>')}`)}</table>`,
  'two records under repeated titles': (rows) =>
    `<table><tr>${'<th>One<th>Two<th>Three'.repeat(2)}${each(rows, (row, i) => `${i % 2 ? '' : '<tr>'}<td>${row.join('<td>')}`)}</table>`,
  'rows placed by transforms': (rows, box) =>
    div(
      shuffled(
        rows.map((row, y) => box(cells(row, 'width:190px'), `position:absolute;display:flex;translate:0 ${y * 36}px`)),
      ).join(''),
      'position:relative;height:240px',
    ),
  'a form for each row': (rows) => each(rows, (row) => `<form style="margin:6px 0">${line(row)}</form>`),
  'rows under dates': (rows, box) =>
    each(rows, (row, i) => (i % 2 ? '' : div(`${i + 3} May`, 'color:#777;margin-top:14px')) + box(line(row))),
  terms: (rows) =>
    `<dl>${each(rows, (row) => `<dt>${withoutButton(row)[0]}<dd>${withoutButton(row)[1]} ${buttonOf(row)}`)}</dl>`,
};

const TITLES = [
  (name) => name,
  (name) => `<span>${name}</span>`,
  (name) => `<b>${name}</b>`,
  (name) => `<a href=#>${name}</a>`,
  (name) => `<span style="font-size:19px">${name}</span>`,
  (name) => `<h4 style="display:inline;margin:0">${name}</h4>`,
];

const BUTTONS = [
  (name) => `<button data-of="${name}">Archive</button>`,
  (name) => `<a href=# data-of="${name}">Archive</a>`,
  (name) => `<button aria-label=Archive data-of="${name}"><svg width=12 height=12></svg></button>`,
  (name) => `<input type=button value=Archive data-of="${name}">`,
  (name) => `<span><a href=#>View</a> <button data-of="${name}">Archive</button></span>`,
];

const TWISTS = [
  'plain',
  'plain',
  'its button is gone',
  'one button is left',
  'mentioned',
  'mentioned, and its button is gone',
  'removed, with news of it',
];

/** @returns {{ kind: string, html: string, query: object, right: string }} `right` is empty if no control is */
export function drawList() {
  const [layout, frame, twist] = [pick(Object.keys(LAYOUTS)), pick(Object.keys(FRAMES)), pick(TWISTS)];
  const [wanted, ...others] = shuffled(NAMES).slice(0, between(2, 6));
  const [title, button, isButtonFirst] = [pick(TITLES), pick(BUTTONS), sometimes(0.25)];
  const mention = pick([`replaces <a href=#>${wanted}</a>`, `copy of ${wanted}`, `see <b>${wanted}</b>`]);
  const isRemoved = twist.startsWith('removed');
  const hasButton = (name) =>
    twist === 'one button is left' ? name === others[0] : name !== wanted || !twist.endsWith('gone');
  const rows = shuffled(isRemoved ? others : [wanted, ...others]).map((name) => {
    const note = twist.startsWith('mentioned') && name === others[0] ? mention : pick(NOTES);
    const action = hasButton(name) ? button(name) : '';
    return isButtonFirst && !/two lines|floated b|foot|title bar|terms/.test(layout)
      ? [action, title(name), note]
      : [title(name), note, action];
  });
  const news = isRemoved ? div(`${wanted} was archived`, 'background:#dfd;padding:8px;margin-bottom:24px') : '';
  const toolBar = sometimes(0.15)
    ? div(`<button>New</button> ${button('all that are ticked')}`, 'margin-bottom:28px')
    : '';
  return {
    kind: `${layout}; ${twist}; ${frame}`,
    html: `<h1>Sites</h1>${FRAMES[frame](toolBar + news + LAYOUTS[layout](rows, boxMaker(), pick(PAINTS)))}`,
    query: { use: 'click', name: 'Archive', within: wanted },
    right: !isRemoved && hasButton(wanted) ? wanted : '',
  };
}
