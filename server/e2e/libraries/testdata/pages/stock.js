// What the grids show: more rows and columns than they draw, and rows that read the same.

const query = new URLSearchParams(location.search);

export const paged = query.has('paged');
export const fields = ['name', 'sold', ...Array.from({ length: +query.get('weeks') }, (_, week) => `week${week}`)];
export const stock = Array.from({ length: 130 }, (_, id) => {
  const pair = id >> 1;
  return { id, ...Object.fromEntries(fields.map((field) => [field, `${field}-${pair}`])), sold: pair % 3 === 0 };
});

/** The table that a reader should get, where a grid draws true and false as these words. */
window.table = (yes, no) =>
  [fields, ...stock.map((item) => fields.map((field) => (field === 'sold' ? (item.sold ? yes : no) : item[field])))]
    .map((row) => row.join('|'))
    .join('\n');
