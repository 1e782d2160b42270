/** `error`: something that is configured cannot work. */
export type Health = 'ok' | 'info' | 'warning' | 'error';

export interface DoctorRow {
  readonly status: Health;
  readonly text: string;
  /** What to do about it. */
  readonly next?: string;
  /** The file or folder that it is about. */
  readonly path?: string;
}

export interface DoctorSection {
  readonly id: 'roots' | 'configuration' | 'programs' | 'trust' | 'leftovers' | 'budgets';
  readonly title: string;
  readonly rows: readonly DoctorRow[];
}
