// Naming a control as Chrome's accessibility tree does, at a fraction of the cost.

import { chromeSays } from '../dom/reveal.js';
import { inputType, isCheckable, isField, isInput, roleOf, takesText } from '../dom/roles.js';
import { labelsOf } from '../dom/scan.js';
import { linesOf, textOf } from '../dom/text.js';
import { attr, childrenOf, closest, holds, is, isElement, isText, perCall, styleOf } from '../dom/tree.js';
import { tidy } from '../dom/words.js';
import { HEADINGS } from '../outline/kinds.js';
import { isButton } from '../outline/likeness.js';
import { borrowedName, columnTitles, legendOfOnly, titleOfSetting } from './borrowed.js';
import { holdsShapes, isClickableRow } from './controls.js';
import { nearbyLabel, replacedField, strayLabelOf } from './labels.js';
import { isSensitive, typedText, withoutTypedText } from './privacy.js';

/**
 * @typedef {object} Naming
 * @property {Element} control
 * @property {boolean} values whether the values of embedded fields count
 * @property {boolean} embeds set on meeting such a field
 * @property {boolean} referenced inside aria-labelledby, which is not followed twice
 * @property {boolean} hidden the reference was to a hidden element, so hidden text counts
 */

const ICON_FONT = /material (icons|symbols)/i;
const CONTAINERS =
  'table,article,aside,nav,main,form,dialog,[role=group],[role=menu],[role=tree],[role=dialog],[role=tablist],[role=toolbar]';

const CHOICES = '[role=listbox],[role=menu],[role^=menuitem],[role=option]';

/** Whether el is the list that a dropdown opens inside itself. @param {Element} el @param {Element} control */
const isPopupOf = (el, control) =>
  is(control, '[role=menu],[role=combobox],[aria-haspopup]') &&
  (is(el, CHOICES) ||
    (el.id !== '' && attr(control, 'aria-controls') === el.id) ||
    (is(el, ':has(>[role^=menuitem],>[role=option])') && el.parentElement === control) ||
    (styleOf(el).position === 'absolute' && el.querySelector(`${CHOICES},a[href],input`) !== null));

/** @param {Element} el @param {'::before' | '::after'} which */
function generated(el, which) {
  const style = getComputedStyle(el, which);
  const { content } = style;
  if (content === 'none' || content === 'normal' || style.display === 'none' || style.visibility !== 'visible')
    return '';
  // What follows a slash is the text alternative.
  /** @type {string[]} */
  const parts = content.replace(/url\("(\\.|[^"\\])*"\)/g, '').match(/"(\\.|[^"\\])*"|\//g) ?? [];
  const slash = parts.indexOf('/');
  const text = parts
    .slice(slash + 1)
    .map((part) =>
      part
        .slice(1, -1)
        .replace(
          /\\([0-9a-f]{1,6}) ?|\\(.)/g,
          (_, hex, char) => char ?? String.fromCodePoint(Number.parseInt(hex, 16)),
        ),
    )
    .join('');
  return style.display === 'inline' && slash < 0 ? text : ` ${text} `;
}

/** @param {string} text @param {string} transform */
function transformed(text, transform) {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize' ? text.replace(/(^|[\s-])\S/g, (start) => start.toUpperCase()) : text;
}

/** @param {Element} el @param {Naming} naming */
function fromContent(el, naming) {
  let text = generated(el, '::before');
  for (const child of childrenOf(el)) {
    if (isText(child)) text += transformed(child.data, styleOf(el).textTransform);
    else if (isElement(child)) text += fromDescendant(child, naming);
  }
  return text + generated(el, '::after');
}

/** @param {Element} el @param {Naming} naming */
function fromEmbeddedField(el, naming) {
  naming.embeds = true;
  if (!naming.values || isSensitive(el)) return '';
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => option.label).join(' ');
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)
    return el.value || fromAuthor(el, naming) || attr(el, 'placeholder');
  return attr(el, 'aria-valuetext') || attr(el, 'aria-valuenow') || textOf(el, { fields: typedText });
}

