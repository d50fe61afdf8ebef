// All that a document remembers of the step under way. The next step starts with none of it.

/** A list that the page draws, as it was when a step began to choose in it. */
export class Choice {
  /** Options that were showing before the list was opened belong to something else. @type {WeakSet<Element>} */
  foreign = new WeakSet();
  /** So does text, and all that holds it. @type {WeakSet<Element>} */
  older = new WeakSet();
  /** The texts that showed when the list was taken to be closed. @type {Element[]} */
  textsBefore = [];
  /** The list that was found with no help from roles. @type {Element[]} */
  panels = [];
  /** Once an option is found, what comes into view later is no list, but may be the choice. */
  hasList = false;

  /** @type {string[]} */
  shownBefore = [];
  /** @type {string[]} */
  besideBefore = [];
  wasEmpty = false;
  /** Labels seen marked in a list of several choices, which may since have closed. @type {Set<string>} */
  markedBefore = new Set();
  /** The whole names of wanted options, each with the label that it was asked for by: maybe only its first line. @type {Map<string, string>} */
  picked = new Map();
  /** What had the focus before the list was opened. @type {Element | null} */
  focusBefore = null;
  /** Whether the list has been seen to take several choices. */
  takesSeveral = false;
  /** Of a native select: the options that were set, and how many controls had each one's label. @type {{ option: HTMLOptionElement, namesakes: number }[]} */
  set = [];
  /** How the open list was marked before it was told to close. @type {{ marks: string, since: number } | undefined} */
  closing;
  /** The value of the datalist's option that is being typed. */
  suggested = '';
}

class Step {
  /** Counts requests, so that one which has waited can tell that Go has given up on it. */
  requests = 0;
  /** The guard that the latest request is to arm, if any. */
  comingGuard = 0;
  /** When the page was last seen to be at work. */
  activeAt = 0;

  /** @type {import('./edit.js').Edit | undefined} */
  edit;
  choice = new Choice();
  /** @type {import('./drop.js').Drag | undefined} */
  drag;
  /** The files that the page last received: it often empties an input as it reads it. @type {string[]} */
  received = [];
  /** Ends the listening for a drop of files. @type {AbortController | undefined} */
  dropping;
  /** The control as it was, where the step must change it. @type {{ features: Set<string>, withCaret: boolean, listening: AbortController } | undefined} */
  watched;
  /** @type {import('./written.js').Writing | undefined} */
  writing;
  /** The page before an input that has no expect. @type {{ el: Element, name: string, namesakes: number, gesture: string, layers: Element[], fields: Element[], state: string, focus: Element | null } | undefined} */
  scene;
  /** A field that hid itself as it was focused. @type {Element | undefined} */
  swapped;
  /** The watch on a field that the input will leave, and its name if that spoiled it. @type {{ listening: AbortController, spoiled: string } | undefined} */
  leaving;

  /** @param {number} number Go's name for it @param {import('./guard.js').Guard} [guard] */
  constructor(number, guard) {
    this.number = number;
    this.guard = guard;
  }
}

export let step = new Step(0);

/** The last guard is handed on: its input may still be on its way, and only Go knows when it no longer is. @param {number} number */
export function enterStep(number) {
  if (number === step.number) return;
  step.writing?.watcher.disconnect();
  for (const listening of [step.dropping, step.watched?.listening, step.leaving?.listening]) listening?.abort();
  step = new Step(number, step.guard);
}
