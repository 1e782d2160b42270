/* global acquireVsCodeApi, document, window */
// Draws a `BudgetPicture` (server/src/protocol/views.ts).
const editor = acquireVsCodeApi();

/** The rest are folded away, and share one muted colour. */
const LISTED = 6;
const numbers = new Intl.NumberFormat('en-US');

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const colorAt = (at) => (at < LISTED ? `color-${at}` : `color-rest-${at % 2}`);
const opens = ({ id }) => ({ type: 'button', onclick: () => editor.postMessage({ open: id }) });

function drawBar({ parts, used, limit }) {
  const share = (tokens) => `${(100 * tokens) / Math.max(used, limit)}%`;
  const segments = parts.map((part, at) => {
    const title = `${part.label}: ${numbers.format(part.tokens)} tokens`;
    // The list below is the way by keyboard, so these add no second set of stops.
    const segment = element('button', { ...opens(part), className: `segment ${colorAt(at)}`, title, tabIndex: -1 });
    segment.style.width = share(part.tokens);
    return segment;
  });
  const mark = element('span', { className: 'limit' }, element('span', {}, `limit: ${numbers.format(limit)}`));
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

function drawBudget(bar, at) {
  const rows = bar.parts.map(drawPart);
  const rest = bar.parts.slice(LISTED);
  const restTokens = numbers.format(rest.reduce((sum, { tokens }) => sum + tokens, 0));
  const more = element(
    'details',
    { id: `rest-${at}`, open: !!document.getElementById(`rest-${at}`)?.open },
    element('summary', { id: `more-${at}` }, `${numbers.format(rest.length)} more, with ${restTokens} tokens`),
    element('ol', {}, ...rows.slice(LISTED)),
  );
  return element(
    'section',
    { className: bar.used > bar.limit ? 'over' : '' },
    element('h2', {}, bar.title, ' ', element('span', { className: 'usage' }, bar.usage)),
    element('p', { className: 'note' }, bar.note),
    drawBar(bar),
    element('ol', {}, ...rows.slice(0, LISTED)),
    rest.length > 0 ? more : '',
  );
}

window.addEventListener('message', ({ data: { method, bars } }) => {
  const focused = document.activeElement?.id;
  document.querySelector('main').replaceChildren(element('p', { className: 'note' }, method), ...bars.map(drawBudget));
  if (focused) document.getElementById(focused)?.focus();
});
editor.postMessage({});
