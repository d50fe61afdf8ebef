// Notes on their way to Go, which keeps several questions open: a page that is
// being left, or that shows a dialog, cannot be asked again.

/** @type {Note[]} */
let unsent = [];
/** @type {((notes: Note[]) => void)[]} */
const askers = [];

/** @param {Note} note */
export function tell(note) {
  unsent.push(note);
  if (askers.length && unsent.length === 1) queueMicrotask(() => unsent.length && askers.shift()?.(takeNotes()));
}

export function takeNotes() {
  const notes = unsent;
  unsent = [];
  return notes;
}

/** Resolves with none once the recording is over. @returns {Note[] | Promise<Note[]>} */
export const nextNotes = () => (unsent.length ? takeNotes() : new Promise((answer) => askers.push(answer)));

export function dismissAskers() {
  for (const answer of askers.splice(0)) answer([]);
}
