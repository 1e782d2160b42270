// What a probe found: below a server's row, and as a document.
import { code, fenced, paragraphs, sentence } from '../base/markdown';
import type { Span } from '../base/span';
import { count, oneLine } from '../base/words';
import type { Context } from '../model/context';
import type { EditorLocation, Row } from '../protocol/views';
import { ICONS } from '../views/icons';
import { dotted } from '../views/item-row';
import { type ProbeResult, tallyOf } from './result';

export function probedRow(row: Row, result: ProbeResult, placeOf: (span: Span) => EditorLocation): Row {
  const { outcome, message, stderr, tools, unknownTools } = result;
  const isConnected = outcome === 'connected';
  const details: Omit<Row, 'id'>[] = [
    ...(isConnected ? [] : [{ label: oneLine(message, 300), icon: ICONS.error, tooltip: paragraphs(message, stderr) }]),
    ...unknownTools.map(({ name, list, span, message }) => ({
      label: oneLine(name),
      description: dotted('no such tool', list),
      icon: ICONS.warning,
      tooltip: message,
      click: { command: 'openPlace', argument: placeOf(span) },
    })),
    ...tools.map(({ name, description, hiddenBy }) => ({
      label: oneLine(name),
      description: hiddenBy ? `hidden by ${hiddenBy}` : oneLine(description),
      icon: hiddenBy ? ICONS.ignored : { id: 'tools' },
      tooltip: description || name,
    })),
  ];
  const whenConnected = unknownTools.length > 0 ? ICONS.warning : row.icon;
  return {
    ...row,
    description: dotted(isConnected ? count(tools.length, 'tool') : 'probe failed', row.description),
    icon: isConnected ? whenConnected : ICONS.error,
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
