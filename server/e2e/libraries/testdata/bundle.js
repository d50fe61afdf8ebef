// Bundles each page with the libraries that it imports.

import { build } from 'esbuild';

await build({
  entryPoints: ['pages/*', { in: 'monaco-editor/editor/editor.worker.js', out: 'monaco-worker' }],
  entryNames: '[name]',
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'esm',
  jsx: 'automatic',
  loader: { '.ttf': 'dataurl' },
  logLevel: 'error',
});
