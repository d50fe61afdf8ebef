// Lining the fields of records up in columns, though a record may lack some.

/** @typedef {{ key: string, title: string, look?: string }} Column */

/** @param {Field} field @returns {Field[]} */
const withAddress = (field) =>
  field.address
    ? [field, { key: `${field.key} link`, text: field.address, look: field.look, isAddress: true }]
    : [field];

export class Lineup {
  /** @param {Column[]} columns those of earlier pages */
  constructor(columns) {
    this.columns = columns;
    /** Rows that have left have these columns, so new ones can only follow them. */
    this.fixed = columns.length;
  }

  /** The column of each field, or null. Of those with one key, the one that looks the same comes first. @param {Field[]} fields */
  match(fields) {
    const free = Map.groupBy(this.columns, ({ key }) => key);
    /** @param {Field} field @param {boolean} exactly */
    const claim = ({ key, look }, exactly) => {
      const rivals = free.get(key) ?? [];
      const at = rivals.findIndex((column) => !exactly || column.look === look);
      return at < 0 ? null : rivals.splice(at, 1)[0];
    };
    // A record with all of a key's fields has them in order, however they look.
    const counts = Map.groupBy(fields, ({ key }) => key);
    const lacksSome = (/** @type {Field} */ { key }) => (counts.get(key)?.length ?? 0) < (free.get(key)?.length ?? 0);
    const short = fields.map(lacksSome);
    return fields
      .map((field, i) => (short[i] ? claim(field, true) : null))
      .map((column, i) => column ?? claim(fields[i], false));
  }

  /** Gives each field that has no column one after its neighbour's. @param {Field[]} fields @param {boolean} [areTitles] */
  widen(fields, areTitles) {
    let at = 0;
    for (const [i, column] of this.match(fields).entries()) {
      if (column) at = this.columns.indexOf(column) + 1;
      else {
        const { key, text, look, isAddress } = fields[i];
        const linked = isAddress && this.columns[at - 1].title;
        const title = linked ? `${linked} link` : (fields[i].title ?? '');
        at = this.fixed ? this.columns.length : at;
        this.columns.splice(at++, 0, { key, title: areTitles ? text : title, look });
      }
    }
  }

  /** @param {Field[]} titles @param {Field[][]} read @returns {string[][]} */
  rowsOf(titles, read) {
    const records = read.map((fields) =>
      fields.some(({ address }) => address) ? fields.flatMap(withAddress) : fields,
    );
    this.widen(
      titles.toSorted((a, b) => +a.key - +b.key),
      true,
    );
    const isPlain = (/** @type {Field[]} */ fields) =>
      fields.length === this.columns.length && fields.every(({ key }, x) => key === this.columns[x].key);
    // The records with the most fields of one key say what those columns are, and then the fullest.
    const ranked = records
      .filter((fields) => !isPlain(fields))
      .map((fields) => ({ fields, twins: fields.length - new Set(fields.map(({ key }) => key)).size }));
    ranked.sort((a, b) => b.twins - a.twins || b.fields.length - a.fields.length);
    for (const { fields } of ranked) if (!isPlain(fields)) this.widen(fields);
    if (records.length) this.fixed = this.columns.length;
    return records.map((fields) => {
      if (isPlain(fields)) return fields.map(({ text }) => text);
      const texts = new Map(this.match(fields).map((column, i) => [column, fields[i].text]));
      return this.columns.map((column) => texts.get(column) ?? '');
    });
  }
}