/** @param {Element} el @param {Naming} naming @returns {string} */
function fromDescendant(el, naming) {
  if (el === naming.control && (!naming.referenced || takesText(el)))
    return ` ${naming.referenced ? attr(el, 'aria-label') : ''} `;
  if (is(el, 'script,style,noscript,template,desc')) return '';
  if (el.localName === 'br' || el.localName === 'wbr') return ' ';
  const style = styleOf(el);
  if (
    !naming.hidden &&
    (style.display === 'none' || style.visibility !== 'visible' || attr(el, 'aria-hidden') === 'true')
  )
    return '';
  if (attr(el, 'role') === 'tooltip' && !naming.referenced) return ' ';
  if (!naming.referenced && isPopupOf(el, naming.control)) return ' ';
  if (isField(el)) return ` ${fromEmbeddedField(el, naming)} `;
  const given = fromAuthor(el, naming) || fromMarkup(el);
  if (given) return ` ${given} `;
  if (!naming.referenced && is(el, CONTAINERS) && el.localName !== 'table') return ' ';
  const content = fromContent(el, naming);
  if (!content.trim() && el.hasAttribute('title') && (naming.referenced || is(el, 'img,svg,[role],a,button')))
    return ` ${attr(el, 'title')} `;
  return (style.display === 'inline' || style.display === 'contents') && !is(el, 'img,svg') ? content : ` ${content} `;
}

/** @param {Element} el @param {Naming} naming */
function fromAuthor(el, naming) {
  const references = naming.referenced ? null : el.ariaLabelledByElements;
  if (references?.length) {
    const texts = references.map((reference) => {
      const hidden =
        (!reference.checkVisibility({ visibilityProperty: true }) && styleOf(reference).display !== 'contents') ||
        attr(reference, 'aria-hidden') === 'true';
      const inner = { ...naming, referenced: true, hidden };
      const text = fromDescendant(reference, inner);
      naming.embeds ||= inner.embeds;
      return text;
    });
    if (texts.join('').trim()) return texts.join(' ');
  }
  return attr(el, 'aria-label').trim();
}

/** @param {Element} el */
function fromMarkup(el) {
  const type = inputType(el);
  if (type === 'image') return attr(el, 'alt') || attr(el, 'value') || attr(el, 'title') || 'Submit';
  if (type === 'submit' || type === 'reset')
    return el.getAttribute('value') ?? (type === 'submit' ? 'Submit' : 'Reset');
  if (type === 'button') return attr(el, 'value');
  if (el.localName === 'img') return is(el, '[role=none],[role=presentation]') ? '' : attr(el, 'alt');
  return el instanceof SVGElement ? (el.querySelector(':scope>title')?.textContent ?? '') : '';
}

/** @param {Element} el @param {Naming} naming */
const fromLabels = (el, naming) =>
  tidy(
    labelsOf(el)
      .filter((label) => styleOf(label).display !== 'none')
      .map((label) => attr(label, 'aria-label') || fromContent(label, naming))
      .join(' '),
  );

/** A label that is not displayed still says what its field is. @param {Element} el */
const fromHiddenLabels = (el) =>
  tidy(
    labelsOf(el)
      .filter((label) => !label.checkVisibility())
      .map((label) => fromContent(label, { ...namingOf(el, false), hidden: true }))
      .join(' '),
  );

/** What each field's placeholder last said. @type {WeakMap<Element, string>} */
const placeholders = new WeakMap();

/** Some pages empty it while the field has the focus. @param {Element} el */
function placeholderOf(el) {
  const text = attr(el, 'placeholder');
  if (text) placeholders.set(el, text);
  return text || (is(el, ':focus') && placeholders.get(el)) || '';
}

/** @param {Element} control @param {boolean} values @returns {Naming} */
const namingOf = (control, values) => ({ control, values, embeds: false, referenced: false, hidden: false });

