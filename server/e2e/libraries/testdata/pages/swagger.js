import 'swagger-ui-dist/swagger-ui.css';
import SwaggerUI from 'swagger-ui-dist/swagger-ui-bundle.js';

const note = {
  type: 'object',
  properties: { title: { type: 'string' }, tags: { type: 'array', items: { type: 'string' } } },
};

SwaggerUI({
  domNode: document.querySelector('main'),
  validatorUrl: null,
  spec: {
    openapi: '3.0.3',
    info: { title: 'Notes', version: '1' },
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    paths: {
      '/api/notes': {
        get: { summary: 'List the notes', responses: { 200: { description: 'The notes' } } },
        post: {
          summary: 'Add a note',
          requestBody: { content: { 'application/json': { schema: note } } },
          responses: { 201: { description: 'The new note' } },
        },
      },
    },
  },
});

new MutationObserver(() => {
  window.ready = document.querySelector('.opblock') !== null;
}).observe(document.body, { childList: true, subtree: true });
