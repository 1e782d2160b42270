import { paragraphs, sentence } from '../base/markdown';
import type { DoctorRow, DoctorSection, Health } from './examine';

const MARKS: Record<Health, string> = { ok: '✓', info: 'Note:', warning: '**Warning:**', error: '**Error:**' };

const linesOf = ({ status, text, next }: DoctorRow): string =>
  `- ${MARKS[status]} ${sentence(text)}${next ? `\n  → ${sentence(next)}` : ''}`;

export const doctorReport = (folder: string | undefined, sections: readonly DoctorSection[]): string =>
  paragraphs(
    `# Doctor${folder ? `: ${sentence(folder)}` : ''}`,
    ...sections.flatMap(({ title, rows }) => [`## ${title}`, rows.map(linesOf).join('\n')]),
  );
