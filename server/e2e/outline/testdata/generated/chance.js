// Seeded choices, so that a page can be drawn again from its number.

let state = 1;

export function seed(number) {
  state = Math.imul(number, 0x9e3779b1) ^ 0x5bd1e995;
}

export function random() {
  state = (state + 0x6d2b79f5) | 0;
  let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

export const between = (least, most) => least + Math.floor(random() * (most - least + 1));
export const pick = (items) => items[between(0, items.length - 1)];
export const sometimes = (share) => random() < share;

export const shuffled = (items) =>
  items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

export const each = (items, draw, joint = '') => items.map(draw).join(joint);

/** Gives boxes no class, one class, or a new one each, as a page's build may. */
export function boxMaker() {
  const naming = pick([() => '', () => ' class=item', () => ` class=k${between(1e5, 9e5).toString(36)}`]);
  return (html, style = '') => `<div${naming()} style="${style}">${html}</div>`;
}

export const div = (html, style = '') => `<div style="${style}">${html}</div>`;

/** What a list or a form may stand in. */
export const FRAMES = {
  page: (html) => html,
  box: (html) => div(html),
  panel: (html) => div(html, 'border:1px solid #999;padding:12px'),
  'titled panel': (html) =>
    div(div('Overview', 'font-weight:bold;margin-bottom:20px') + html, 'background:#eef;padding:12px'),
  dialog: (html) => `<div role=dialog aria-label=Overview>${html}</div>`,
  'dialog with a heading': (html) => `<div role=dialog style="border:1px solid"><h2>Overview</h2>${html}</div>`,
  form: (html) => `<form>${html}</form>`,
  section: (html) => `<section><h2>Overview</h2>${html}</section>`,
  'cell of a layout table': (html) =>
    `<table width=100%><tr><td width=90 valign=top>Menu<td style="padding:0 30px">${html}</table>`,
  'beside a side bar': (html) =>
    div(
      div(
        each(['Start', 'Reports', 'People', 'Help'], (item) => div(item, 'padding:4px')),
        'flex:0 0 120px;background:#eee',
      ) + div(html, 'flex:1'),
      'display:flex;gap:30px',
    ),
  article: (html) => `<article><h3>Overview</h3>${html}</article>`,
};
