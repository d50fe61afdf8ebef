// A form's field hides the member of the form that has its name: with
// <input name=children>, `form.children` is that input. So the bundler rewrites
// `x.children` as `x.children$`, for each name in members.json, and this file
// makes the two mean the same. The prototypes here are not the page's.
//
// A listed name cannot be a key of what is sent to Go. For the members that
// are left out for that reason, such as `id` and `matches`, use `attr` and `is`.

import names from './members.json';

const inherited = [HTMLElement, Element, Node, EventTarget].map(({ prototype }) => prototype);

for (const name of names) {
  const alias = `${name}$`;
  for (const prototype of inherited) {
    const member = Object.getOwnPropertyDescriptor(prototype, name);
    if (member) Object.defineProperty(prototype, alias, member);
  }
  // Whatever else has a member of this name, such as a range or a document.
  Object.defineProperty(Object.prototype, alias, {
    configurable: true,
    get() {
      return this[name];
    },
    set(value) {
      this[name] = value;
    },
  });
}
