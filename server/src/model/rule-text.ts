// A rule's text as the model gets it.
import { CAPACITY } from '../base/capacity';
import { isAbsolute, isWithin, parentOf, resolvePath } from '../base/paths';
import { hasForeignSeparator } from './context';
import type { MarkdownFile } from './file';
import { keptTextOf } from './includes';

const MENTION = /@([^\t\n\f\r ]+)/g;

/** A path starts at the rule's folder, or with a slash, at the top of the disk or else of the repository. */
export function mentionedPathOf({ context, path }: MarkdownFile, mention: string): string | undefined {
  const written = mention.replace(/^file:\/\//, '');
  if (hasForeignSeparator(context, written)) return undefined;
  const top = context.repository();
  const own = resolvePath(parentOf(path), written);
  // Text is full of such as "@/components", for which the rest of the disk is not searched.
  const target = isAbsolute(written) && !isWithin(top, own) ? resolvePath(top, `./${written}`) : own;
  return context.files.exists(target) ? target : undefined;
}

/** Outside the global root, Antigravity writes out in full each `@path` that exists. */
export function withFullMentions(file: MarkdownFile, text: string): string {
  if (file.source.scope === 'global') return text;
  let room: number = CAPACITY.links;
  return text.replace(MENTION, (all, mention: string) => {
    const path = room-- > 0 && mentionedPathOf(file, mention);
    return path ? `@${file.context.inPrompt(path)}` : all;
  });
}

export const textForModel = (file: MarkdownFile): string => withFullMentions(file, keptTextOf(file));