/** @param {Element} el @param {Naming} naming */
function accessibleName(el, naming) {
  const replaced = replacedField(el);
  const given =
    (replaced && fromLabels(replaced, naming)) ||
    tidy(fromAuthor(el, naming)) ||
    fromLabels(el, naming) ||
    tidy(fromMarkup(el));
  if (given) return given;
  if (isField(el) || el instanceof HTMLInputElement)
    return tidy(attr(el, 'title') || placeholderOf(el) || attr(el, 'aria-placeholder')) || fromHiddenLabels(el);
  if (isClickableRow(el)) return textOf(el, { cells: true, skip: (inner) => isButton(inner) || isInput(inner) });
  return tidy(fromContent(el, naming)) || tidy(attr(el, 'title'));
}

/** The words on a dropdown that is neither typed in nor native. @param {Element} el */
const captionOn = (el) =>
  roleOf(el) === 'combobox' && !takesText(el) && !is(el, 'select,input')
    ? tidy(fromContent(el, namingOf(el, false)))
    : '';

/** The text before a control that has a caption of its own. If it is `certain`, the caption is the control's value. @param {Element} el */
function labelBefore(el) {
  const { text, node = null } = nearbyLabel(el);
  const isBefore =
    node && el.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING && !closest(node, HEADINGS);
  return { text: isBefore ? text : '', certain: text.endsWith(':') || closest(node, 'label') !== null };
}

/** For a field that its markup leaves nameless: its own words come first. @param {Element} el */
function improvisedName(el) {
  // An editor that is a whole frame is known by that frame's title.
  if (el === document.body) return { text: tidy(frameElement?.getAttribute('title') ?? ''), borrowed: false };
  if (roleOf(el) === 'gridcell') return { text: columnTitles(el).join(' / '), borrowed: true };
  const caption = captionOn(el);
  if (!caption) return { text: borrowedName(el), borrowed: true };
  const { text, certain } = labelBefore(el);
  return certain && text ? { text, borrowed: true } : { text: caption, borrowed: false };
}

/** `name` is Chrome's; `label` is the same without the field values that Chrome folds in, which make it vary. */
export const namesOf = perCall((/** @type {Element} */ el) => {
  const naming = namingOf(el, true);
  const computed = holdsShapes(el) ? tidy(attr(el, 'aria-label')) : accessibleName(el, naming);
  let name = chromeSays.get(el)?.name || computed;
  let label = naming.embeds ? accessibleName(el, namingOf(el, false)) : computed;
  if (name !== computed && !(naming.embeds && label)) label = withoutTypedText(name);
  const improvised =
    !name && (isInput(el) || inputType(el) === 'file' || roleOf(el) === 'gridcell') ? improvisedName(el) : null;
  if (improvised) name = label = improvised.text;
  const borrowed = improvised?.borrowed ?? false;
  const ligatures = el.firstElementChild && /\b[a-z][a-z_]+\b/.test(name) ? ligaturesIn(el) : [];
  const strip = (/** @type {string} */ text) => tidy(ligatures.reduce((rest, word) => rest.replace(word, ''), text));
  return { name: strip(name), label: strip(label), varies: naming.embeds, borrowed };
});

/** Words that an icon font draws as pictures. @param {Element} el */
function ligaturesIn(el) {
  if (is(el, '[aria-label],[aria-labelledby]')) return [];
  const icons = [...el.querySelectorAll('i,span,mat-icon')].filter(
    (icon) => !icon.firstElementChild && ICON_FONT.test(styleOf(icon).fontFamily),
  );
  return icons.filter((icon) => attr(icon, 'aria-hidden') !== 'true').map((icon) => tidy(icon.textContent));
}

