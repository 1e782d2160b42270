import { applyEdits, insert, type TextEdit } from '../base/change';
import { isWithin, nameOf, parentOf, relativePath } from '../base/paths';
import { inLineEndsOf } from '../base/span';
import { editFix, type Finding, type Fix } from '../checks/check';
import type { Context } from '../model/context';
import { editJson } from '../model/edit-json';
import { SUPPRESSION_WORD, suppressionsIn } from '../model/suppressions';
import { findFrontmatter } from '../syntax/frontmatter';
import { appendItems, setValue } from '../syntax/json-edit';
import { field, type Node } from '../syntax/node';

/** The ways to silence a finding: in its file, and in the whole project. */
export function suppressionFixes(context: Context, { check, path }: Finding): Fix[] {
  const settings = context.settings().path;
  const isInProject = isWithin(parentOf(settings), path);
  const pattern = `/${relativePath(parentOf(settings), path).replace(/[\\*?[\]]/g, '\\$&')}`;
  const override = { files: [pattern], checks: { [check]: 'off' } };
  const inFile =
    commentFix(context, path, check) ??
    (isInProject &&
      settingsFix(context, `Turn off ${check} for this file, in ${nameOf(settings)}`, (text, root) => {
        const overrides = field(root, 'overrides');
        return overrides?.type === 'array'
          ? appendItems(text, overrides, [override])
          : setValue(text, root, ['overrides'], [override]);
      }));
  const everywhere = settingsFix(context, `Turn off ${check} for the project`, (text, root) => {
    // An override would switch it on again.
    const overrides = field(root, 'overrides')?.items.filter((each) => field(field(each, 'checks'), check)) ?? [];
    return [root, ...overrides].flatMap((holder) => setValue(text, holder, ['checks', check], 'off'));
  });
  return [inFile, everywhere].flatMap((fix) => fix || []);
}

/** Only in Markdown: a comment would void `hooks.json`. In frontmatter it costs the agent no context. */
function commentFix({ files }: Context, path: string, check: string): Fix | undefined {
  const { text } = files.read(path);
  if (text === undefined || !/\.mdc?$/i.test(path)) return undefined;
  const front = findFrontmatter(text);
  const comment = `${SUPPRESSION_WORD} ${check}`;
  const edit = front
    ? insert(front.yaml.start, inLineEndsOf(text, `# ${comment}\n`))
    : insert(text.length, inLineEndsOf(text, `${text.endsWith('\n') ? '' : '\n'}\n<!-- ${comment} -->\n`));
  // In a code block that is left open, it would be an example.
  const holds =
    !!front || suppressionsIn({ text: applyEdits(text, [edit]) }).some(({ span }) => span.start > text.length);
  return holds ? editFix({ path, text }, 'choice', `Turn off ${check} for this file`, () => edit) : undefined;
}

function settingsFix(
  { files, settings }: Context,
  title: string,
  edits: (text: string, root: Node) => TextEdit[],
): Fix | undefined {
  const step = editJson(files, settings().path, edits);
  return step && { title, safety: 'choice', change: () => [step] };
}
