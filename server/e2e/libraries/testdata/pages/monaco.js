import * as monaco from 'monaco-editor';

window.MonacoEnvironment = { getWorker: () => new Worker('/dist/monaco-worker.js', { type: 'module' }) };

function open(ariaLabel, options) {
  const box = document.querySelector('main').appendChild(document.createElement('div'));
  box.style.height = '200px';
  // Java has brackets and indentation, and needs no language server.
  return monaco.editor.create(box, { ariaLabel, value: 'const old = [\n  1,\n];\n', language: 'java', ...options });
}

const source = open('Source');
const legacy = open('Source in a textarea', { editContext: false });
const frozen = open('Frozen', { readOnly: true });

window.textIn = {
  Source: () => source.getValue(),
  'Source in a textarea': () => legacy.getValue(),
  Frozen: () => frozen.getValue(),
};
window.ready = true;
