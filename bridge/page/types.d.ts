// What crosses between Go and the page. internal/script/types.go is the other half.

/** What an action needs of its control. */
type Use = 'click' | 'fill' | 'select' | 'check' | 'press' | 'upload' | 'point';

/** A node, and what it was when it was described. */
interface Handle {
  id: number;
  role: string;
  label: string;
  /** What else must still hold. Go only hands it back. */
  bound?: Bound;
}

interface Bound {
  /** Texts that name the control's record or tell it from its twins. */
  lead?: string[];
  /** The record's other texts, without their numbers. */
  rest?: string[];
  scene?: Scene;
  terms?: Terms;
}

/** What a control with no twin is about. It holds until a step acts. */
interface Scene {
  /** How many steps had acted in the document. */
  after: number;
  texts: string[];
}

/** What a step's approval rests on, besides which control it is. */
interface Terms {
  query: Query;
  /** "2/3" for the second of three twins. */
  standing: string;
  shown: Shown;
  /** When, in milliseconds since 1970. */
  shownAt: number;
  /** Digests of where it leads, and of what its form would send. */
  address: number;
  values?: number;
  /** A field that is not among those values. */
  filling?: number;
  /** Its text nodes, if the pointer had yet to come. */
  unhovered?: string[];
  /** The count of ticked rows, as a question shows it. */
  ticked?: number;
}

/** The texts around a control that a question prints. */
interface Shown {
  heading: string;
  dialog: string[];
  row: string[];
}

/** What a question says of a control's surroundings. */
interface Stakes {
  heading: string;
  dialog: string;
  row: string;
  ticked: number;
  submit: string;
  editor: boolean;
  prose: boolean;
  /** Only for matching rules and drastic words: a password may have any word in it. */
  unmasked: { names: string[]; submit: string; around: string };
}

interface Control {
  handle: Handle;
  role: string;
  name: string;
  nameFrom?: 'nearby';
  context?: string;
  /** Its place among `twins` controls that read the same, from 1. */
  nth?: number;
  twins?: number;
  /** How many more nameless controls this one stands for. */
  alike?: number;
  hint?: string;
  value?: string;
  state?: string[];
  options?: string[];
  href?: string;
  placeholder?: string;
  autocomplete?: string;
  type?: string;
  password?: boolean;
  opaque?: boolean;
  stakes?: Stakes;
  /** 0 in an open dialog, 1 on screen, 2 elsewhere. */
  rank?: number;
  order?: number;
}

/** Why a control cannot be used; `detail` is page text for the message. */
interface Problem {
  problem: string;
  detail?: string;
  options?: string[];
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
  width: number;
  height: number;
}

interface Point {
  x: number;
  y: number;
}

/** What the step will do, as far as it bears on which controls are fit. */
interface Intent {
  use: Use;
  secret?: boolean;
  /** The key is not a character, so it may go to a password field. */
  command?: boolean;
  values?: string[];
  /** Where on the control the pointer goes. */
  place?: string;
  /** A double or right click, which is more often meant for plain text. */
  seldomControl?: boolean;
  /** What must occur once in the control's text. */
  phrase?: string;
  /** That of the text to type. */
  length?: number;
}

interface Query extends Intent {
  name?: string;
  role?: string;
  within?: string;
  handle?: Handle;
  focused?: boolean;
  nth?: number;
  /** Plain text must be all of its element's text. */
  whole?: boolean;
  /** It is the control by which the step before it is proven. */
  brought?: boolean;
  /** It counts for an `expect` only if it holds something. */
  filled?: boolean;
  /** Its absence would be proof, so a doubt whether `within` reaches it counts for its being there. */
  broadly?: boolean;
}

interface Found {
  matches: (Control & Partial<Problem>)[];
  count: number;
  /** 0 matched by name, 1 by visible label, 2 by a name with a count, shortcut or required mark. */
  tier: number;
  /** Why there is no match. */
  miss?: Problem;
  /** Where to hover to reveal the row's controls, or to let a toast go. */
  hover?: Point;
}

interface Expect {
  text?: string;
  textGone?: string;
  control?: Query;
  controlGone?: string;
  within?: string;
  change?: boolean;
  /** The step's own control must change. */
  changed?: boolean;
  /** Asks for the spinners, behind which something may only seem to have gone. */
  absence?: boolean;
  /** Asks for a signature of the text alone. */
  view?: boolean;
  /** Asks for the effects, with what `noteScene` gave. */
  infer?: boolean;
  sender?: string[];
  /** Asks whether the text has been written again. */
  watch?: boolean;
}

