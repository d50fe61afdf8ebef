import { javascript } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { basicSetup, EditorView } from 'codemirror';

const open = (label, ...extensions) =>
  new EditorView({
    doc: 'const old = [\n  1,\n];\n',
    parent: document.querySelector('main'),
    extensions: [
      basicSetup,
      javascript(),
      EditorView.theme({ '&': { height: '200px' } }),
      EditorView.contentAttributes.of({ 'aria-label': label }),
      extensions,
    ],
  });

const source = open('Source');
const frozen = open(
  'Frozen',
  EditorState.changeFilter.of(() => false),
);

window.textIn = { Source: () => source.state.doc.toString(), Frozen: () => frozen.state.doc.toString() };
window.ready = true;
