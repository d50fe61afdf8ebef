// Timers are numbered in turn across a document's worlds, so a gap in the numbers shows that the page has set one.

let ours = 0;

export function nextTimerId() {
  ours++;
  const id = setTimeout(() => {});
  clearTimeout(id);
  return id;
}

/** Whether the page has ever set one. Nothing tells whether it is still pending. */
export const mayHaveTimers = () => nextTimerId() > ours;