/** Each member is true when the thing that `Expect` names is present. */
interface Facts {
  /** The lines that hold it. */
  text: string[];
  rewritten: boolean;
  textGone: boolean;
  onlyInLongerName: boolean;
  inLongerName: string;
  effects?: Effects;
  /** How many are operable, and else why those that are there are not. */
  controls: number;
  unusable: string;
  controlGone: boolean;
  /** How many that are to go are only disabled. */
  disabled: number;
  spinners: number;
  signature: number;
}

/** Effects in internal/proof/inferred.go. */
interface Effects {
  senderStays: boolean;
  opened?: boolean;
  closed?: boolean;
  changed?: boolean;
  focus?: boolean;
  prompted?: boolean;
}

/** Something that may say that all is not well. */
interface Sign {
  kind: 'error' | 'warning' | 'success' | 'plain' | 'invalid' | 'question' | 'sign-in';
  /** What it says; of a field, its name. */
  lines: string[];
  /** False of a text that the page has merely written. */
  marked: boolean;
}

/** What the probe knows to be under way. internal/proof/pending.go is the other half. */
interface Pending {
  /** The soonest of the inputs' timers, and of the page's `own`. */
  timers: { own: boolean; frame: boolean; delayMs: number; dueMs: number }[];
  /** Whether the page has put off some of its own start-up, to a frame or an idle moment. */
  starting: boolean;
  /** Whether timers have been set that the probe did not see. */
  unseenEver: boolean;
  unseenSinceInput: boolean;
  /** Whether the run's inputs have given a worker something to do. */
  workers: boolean;
  messages: Message[];
  habits: string[];
}

/** One that an input has sent over a WebSocket. */
interface Message {
  id: number;
  url: string;
  text: string;
  answer: '' | 'likely' | 'sure';
  closed: boolean;
}

type Kind = 'dialog' | 'group' | 'section' | 'list' | 'record' | 'cell';

/** A node of the outline: one element, or a run of siblings. */
interface Part {
  kind: Kind;
  nodes: Node[];
  el?: Element;
  /** What opens a section. */
  heading?: Element;
}

/** A text or a control, as it is drawn. */
interface Piece {
  node: Node;
  /** The element whose style it has. */
  el: Element;
  /** Empty for a control. */
  text: string;
  box: Box;
  /** The link that a text is in. */
  link?: Element;
}

interface Reaching {
  /** What the controls are called. A field's own label is no rival to the words around it. */
  name?: string;
  /** Also those that nearer words or another row may name. */
  broadly?: boolean;
}

/** What `within` names. */
interface Region {
  nodes: Node[];
  /** The text is its title, and so is about the records inside it too. */
  titled: boolean;
  /** The text, and whether it is all of its element's. */
  words?: Piece;
  whole?: boolean;
  /** The heading that it is in, and the record that it is about. */
  heading?: Element;
  record?: Part;
  /** The records of the same list that have the text nearer their start. */
  yieldsTo?: Region[];
  /** Where to look if it holds no such control. */
  wider?: Node[];
}

interface Line {
  text: string;
  /** Markdown-like lead-in for the text view. */
  prefix: string;
  /** The line as it is laid out, with its icons and spacing: a row's cells, or else one part. */
  parts?: string[];
  /** The element that has its first words. */
  at?: Element;
  /** It is Chrome's own reading, which has no icons and leaves little out. */
  rough?: boolean;
}

/** Set up by early.js before the page's own scripts run. */
declare var early: {
  guard: ((event: Event) => void) | null;
  /** Whether an event of this type may be the server's own input. */
  awaits(type: string): boolean;
  /** Whether anybody has clicked or typed in the document. */
  wasUsed: boolean;
  passwords: WeakSet<Node>;
  listen(on: EventTarget): void;
};

/** Set by internal/tabs/keyboard.go, until the person clicks in the document. */
declare var keysHeld: boolean | undefined;

/** Set by api.js. */
declare var bridge: unknown;

/** A fill, as another document can know it again. */
interface Kept {
  role: string;
  label: string;
  value: string;
}
