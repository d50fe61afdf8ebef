import { DataGrid } from '@mui/x-data-grid';
import { show } from './shared.jsx';
import { fields, stock } from './stock.js';

const columns = fields.map((field) => ({ field, width: 200, type: field === 'sold' ? 'boolean' : 'string' }));

// The free edition always has pages, of at most 100 rows.
show(() => (
  <div style={{ height: 420, width: 700 }}>
    <DataGrid rows={stock} columns={columns} initialState={{ pagination: { paginationModel: { pageSize: 50 } } }} />
  </div>
));
