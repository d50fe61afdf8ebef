import 'choices.js/public/assets/styles/choices.css';
import 'select2/dist/css/select2.css';
import Choices from 'choices.js';
import $ from 'jquery';
import select2 from 'select2';

select2(window, $);

const options = (...labels) =>
  labels.map((label) => `<option${label.endsWith('*') ? ' selected' : ''}>${label.replace('*', '')}</option>`).join('');
const field = (id, inner, more = '') =>
  `<div style="width: 320px; margin: 12px"><label for="${id}">${id}</label><select id="${id}" style="width: 100%" ${more}>${inner}</select></div>`;

document.querySelector('main').innerHTML = [
  field('Fruit', options('Apple*', 'Pear', 'Pear cactus', 'Plum')),
  field('Colours', options('Red*', 'Green', 'Blue'), 'multiple'),
  field('Port', ''),
  field('Tea', options('Assam*', 'Green', 'Green jasmine')),
  field('Days', options('Monday*', 'Tuesday', 'Friday'), 'multiple'),
  field('Spices', options('Anise', 'Clove', 'Mace'), 'multiple'),
].join('');

const ports = ['Bergen', 'Bergen op Zoom', 'Brest', 'Cork'];
const transport = ({ data: { term } }, answer) => {
  const results = ports.filter((port) => port.includes(term)).map((port) => ({ id: port, text: port }));
  const timer = setTimeout(() => answer({ results }), 200);
  return { abort: () => clearTimeout(timer) };
};
$('#Fruit, #Colours').select2();
$('#Port').select2({ minimumInputLength: 2, ajax: { delay: 250, transport } });

const choices = {
  Tea: new Choices('#Tea'),
  Days: new Choices('#Days', { removeItemButton: true }),
  Spices: new Choices('#Spices'),
};

window.chosen = (id) => String(choices[id]?.getValue(true) ?? $(`#${id}`).val());
window.ready = true;
