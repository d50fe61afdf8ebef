// Telling a socket's answers from its heartbeats, tickers and news of other people.

const HEARTBEAT = /^\W*\d?\W*$|^[^a-z]*(\w+\W+){0,4}(ping|pong|heartbeat|keep-?alive|ka)\b\W*(\w+\W*){0,3}$/i;
const MOST_SHAPES = 200;
const MOST_AWAITED = 30;

/** @typedef {{ text: string, heard: Set<string>, echoed: boolean, usual: Set<string> | undefined }} Said */

/** What stays the same in a ticker's messages. @param {string} text */
const shapeOf = (text) => text.slice(0, 200).replace(/[\d.]+/g, '0');

/** The words that have a digit, each with its key. @param {string} text */
const marksIn = (text) => new Set(text.slice(0, 2000).match(/("\w+": ?"?)?\b[\w-]{0,40}\d[\w-]{0,40}/g));

/** Whether an answer repeats its message, or an id in it. @param {string} message @param {string} answer */
function echoes(message, answer) {
  const given = marksIn(answer);
  const shared = [...marksIn(message)].filter((mark) => given.has(mark));
  return answer === message || shared.length > 1 || shared[0]?.length > 2;
}

/** @param {string} text */
const isHeartbeat = (text) => text.length < 120 && HEARTBEAT.test(text);

export class Conversation {
  /** How often each shape has come. @type {Map<string, number>} */
  shapes = new Map();
  messages = 0;
  /** The last message, and those before it that have had nothing yet. @type {Said[]} */
  awaited = [];

  /** @param {string} text @returns {Said | null} null if it asks for no answer that matters */
  say(text) {
    if (isHeartbeat(text)) return null;
    this.messages++;
    const said = { text, heard: new Set(), echoed: false, usual: this.awaited.at(-1)?.heard };
    this.awaited = [...this.awaited.filter((earlier) => !this.answerTo(earlier)).slice(-MOST_AWAITED), said];
    return said;
  }

  /** @param {string} text @returns {boolean} whether it may be an answer */
  hear(text) {
    if (isHeartbeat(text)) return false;
    const shape = shapeOf(text);
    if (this.shapes.has(shape) || this.shapes.size < MOST_SHAPES)
      this.shapes.set(shape, (this.shapes.get(shape) ?? 0) + 1);
    const open = this.awaited.filter((said) => this.answerTo(said) !== 'sure' && said.heard.size < MOST_SHAPES);
    for (const said of open) {
      said.heard.add(shape);
      said.echoed ||= echoes(said.text, text);
    }
    return open.some((said) => said.echoed || !this.isNoise(shape));
  }

  /** What comes more often than anything is asked answers nothing. @param {string} shape */
  isNoise(shape) {
    return (this.shapes.get(shape) ?? 0) > this.messages + 1;
  }

  /** An answer is sure if it echoes its message, or is all that the message before was answered with. @param {Said} said @returns {Message['answer']} */
  answerTo({ heard, echoed, usual = new Set() }) {
    const [now, before] = [heard, usual].map((shapes) => [...shapes].filter((shape) => !this.isNoise(shape)));
    if (echoed || (before.length && before.every((shape) => heard.has(shape)))) return 'sure';
    return now.length ? 'likely' : '';
  }
}
