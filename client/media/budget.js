/* global document, window */
// Draws a `BudgetPicture` (server/src/protocol/views.ts).
import { colorAt, editor, element, LISTED, numbers, opens, totalOf } from './page.js';
import { drawPruning } from './prune.js';

function drawBar({ parts: items, packs, used, limit }) {
  const parts = packs?.map(({ name, parts }) => ({ label: name, tokens: totalOf(parts) })) ?? items;
  const share = (tokens) => `${(100 * tokens) / Math.max(used, limit)}%`;
  const segments = parts.map((part, at) => {
    const title = `${part.label}: ${numbers.format(part.tokens)} tokens`;
    // The list below is the way by keyboard, so these add no second set of stops.
    const segment = element('button', {
      ...(part.id && opens(part)),
      className: `segment ${colorAt(at)}`,
      title,
      tabIndex: -1,
    });
    segment.style.width = share(part.tokens);
    return segment;
  });
  const mark = element(
    'span',
    { className: used > 2 * limit ? 'limit early' : 'limit' },
    element('span', {}, `limit: ${numbers.format(limit)}`),
  );
  mark.style.left = share(limit);
  return element('div', { className: 'bar', ariaHidden: 'true' }, ...segments, mark);
}

const drawPart = (part, at) =>
  element(
    'li',
    {},
    element(
      'button',
      { ...opens(part), id: part.id },
      element('span', { className: `swatch ${colorAt(at)}` }),
      element('span', { className: 'name' }, part.label),
      element('span', { className: 'left-out' }, part.isLeftOut ? 'left out' : ''),
      element('span', { className: 'place' }, part.place === part.label ? '' : part.place),
      element('span', { className: 'tokens', ariaLabel: `${part.tokens} tokens` }, numbers.format(part.tokens)),
    ),
  );

function drawParts({ parts }, at) {
  const rows = parts.map(drawPart);
  const rest = parts.slice(LISTED);
  const more = element(
    'details',
    { id: `rest-${at}`, open: !!document.getElementById(`rest-${at}`)?.open },
    element(
      'summary',
      { id: `more-${at}` },
      `${numbers.format(rest.length)} more, with ${numbers.format(totalOf(rest))} tokens`,
    ),
    element('ol', {}, ...rows.slice(LISTED)),
  );
  return [element('ol', {}, ...rows.slice(0, LISTED)), rest.length > 0 ? more : ''];
}

const drawBudget = (bar, at, picture, redraw) =>
  element(
    'section',
    { className: bar.used > bar.limit ? 'over' : '' },
    element('h2', {}, bar.title, ' ', element('span', { className: 'usage' }, bar.usage)),
    element('p', { className: 'note' }, bar.note),
    drawBar(bar),
    ...(bar.packs?.length ? drawPruning(bar, at, picture, redraw) : drawParts(bar, at)),
  );

function draw(picture) {
  const { id, selectionStart, selectionEnd } = document.activeElement ?? {};
  const sections = picture.bars.map((bar, at) => drawBudget(bar, at, picture, () => draw(picture)));
  document.querySelector('main').replaceChildren(element('p', { className: 'note' }, picture.method), ...sections);
  const focused = id && document.getElementById(id);
  if (focused) focused.focus({ preventScroll: true });
  if (focused?.type === 'search') focused.setSelectionRange(selectionStart, selectionEnd);
}

window.addEventListener('message', ({ data }) => draw(data));
editor.postMessage({});
