import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import CreatableSelect from 'react-select/creatable';
import { show, useShared } from './shared.jsx';

const optionsOf = (...labels) => labels.map((label) => ({ label, value: label }));
const fruit = optionsOf('Apple', 'Apple pie', 'Banana', 'Cherry', 'Damson');
const cities = optionsOf('Paris', 'Paris, Texas', 'Parma', 'Oslo');
const years = optionsOf(...Array.from({ length: 120 }, (_, i) => String(2020 - i)));
const search = (typed) =>
  new Promise((done) =>
    setTimeout(
      done,
      300,
      cities.filter((city) => city.label.startsWith(typed)),
    ),
  );

function Choice({ label, as: Tag = Select, initial, locked, ...props }) {
  const [chosen, set] = useShared(label, initial ?? []);
  const id = label.replaceAll(' ', '-');
  return (
    <div style={{ width: 420, marginBottom: 8 }}>
      <label htmlFor={id}>{label}</label>
      <Tag
        inputId={id}
        options={fruit}
        value={optionsOf(...chosen)}
        onChange={(next) => locked || set([next ?? []].flat().map((option) => option.value))}
        {...props}
      />
    </div>
  );
}

show(() => (
  <>
    <Choice label="Fruit" />
    <Choice label="Basket" isMulti />
    <Choice label="Hamper" isMulti initial={['Apple', 'Damson']} />
    <Choice label="City" as={AsyncSelect} loadOptions={search} />
    <Choice label="Year" options={years} menuPortalTarget={document.body} />
    <Choice label="Unsearchable" isSearchable={false} />
    <Choice label="Locked" locked />
    <Choice label="Suggested" locked placeholder="Cherry" />
    <Choice label="Tag" as={CreatableSelect} />
  </>
));
