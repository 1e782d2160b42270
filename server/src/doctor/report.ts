// What the doctor found: as plain data, and as Markdown.
import { paragraphs, sentence } from '../base/markdown';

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

const MARKS: Record<Health, string> = { ok: '✓', info: 'Note:', warning: '**Warning:**', error: '**Error:**' };

const linesOf = ({ status, text, next }: DoctorRow): string =>
  `- ${MARKS[status]} ${sentence(text)}${next ? `\n  → ${sentence(next)}` : ''}`;

export const doctorReport = (folder: string | undefined, sections: readonly DoctorSection[]): string =>
  paragraphs(
    `# Doctor${folder ? `: ${sentence(folder)}` : ''}`,
    ...sections.flatMap(({ title, rows }) => [`## ${title}`, rows.map(linesOf).join('\n')]),
  );
