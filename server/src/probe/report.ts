// What a probe found: below a server's row, and as a document.
import { code, fenced, paragraphs, sentence } from '../base/markdown';
import type { Span } from '../base/span';
import { count, oneLine } from '../base/words';
import type { Context } from '../model/context';
import type { DetailRow, EditorLocation, Row } from '../protocol/views';
import { dotted } from '../views/item-row';
import { type ProbeResult, tallyOf } from './result';

const FAILED = { id: 'error', color: 'list.errorForeground' };
const DOUBTFUL = { id: 'warning', color: 'list.warningForeground' };

export function probedRow(row: Row, result: ProbeResult, placeOf: (span: Span) => EditorLocation): Row {
  const { outcome, message, stderr, tools, unknownTools } = result;
  const isConnected = outcome === 'connected';
  const details: Omit<DetailRow, 'id'>[] = [
    ...(isConnected ? [] : [{ label: oneLine(message, 300), icon: FAILED, tooltip: paragraphs(message, stderr) }]),
    ...unknownTools.map(({ name, list, span, message }) => ({
      label: oneLine(name),
      description: dotted('no such tool', list),
      icon: DOUBTFUL,
      tooltip: message,
      place: placeOf(span),
    })),
    ...tools.map(({ name, description, hiddenBy }) => ({
      label: oneLine(name),
      description: hiddenBy ? `hidden by ${hiddenBy}` : oneLine(description),
      icon: hiddenBy ? { id: 'eye-closed', color: 'disabledForeground' } : { id: 'tools' },
      tooltip: description || name,
    })),
  ];
  const whenConnected = unknownTools.length > 0 ? DOUBTFUL : row.icon;
  return {
    ...row,
    description: dotted(isConnected ? count(tools.length, 'tool') : 'probe failed', row.description),
    icon: isConnected ? whenConnected : FAILED,
    details: details.map((detail, at) => ({ ...detail, id: `${row.id} ${at}` })),
  };
}

export const probeReport = ({ show }: Context, results: readonly ProbeResult[]): string =>
  paragraphs(
    '# MCP probe',
    tallyOf(results),
    ...results.flatMap(({ name, path, message, stderr, tools, unknownTools }) => [
      `## ${sentence(`${name} (${show(path)})`)}`,
      sentence(message),
      stderr && fenced(stderr),
      ...unknownTools.map((tool) => `**Warning:** ${sentence(tool.message)}`),
      tools
        .map(({ name, description, hiddenBy }) =>
          `- ${code(name)} ${hiddenBy ? `(hidden by ${hiddenBy}) ` : ''}${sentence(description)}`.trim(),
        )
        .join('\n'),
    ]),
  );
