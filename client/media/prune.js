// The packs of a budget, with a checkbox for each pack and item. What is ticked stays on.
import { colorAt, editor, element, numbers, opens, totalOf } from './page.js';

const MOST_ROWS = 200;
const MOST_UNFOLDED = 30;
const REACHES = { project: 'for this project', global: 'for all projects' };

/** It outlasts a hidden tab. `ticks` has the user's own, by row, which beat the proposal. */
const state = editor.getState() ?? { ticks: {}, unfolded: {}, search: '' };

const staysOn = ({ id, canSwitch, isProposed }) => !canSwitch || (state.ticks[id] ?? !isProposed);

function checkbox(id, name, parts, redraw) {
  const own = parts.filter(({ canSwitch }) => canSwitch);
  const ticked = own.filter(staysOn).length;
  return element('input', {
    id: `tick ${id}`,
    type: 'checkbox',
    ariaLabel: `Keep ${name}`,
    disabled: own.length === 0,
    checked: ticked === own.length,
    indeterminate: ticked > 0 && ticked < own.length,
    onchange({ target }) {
      for (const part of own) state.ticks[part.id] = target.checked;
      redraw();
    },
  });
}

const drawItem = (part, redraw) =>
  element(
    'li',
    { className: staysOn(part) ? 'item' : 'item off' },
    checkbox(part.id, part.label, [part], redraw),
    element(
      'button',
      { ...opens(part), id: part.id, title: part.place },
      element('span', { className: 'name' }, part.label),
      element('span', { className: 'left-out' }, part.isLeftOut ? 'left out' : ''),
      element('span', { className: 'place' }, part.remark),
      element('span', { className: 'tokens' }, numbers.format(part.tokens)),
    ),
  );

function drawPack({ name, parts }, at, bar, redraw) {
  const found = parts.filter(({ label }) => label.toLowerCase().includes(state.search.trim().toLowerCase()));
  const isOpen = !!state.search || (state.unfolded[name] ?? bar.parts.length <= MOST_UNFOLDED);
  const shown = isOpen ? found.slice(0, MOST_ROWS) : [];
  const staying = parts.filter(staysOn).length;
  const fold = () => {
    state.unfolded[name] = !isOpen;
    redraw();
  };
  const head = element(
    'li',
    { className: 'pack' },
    checkbox(name, name, state.search ? found : parts, redraw),
    element(
      'button',
      { id: `pack ${name}`, type: 'button', ariaExpanded: String(isOpen), onclick: fold },
      element('span', { className: `swatch ${colorAt(at)}` }),
      element('span', { className: 'name' }, `${isOpen ? '▾' : '▸'} ${name}`),
      element('span', { className: 'place' }, `${numbers.format(staying)} of ${numbers.format(parts.length)} stay on`),
      element('span', { className: 'tokens' }, numbers.format(totalOf(parts))),
    ),
  );
  const more = `${numbers.format(found.length - shown.length)} more. Search for them by name.`;
  const rest = isOpen && found.length > shown.length ? [element('li', { className: 'item place' }, more)] : [];
  return found.length > 0 ? [head, ...shown.map((part) => drawItem(part, redraw)), ...rest] : [];
}

function drawResult({ packs, used, limit }, at, { reach, reaches }, redraw) {
  const going = packs.flatMap(({ parts }) => parts).filter((part) => !staysOn(part));
  const after = used - totalOf(going);
  const total = `${numbers.format(after)} tokens (${Math.ceil((100 * after) / limit)}%)`;
  function apply() {
    editor.postMessage({ prune: { rows: going.map(({ id }) => id), reach } });
    // What the user chose to keep stays chosen.
    for (const { id } of going) delete state.ticks[id];
    editor.setState(state);
  }
  const choose = ({ target }) => editor.postMessage({ reach: target.value });
  const search = ({ target }) => {
    state.search = target.value;
    redraw();
  };
  return element(
    'div',
    { className: 'tools' },
    element('input', {
      id: `search-${at}`,
      type: 'search',
      placeholder: 'Find by name',
      value: state.search,
      oninput: search,
    }),
    element(
      'strong',
      { className: after > limit ? 'total left-out' : 'total', role: 'status' },
      going.length > 0 ? `Then: ${total}` : 'Untick what can go.',
    ),
    element(
      'button',
      { id: `apply-${at}`, type: 'button', className: 'primary', disabled: going.length === 0, onclick: apply },
      `Switch Off ${numbers.format(going.length)}`,
    ),
    element(
      'select',
      { id: `reach-${at}`, ariaLabel: 'For which projects', onchange: choose },
      ...reaches.map((value) => element('option', { value, selected: value === reach }, REACHES[value])),
    ),
  );
}

export function drawPruning(bar, at, picture, redraw) {
  editor.setState(state);
  const rows = bar.packs.flatMap((pack, index) => drawPack(pack, index, bar, redraw));
  const read = { type: 'button', className: 'link', onclick: () => editor.postMessage({ readUsage: true }) };
  const offer = [element('button', read, 'Read what was used'), ' from your local transcripts, so that it stays.'];
  return [
    drawResult(bar, at, picture, redraw),
    element('p', { className: 'place use' }, ...(picture.transcripts ? [picture.transcripts] : offer)),
    rows.length > 0 ? element('ol', {}, ...rows) : 'Nothing that is on has such a name.',
  ];
}
