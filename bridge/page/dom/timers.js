// Timers are numbered in turn across a document's worlds, so a gap in the numbers shows that the page has set one.

export function nextTimerId() {
  const id = setTimeout(() => {});
  clearTimeout(id);
  return id;
}
