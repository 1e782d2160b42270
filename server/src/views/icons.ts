import type { Row } from '../protocol/views';

const ERROR = 'list.errorForeground';
const WARNING = 'list.warningForeground';
const MUTED = 'disabledForeground';

/** By severity, and by what becomes of an item. */
export const ICONS = {
  error: { id: 'error', color: ERROR },
  warning: { id: 'warning', color: WARNING },
  info: { id: 'info' },
  hint: { id: 'info' },
  active: { id: 'check', color: 'testing.iconPassed' },
  activeWithError: { id: 'warning', color: ERROR },
  overBudget: { id: 'debug-disconnect', color: WARNING },
  shadowed: { id: 'layers', color: MUTED },
  disabled: { id: 'circle-slash', color: MUTED },
  ignored: { id: 'eye-closed', color: MUTED },
} as const satisfies Record<string, Row['icon']>;
