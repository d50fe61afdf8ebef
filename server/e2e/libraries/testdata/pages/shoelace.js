import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/components/checkbox/checkbox.js';
import '@shoelace-style/shoelace/dist/components/dialog/dialog.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';

const options = ['Red', 'Green', 'Blue']
  .map((name) => `<sl-option value="${name.toLowerCase()}">${name}</sl-option>`)
  .join('');

document.querySelector('main').innerHTML = `
  <sl-input id="nickname" label="Nickname" value="Old" clearable></sl-input>
  <sl-input id="town"><span slot="label">Home town</span></sl-input>
  <sl-select id="colour" label="Colour">${options}</sl-select>
  <sl-select id="palette" label="Palette" multiple value="red">${options}</sl-select>
  <sl-checkbox id="remember">Remember me</sl-checkbox>
  <sl-switch id="dark" checked>Dark mode</sl-switch>
  <sl-button onclick="leaving.show()">Close account</sl-button>
  <p id="outcome"></p>
  <sl-dialog id="leaving" label="Are you sure?">
    <sl-input id="reason" label="Reason"></sl-input>
    <sl-button slot="footer" onclick="outcome.append('Closed: ' + reason.value); leaving.hide()">Confirm</sl-button>
  </sl-dialog>`;

await Promise.all([...document.querySelectorAll('main *')].map((el) => el.updateComplete));
window.ready = true;
