// One site's script. `design` is set before it: see design_test.go.
/* global design */

const { base, send, when, show, action, noise, wording, trouble, heeds, retries } = design;
const field = document.querySelector('#name');
const list = document.querySelector('#list');
const status = document.querySelector('#status');
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const socket =
  send === 'socket' || noise.includes('ticker')
    ? new WebSocket(`${location.origin.replace('http', 'ws')}${base}/socket`)
    : null;
const saveURL = `${send === 'cross' ? design.cross : ''}${base}/${noise.includes('shared') ? 'api' : 'save'}`;

/** Each resolves to whether the page can tell that the record was taken. */
const senders = {
  async fetch(body) {
    const response = await fetch(saveURL, { method: 'POST', body });
    // Some pages never look at what they were answered.
    if (!heeds) return true;
    const text = await response.text();
    return response.ok && !text.includes('errors');
  },
  xhr: (body) =>
    new Promise((done) => {
      const request = new XMLHttpRequest();
      request.open('POST', saveURL);
      request.onloadend = () => done(!heeds || (request.status === 200 && !request.responseText.includes('errors')));
      request.send(body);
    }),
  async aborting(body) {
    const response = await fetch(saveURL, { method: 'POST', body, signal: AbortSignal.timeout(1500) });
    return !heeds || (response.ok && !(await response.text()).includes('errors'));
  },
  worker(body) {
    const worker = window.worker ?? new Worker(`${base}/worker.js`);
    worker.postMessage({ url: saveURL, body, busy: design.delay });
    return new Promise((done) => worker.addEventListener('message', ({ data }) => done(!heeds || data)));
  },
  async socket(body) {
    if (socket.readyState === WebSocket.CONNECTING) await new Promise((open) => socket.addEventListener('open', open));
    socket.send(body);
    return new Promise((done) => {
      socket.addEventListener('message', ({ data }) => data.includes('tick') || done(!data.includes('errors')));
      socket.addEventListener('close', () => done(!heeds));
    });
  },
};
senders.cross = senders.stream = senders.fetch;
if (send === 'worker' && design.delay % 2) window.worker = new Worker(`${base}/worker.js`);

/** Shows that it is done, and returns how to take that back. */
function showDone(name) {
  if (action === 'remove') {
    const row = list.firstElementChild;
    row.remove();
    return () => list.prepend(row);
  }
  if (action === 'autosave') return () => {};
  if (wording === 'row') {
    const row = Object.assign(document.createElement('li'), { textContent: name });
    list.append(row);
    return () => row.remove();
  }
  status.textContent = `${name} was added`;
  if (wording === 'toast') setTimeout(() => status.replaceChildren(), 1200);
  return () => status.replaceChildren();
}

function showTrouble(name, takeBack) {
  const hasExpired = action === 'add' && wording === 'toast' && !status.textContent;
  if (trouble === 'undo' && action !== 'autosave' && takeBack && !hasExpired) return takeBack();
  const message = {
    alert: `<p role=alert>${name} could not be saved</p>`,
    red: `<div class=toast style="background:#c62828;color:#fff">${name}: einen Moment, bitte</div>`,
    marked: `<span class=field-error>${name} is on the list</span>`,
  };
  list.insertAdjacentHTML('beforebegin', message[trouble] ?? `<p>Error: nothing went through for ${name}</p>`);
}

async function save(name) {
  const takeBack = show === 'before' && showDone(name);
  if (noise.includes('tracker')) fetch(`${base}/analytics`, { method: 'POST', body: 'clicked' }).catch(() => {});
  if (when === 'timer') await sleep(design.delay);
  if (when === 'frame') await new Promise(requestAnimationFrame);
  if (when === 'token') await (await fetch(`${base}/token`)).text();
  if (when === 'posted token') await (await fetch(`${base}/token`, { method: 'POST' })).text();
  if (send === 'form') return document.forms[0].submit();
  const record = action === 'remove' ? { remove: 17 } : { name };
  const body = design.delay % 3 ? JSON.stringify(record) : new URLSearchParams(record).toString();
  if (send === 'leaving') {
    fetch(saveURL, { method: 'POST', body, keepalive: true });
    return location.assign(`${base}/done?name=${encodeURIComponent(name)}`);
  }
  const attempt = () => senders[send](body).catch(() => !heeds);
  const isTaken = (await attempt()) || (retries && (await sleep(300).then(attempt)));
  if (!isTaken) showTrouble(name, takeBack);
  else if (!takeBack) showDone(name);
}

if (action === 'autosave') {
  let timer;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(() => save(field.value), design.delay);
  };
  if (design.delay % 2) field.addEventListener('input', later);
  else field.addEventListener('change', () => save(field.value));
}
document.forms[0].addEventListener('submit', (event) => {
  event.preventDefault();
  save(field.value);
});

const post = (path) => fetch(`${base}/${path}`, { method: 'POST', body: '{"poll":true}' }).catch(() => {});
const noises = {
  telemetry: () => setInterval(() => post('pulse'), 200),
  shared: () => setInterval(() => post('api'), 250),
  async poll() {
    for (;;) await post('poll').then(() => sleep(20));
  },
  clock: function tick() {
    document.querySelector('#clock').textContent = Date.now();
    setTimeout(tick, 300);
  },
  animation: function draw() {
    requestAnimationFrame(draw);
  },
  idle: () => addEventListener('click', () => setTimeout(() => {}, 60_000)),
  beacon: () => addEventListener('click', () => navigator.sendBeacon(`${base}/pulse`, 'click')),
};
for (const name of noise) noises[name]?.();
