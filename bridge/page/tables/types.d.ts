// What the table view is made from.

/** One value of a record. Fields with one key, and then one look, share a column. */
interface Field {
  key: string;
  text: string;
  look?: string;
  /** What the record itself calls it. */
  title?: string;
  /** Where its link leads, if that was asked for. */
  address?: string;
  /** It is the address of the field before it. */
  isAddress?: boolean;
}

/** A table, a grid, a list or a set of cards, as it is drawn now. */
interface Collection {
  el: Element;
  /** The markup or the outline says that these are records; otherwise they only repeat. */
  marked: boolean;
  /** What its next page has too. */
  sign: string;
  titles: Field[];
  header: Element[];
  records: Node[][];
  footer: Node[][];
  /** How many rows and columns its markup says it has: 0 if it does not say, and -1 if it does not know. */
  stated: number;
  statedColumns: number;
  /** Returns a function that reads its records, which must be given in order. */
  reader(links?: boolean): (record: Node[]) => Field[];
}

/** How a collection is found again: which of the bearers of its sign it is. */
interface Likeness {
  sign: string;
  place: number;
  bearers: number;
}
