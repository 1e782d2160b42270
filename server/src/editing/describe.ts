// The words for keys, tools, checks and items, as Markdown. Hover and completion show the same.
import { bullets, code, paragraphs, plain } from '../base/markdown';
import { redactProse } from '../base/redact';
import { capitalize, formatNumber } from '../base/words';
import type { Check } from '../checks/check';
import { CHECKS } from '../checks/registry';
import type { Context } from '../model/context';
import { isPrivate } from '../model/privacy';
import { KINDS } from '../platform/kinds';
import type { Schema } from '../platform/schemas/schema';
import { currentName, TOOLS } from '../platform/tools';
import type { Project } from '../project/project';
import { type Item, statusWordOf } from '../resolve/precedence';

/** Our own sentences use code spans, and no other markup. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|[<*_[]/g, (part) => (part.length > 1 ? part : `\\${part}`));

export function describeChoice({ enum: values, enumDescriptions }: Schema, value: unknown): string | undefined {
  const description = enumDescriptions?.[values?.indexOf(value as string) ?? -1];
  return description && prose(description);
}

export function describeSchema(schema: Schema): string {
  const values = (schema.enum ?? schema.items?.enum ?? []).filter(Boolean);
  const choices = schema.enumDescriptions
    ? bullets(values.map((value) => `${code(value)}: ${describeChoice(schema, value)}`))
    : values.length > 0 && `Values: ${values.map(code).join(', ')}.`;
  return paragraphs(
    schema.description && prose(schema.description),
    choices,
    schema.maxLength !== undefined && `At most ${formatNumber(schema.maxLength)} characters.`,
    schema.default !== undefined && `Default: ${code(JSON.stringify(schema.default))}.`,
  );
}

export function describeTool(name: string): string | undefined {
  const tool = TOOLS.get(name);
  if (!tool) return undefined;
  const names = [...Object.keys(tool.sample), ...(tool.optional ?? []).map((optional) => `${optional}?`)];
  return paragraphs(
    tool.does,
    tool.renamed && `An older name: current builds send ${code(currentName(tool.renamed.to))}.`,
    names.length > 0 && `Arguments: ${names.map(code).join(', ')}.`,
  );
}

export const checksOf = (project: Project): readonly Check[] => project.options.checks ?? CHECKS;

export const describeCheck = ({ summary, why, severity }: Check): string =>
  paragraphs(prose(summary), prose(why), `Default severity: ${severity}.`);

export function describeItem(context: Context, item: Item): string {
  const { kind, path, reason, description, source } = item;
  return paragraphs(
    `${capitalize(KINDS[kind].one)} in ${code(context.show(path))}`,
    description && !isPrivate(context, source, path) && plain(redactProse(description)),
    reason && `**${capitalize(statusWordOf(item))}.** ${plain(reason)}`,
  );
}
