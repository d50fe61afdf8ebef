// What the recorder tells Go. internal/script/record.go is the other half.

/** The row that the person is to enter. */
interface Lesson {
  run: number;
  /** Whether this document shows the banner. */
  banner: boolean;
  columns: string[];
  cells: string[];
}

/** Words for which the finder returns one element, and no other. */
interface Naming {
  name?: string;
  role?: string;
  within?: string;
  nth?: number;
}

/** A control as the person found it. */
interface Subject {
  /** The same for each gesture on one control, or on the parts of one dropdown. Radio buttons share a `group`. */
  element: number;
  group?: string;
  /** Empty of plain text. */
  role: string;
  label: string;
  /** The best first. `opens` has those by which `select` would find it, or the dropdown that it is part of. */
  names: Naming[];
  opens?: Naming[];
  /** The gestures that brought it, or something around it, into view. */
  broughtBy: number[];
  type?: string;
  placeholder?: string;
  readOnly?: boolean;
  options?: string[];
  entry?: Entry;
}

/** What a field holds. */
interface Entry {
  text?: string;
  values?: string[];
  checked?: boolean;
  sensitive?: boolean;
}

interface Gesture {
  id: number;
  kind: 'click' | 'right_click' | 'key' | 'text' | 'choice' | 'tick' | 'files';
  on: Subject;
  key?: string;
  /** The option that a key would take. */
  item?: string;
  /** The fields beside it that the person has left alone, and that a cell may be for. */
  untouched?: Subject[];
}

/** How the document differs from the last look. */
interface Look {
  came: string[];
  gone: string[];
  signs: Sign[];
  /** The fields that the page has given a text since the last gesture. */
  changed: Subject[];
  /** Whether anything in the document has changed since then, and whether the gesture's own control has. */
  stirred: boolean;
  altered: boolean;
}

/** One of a gesture, a look, and more about the gesture with this `id`. */
interface Note {
  gesture?: Gesture;
  look?: Look;
  id?: number;
  entry?: Entry;
  doubled?: boolean;
  dragged?: boolean;
  /** What the browser says of a field that keeps its form from being sent. */
  invalid?: string;
  /** The person was at work here before the recorder was. */
  missed?: boolean;
}
