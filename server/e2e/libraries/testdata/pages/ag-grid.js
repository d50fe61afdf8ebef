import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { fields, paged, stock } from './stock.js';

ModuleRegistry.registerModules([AllCommunityModule]);

const box = document.querySelector('main');
box.style = 'height:420px;width:700px';
window.grid = createGrid(box, {
  defaultColDef: { editable: location.search === '?editable' },
  columnDefs: fields.map((field, i) => ({ field, headerName: field, filter: true, pinned: i === 0 ? 'left' : null })),
  rowData: stock,
  pagination: paged,
  paginationPageSize: 50,
  onFirstDataRendered: () => {
    window.ready = true;
  },
});
