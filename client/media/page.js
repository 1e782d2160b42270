/* global acquireVsCodeApi, document */
export const editor = acquireVsCodeApi();
export const numbers = new Intl.NumberFormat('en-US');

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const totalOf = (parts) => parts.reduce((sum, { tokens }) => sum + tokens, 0);

/** The rest share one muted colour. */
export const LISTED = 6;
export const colorAt = (at) => (at < LISTED ? `color-${at}` : `color-rest-${at % 2}`);
export const opens = ({ id }) => ({ type: 'button', onclick: () => editor.postMessage({ open: id }) });
