import 'flatpickr/dist/flatpickr.css';
import flatpickr from 'flatpickr';
import IMask from 'imask';
import Sortable from 'sortablejs';

const field = (id, label, value = '') => `<p><label>${label} <input id="${id}" value="${value}"></label></p>`;
const list = (id, ...items) =>
  `<ul id="${id}">${items.map((item) => `<li data-id="${item}" style="padding: 8px; width: 300px">${item}</li>`).join('')}</ul>`;

document.querySelector('main').innerHTML = [
  field('phone', 'Phone', '2025550100'),
  field('amount', 'Amount'),
  field('expiry', 'Expiry'),
  field('arrival', 'Arrival'),
  field('departure', 'Departure'),
  list('native', 'Wash', 'Dry', 'Fold', 'Iron'),
  list('done', 'Shop'),
  list('pointer', 'North', 'East', 'South', 'West'),
  '<p id="moved"></p>',
].join('');

const byId = (id) => document.getElementById(id);

window.masks = {
  Phone: IMask(byId('phone'), { mask: '(000) 000-0000' }),
  Amount: IMask(byId('amount'), { mask: Number, thousandsSeparator: ',', radix: '.', padFractionalZeros: true }),
  Expiry: IMask(byId('expiry'), { mask: '00/00', lazy: false }),
};

const pickers = {
  Arrival: flatpickr(byId('arrival'), { defaultDate: '2031-03-10' }),
  Departure: flatpickr(byId('departure'), { defaultDate: '2031-03-20', allowInput: true, maxDate: '2031-12-31' }),
};
window.dateIn = (label) => pickers[label].selectedDates.map((date) => flatpickr.formatDate(date, 'Y-m-d')).join();

const onSort = ({ item }) => {
  byId('moved').textContent = `Moved ${item.dataset.id}`;
};
window.lists = {
  native: Sortable.create(byId('native'), { group: 'chores', animation: 150, onSort }),
  done: Sortable.create(byId('done'), { group: 'chores', animation: 150, onSort }),
  pointer: Sortable.create(byId('pointer'), { forceFallback: true, animation: 150, onSort }),
};
window.ready = true;