/** What a nameless control seems to be for, from its tooltip, icon or id. @param {Element} el */
export function hintOf(el) {
  const isSheet = holdsShapes(el);
  const titled = isSheet ? null : el.querySelector('[title],[alt]:not([alt=""]),title');
  const tooltip =
    attr(el, 'data-tooltip') ||
    attr(el, 'data-title') ||
    (titled && (attr(titled, 'title') || attr(titled, 'alt') || titled.textContent));
  if (tooltip) return tidy(tooltip);
  const clues = isField(el) || isSheet ? [] : [tidy(el.textContent)];
  for (const part of [el, ...(isSheet ? [] : el.querySelectorAll('i,span,svg,use,img'))].slice(0, 6)) {
    const classes = [
      ...attr(part, 'class').matchAll(
        /(?:^|\s)(?:fa|bi|mdi|ri|ti|icon|glyphicon|lucide|feather|octicon|codicon|ql)-([\w-]+)/g,
      ),
    ];
    clues.push(
      attr(part, 'data-icon'),
      ...classes
        .map((match) => match[1])
        .filter((name) => !/^(solid|regular|light|brands|fw|lg|sm|xs|\dx|only|btn|button)$/.test(name)),
    );
    if (part !== el)
      clues.push((attr(part, 'href') || attr(part, 'src')).match(/^(?!data:).*?([\w-]+)(\.\w+)?$/)?.[1] ?? '');
  }
  clues.push(
    attr(el, 'id'),
    attr(el, 'name'),
    attr(el, 'data-testid'),
    attr(el.querySelector('[data-testid]') ?? el, 'data-testid'),
    attr(el, 'class').split(' ')[0],
  );
  const clue = clues.find((text) => /[a-z]{2}/i.test(text) && !/\d{3}|[:\u00ab]|^(css|sc|jss)-/.test(text)) ?? '';
  return tidy(clue.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_]/g, ' ')).toLowerCase();
}

/** A box beside a link has no name, yet a person would call it by the link's words. @param {Element} el */
const textNear = (el) => (captionOn(el) ? labelBefore(el).text : nearbyLabel(el, isCheckable(el)).text);

/** @param {Element} el */
function textsAround(el) {
  const titles = columnTitles(el);
  // In a grid, the text next to a field is another cell's value.
  const isNearOwn = !titles.length || !namesOf(el).borrowed || !namesOf(el).name;
  return [isNearOwn ? textNear(el) : '', ...titles.slice(-1), titles.join(' / ')];
}

/** What a person might read as the control's label, where that is not its name. @param {Element} el */
export function visibleLabelsOf(el) {
  const labels = labelsOf(replacedField(el) ?? el).flatMap((label) => [
    textOf(label),
    // A card's label goes on to describe it, and a text area's to count its characters.
    linesOf([label], { limit: 1 })[0]?.text.replace(/ ?\d+ ?\/ ?\d+$/, '') ?? '',
    attr(label, 'title'),
  ]);
  if (isField(el) || el instanceof HTMLInputElement) {
    // A dropdown may be named by its label and its own value together.
    const references = [...(el.ariaLabelledByElements ?? [])];
    const outside = references.filter((part) => !holds(el, part));
    if (outside.length && outside.length < references.length) labels.push(textOf(outside));
    labels.push(
      placeholderOf(el),
      fromHiddenLabels(el),
      attr(el, 'data-placeholder'),
      fromMarkup(el),
      captionOn(el),
      ...(labels.length ? [] : textsAround(el)),
      namesOf(el).borrowed ? titleOfSetting(el) : '',
    );
  } else {
    labels.push(
      textOf(el, { skip: (inner) => inner !== el && isPopupOf(inner, el) }),
      attr(el, 'title'),
      strayLabelOf(el),
    );
    if (isClickableRow(el)) labels.push(linesOf([el], { cells: true, limit: 1, skip: isButton })[0]?.text ?? '');
    if (namesOf(el).borrowed) labels.push(...columnTitles(el).slice(-1));
  }
  if (!namesOf(el).name) labels.push(hintOf(el), legendOfOnly(el));
  return labels.filter(Boolean);
}
