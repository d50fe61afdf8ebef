// A short stand-in for a text, to tell whether it has changed.

/** @param {string} text @param {number} [sum] */
export function hash(text, sum = 0) {
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return sum;
}
