// Says that the page is being recorded, and shows the row. It lies in a closed
// root outside the body, so the page cannot read it, and neither do our own readings.

const LONGEST_CELL = 120;
const NEAR = 40;

/** @param {string} style @param {(Node | string)[]} content */
function box(style, ...content) {
  const el = document.createElement('div');
  el.style.cssText = style; // which a page's content security policy allows, unlike a style sheet
  el.append(...content);
  return el;
}

/** @param {string} column @param {string} cell */
const cellBox = (column, cell) =>
  box(
    'max-width:20em;overflow-wrap:anywhere',
    box('color:#9ca3af;font-size:11px', column),
    cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL)}\u2026` : cell || '\u2014',
  );

/** @param {Lesson} lesson @param {AbortSignal} signal takes it away */
export function showBanner({ columns, cells }, signal) {
  const request = columns.length ? 'Enter this row' : 'Do the task';
  const banner = box(
    'all:initial;position:fixed;inset:auto 0 12px;margin:auto;width:fit-content;max-width:calc(100vw - 64px);' +
      'display:block;z-index:2147483647;pointer-events:none;padding:10px 16px;border-radius:10px;' +
      'background:#111827ee;color:#fff;font:14px/1.35 system-ui,sans-serif',
    box(
      'font-weight:600',
      box('display:inline;color:#f87171', '\u25cf '),
      `fast-browser is recording. ${request}, then answer its question.`,
    ),
    box(
      'display:flex;flex-wrap:wrap;gap:4px 20px;margin-top:4px',
      ...columns.map((column, i) => cellBox(column, cells[i])),
    ),
  );
  const host = box('all:initial!important;display:block!important;height:0!important');
  host.inert = true;
  banner.popover = 'manual';
  host.attachShadow({ mode: 'closed' }).append(banner);

  const raise = () => {
    if (signal.aborted || !document.body) return;
    if (!host.isConnected) document.documentElement.append(host);
    banner.togglePopover(false);
    banner.togglePopover(true);
  };
  /** @param {PointerEvent} event */
  const dodge = ({ clientY }) => {
    const { top, bottom, height } = banner.getBoundingClientRect();
    if (height < innerHeight / 3 && clientY > top - NEAR && clientY < bottom + NEAR)
      banner.style.inset = top > innerHeight / 2 ? '12px 0 auto' : 'auto 0 12px';
  };
  addEventListener('pointermove', dodge, { capture: true, passive: true, signal });
  signal.addEventListener('abort', () => host.remove());
  raise();
  return raise;
}
