// The WebSocket messages that inputs have sent. A socket has no status, so what it brings next must be the answer.

import { causeNow, causes, INPUT, PAGE, wrap } from './causes.js';
import { Conversation } from './conversation.js';

const MOST_MESSAGES = 30;
const LONGEST_TEXT = 16_000;

/** @param {unknown} data */
function textOf(data) {
  if (typeof data === 'string') return data.slice(0, LONGEST_TEXT);
  const isBytes = data instanceof ArrayBuffer || ArrayBuffer.isView(data);
  return isBytes ? new TextDecoder().decode(/** @type {ArrayBuffer} */ (data)).slice(0, LONGEST_TEXT) : 'binary';
}

export function watchSockets() {
  /** @type {(() => Message)[]} */
  let log = [];
  let lastId = 0;
  /** @type {WeakMap<WebSocket, Conversation>} */
  const conversations = new WeakMap();

  /** @param {WebSocket} socket */
  function conversationOn(socket) {
    const known = conversations.get(socket);
    if (known) return known;
    const conversation = new Conversation();
    conversations.set(socket, conversation);
    // In the capture phase, so as to come before the page's own listeners.
    socket.addEventListener(
      'message',
      ({ data }) => causes.set(socket, conversation.hear(textOf(data)) ? INPUT : PAGE),
      true,
    );
    return conversation;
  }

  wrap(WebSocket.prototype, 'send', (native, socket, args) => {
    const sent = Reflect.apply(native, socket, args);
    const conversation = conversationOn(socket);
    const { event } = globalThis;
    // What is sent as a message comes is its receipt. What is sent as the socket opens may have waited for that.
    const by = event?.target !== socket ? causeNow().by : event?.type === 'open' ? 'unsure' : 'page';
    const said = by !== 'page' ? conversation.say(textOf(args[0])) : null;
    if (said) {
      const id = ++lastId;
      const tell = () => ({
        id,
        url: socket.url,
        text: said.text,
        answer: conversation.answerTo(said),
        closed: socket.readyState > WebSocket.OPEN,
      });
      log = [...log.slice(1 - MOST_MESSAGES), tell];
    }
    return sent;
  });
  return {
    forget() {
      log = [];
    },
    sent: () => log.map((tell) => tell()),
  };
}
