import * as Checkbox from '@radix-ui/react-checkbox';
import * as Menu from '@radix-ui/react-dropdown-menu';
import * as Select from '@radix-ui/react-select';
import { show, useShared } from './shared.jsx';

const panel = { background: 'white', border: '1px solid', padding: 8 };

function Choice({ label, locked, position }) {
  const [value, set] = useShared(label, '');
  return (
    <p>
      <Select.Root name={label} value={value} onValueChange={(next) => locked || set(next)}>
        <Select.Trigger aria-label={label}>
          <Select.Value placeholder="Choose" />
          <Select.Icon />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content position={position} style={panel}>
            <Select.Viewport>
              {['Carrot', 'Leek', 'Potato', 'Turnip'].map((name) => (
                <Select.Item key={name} value={name} disabled={name === 'Turnip'}>
                  <Select.ItemText>{name}</Select.ItemText>
                  <Select.ItemIndicator>✓</Select.ItemIndicator>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    </p>
  );
}

function Options() {
  const [command, setCommand] = useShared('command', '');
  const [grid, setGrid] = useShared('grid', false);
  return (
    <Menu.Root>
      <Menu.Trigger>Options</Menu.Trigger>
      <p>{command && `Ran ${command}`}</p>
      <p>Grid {grid ? 'on' : 'off'}</p>
      <Menu.Portal>
        <Menu.Content style={panel}>
          <Menu.Item onSelect={() => setCommand('print')}>Print</Menu.Item>
          <Menu.CheckboxItem checked={grid} onCheckedChange={setGrid}>
            Show grid
          </Menu.CheckboxItem>
          <Menu.Sub>
            <Menu.SubTrigger>Export</Menu.SubTrigger>
            <Menu.Portal>
              <Menu.SubContent style={panel}>
                <Menu.Item onSelect={() => setCommand('pdf')}>As PDF</Menu.Item>
              </Menu.SubContent>
            </Menu.Portal>
          </Menu.Sub>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

function Subscribe() {
  const [checked, set] = useShared('Subscribe', false);
  return (
    <p>
      <Checkbox.Root id="subscribe" checked={checked} onCheckedChange={set} style={{ width: 24, height: 24 }}>
        <Checkbox.Indicator>✓</Checkbox.Indicator>
      </Checkbox.Root>
      <label htmlFor="subscribe">Subscribe</label>
    </p>
  );
}

// In a form, Radix mirrors each control with a hidden native one.
show(() => (
  <form>
    <Choice label="Vegetable" position="item-aligned" />
    <Choice label="Side dish" position="popper" />
    <Choice label="Locked" locked />
    <Subscribe />
    <Options />
  </form>
));
