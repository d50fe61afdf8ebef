import 'quill/dist/quill.snow.css';
import { registerRichText } from '@lexical/rich-text';
import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from 'lexical';
import Quill from 'quill';

document.querySelector('main').innerHTML = `
  <h2>Quill</h2><div id="quill"><p>Old <b>bold</b> text</p><ul><li>and a list</li></ul></div>
  <h2>Tiptap</h2><div id="tiptap"></div>
  <h2>Lexical</h2><div id="lexical" contenteditable role="textbox" aria-label="Lexical"></div>
  <input aria-label="Elsewhere">`;

const quill = new Quill('#quill', { theme: 'snow', placeholder: 'Write here' });

const tiptap = new Editor({
  element: document.querySelector('#tiptap'),
  extensions: [StarterKit],
  content: '<p>Old <b>bold</b> text</p><p>and more</p>',
  editorProps: { attributes: { 'aria-label': 'Tiptap' } },
});

const lexical = createEditor({ onError: reportError });
lexical.setRootElement(document.querySelector('#lexical'));
registerRichText(lexical);
lexical.update(
  () =>
    $getRoot().append(...['Old text', 'and more'].map((line) => $createParagraphNode().append($createTextNode(line)))),
  { discrete: true },
);

/** Each editor's own model as text, a line for each block. */
window.textIn = {
  Quill: () => quill.getText().replace(/\n$/, ''),
  Tiptap: () => tiptap.getText({ blockSeparator: '\n' }),
  Lexical: () =>
    lexical.read(() =>
      $getRoot()
        .getChildren()
        .map((block) => block.getTextContent())
        .join('\n'),
    ),
};
window.boldIn = (name) =>
  [...document.getElementById(name.toLowerCase()).querySelectorAll('[contenteditable] :is(b,strong)')]
    .map((el) => el.textContent)
    .join();
window.ready = true;
