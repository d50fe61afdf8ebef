import {
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControl,
  FormControlLabel,
  InputLabel,
  Menu,
  MenuItem,
  Select,
  Slider,
  Stack,
  Switch,
  TextField,
} from '@mui/material';
import { useState } from 'react';
import { show, useShared } from './shared.jsx';

const films = ['Alien', 'Aliens', 'Brazil', 'Casablanca'];

function Choice({ label, initial, locked, ...props }) {
  const [value, set] = useShared(label, initial);
  const id = label.replaceAll(' ', '-');
  return (
    <FormControl>
      <InputLabel id={id}>{label}</InputLabel>
      <Select
        labelId={id}
        label={label}
        value={value}
        onChange={(event) => locked || set(event.target.value)}
        {...props}
      >
        {['Ten', 'Twenty', 'Thirty'].map((age) => (
          <MenuItem key={age} value={age}>
            {age}
          </MenuItem>
        ))}
      </Select>
    </FormControl>
  );
}

function Film({ label, initial = null, locked, ...props }) {
  const [value, set] = useShared(label, initial);
  return (
    <Autocomplete
      options={films}
      value={value}
      onChange={(_, next) => locked || set(next)}
      renderInput={(params) => <TextField {...params} label={label} />}
      {...props}
    />
  );
}

function Toggle({ label, as: Tag, initial }) {
  const [checked, set] = useShared(label, initial);
  return <FormControlLabel label={label} control={<Tag checked={checked} onChange={(_, next) => set(next)} />} />;
}

function Price() {
  const [range, set] = useShared('Price', [200, 800]);
  return (
    <Slider
      max={1000}
      step={5}
      value={range}
      onChange={(_, next) => set(next)}
      getAriaLabel={(i) => ['Lowest', 'Highest'][i]}
    />
  );
}

function Rename() {
  const [open, setOpen] = useState(false);
  const [draft, setDraft] = useState('');
  const [name, setName] = useShared('project', 'Untitled');
  const save = () => {
    setName(draft);
    setOpen(false);
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>Rename</Button>
      <p>Project: {name}</p>
      <Dialog open={open} onClose={() => setOpen(false)}>
        <DialogTitle>Rename the project</DialogTitle>
        <DialogContent>
          <TextField label="New name" value={draft} onChange={(event) => setDraft(event.target.value)} />
          <Choice label="Retention" initial="" sx={{ width: 200 }} />
        </DialogContent>
        <DialogActions>
          <Button onClick={save}>Save</Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

function Actions() {
  const [anchor, setAnchor] = useState(null);
  const [done, setDone] = useShared('actions', []);
  const run = (action) => {
    setDone([...done, action]);
    setAnchor(null);
  };
  return (
    <>
      <Button aria-haspopup="true" onClick={(event) => setAnchor(event.currentTarget)}>
        Actions
      </Button>
      <p>Last action: {done.at(-1)}</p>
      <Menu anchorEl={anchor} open={anchor !== null} onClose={() => setAnchor(null)}>
        {['Duplicate', 'Archive', 'Delete'].map((action) => (
          <MenuItem key={action} onClick={() => run(action)}>
            {action}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

show(() => (
  <Stack spacing={1} sx={{ width: 420 }}>
    <Choice label="Age" initial="" />
    <Choice label="Ages" initial={['Ten']} multiple />
    <Choice label="Locked age" initial="Ten" locked />
    <Film label="Film" />
    <Film label="Films" initial={['Brazil']} multiple />
    <Film label="Locked film" locked />
    <Toggle label="Accept the terms" as={Checkbox} initial={false} />
    <Toggle label="Notifications" as={Switch} initial />
    <Price />
    <Rename />
    <Actions />
  </Stack>
));
