import { show, useShared } from './shared.jsx';

function Field({ label, initial = '', accept = (text) => text, as: Tag = 'input', ...props }) {
  const [value, set] = useShared(label, initial);
  return (
    <p>
      <label>
        {label} <Tag {...props} value={value} onChange={(event) => set(accept(event.target.value, value))} />
      </label>
    </p>
  );
}

function Box({ label, locked }) {
  const [checked, set] = useShared(label, false);
  return (
    <label>
      <input type="checkbox" checked={checked} onChange={(event) => locked || set(event.target.checked)} /> {label}
    </label>
  );
}

const sizes = ['Small', 'Medium', 'Large'].map((size) => <option key={size}>{size}</option>);

show(() => (
  <>
    <Field label="Name" initial="Ada" />
    <Field label="Notes" initial="Old notes" as="textarea" />
    <Field label="Quantity" initial="1" type="number" />
    <Field label="Due" type="date" />
    <Field label="Volume" initial="10" type="range" />
    <Field label="Coupon" accept={(text) => text.toUpperCase()} />
    <Field label="Digits" initial="7" accept={(text, old) => (/^\d*$/.test(text) ? text : old)} />
    <Field label="Size" initial="Small" as="select">
      {sizes}
    </Field>
    <Field label="Fixed size" initial="Small" as="select" accept={(_, old) => old}>
      {sizes}
    </Field>
    <Box label="Gift wrap" />
    <Box label="Locked" locked />
  </>
));
