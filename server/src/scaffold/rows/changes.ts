// The changes in a row's menu. Each is a `Scaffold`, so one wizard asks its questions and writes it.
import { editStep, type TextEdit } from '../../base/change';
import { UserError } from '../../base/errors';
import { quote, quoteName } from '../../base/words';
import { globsEntryOf } from '../../model/fields';
import { type ConfigFile, isMarkdownFile } from '../../model/file';
import type { Project } from '../../project/project';
import type { ItemChange } from '../../protocol/views';
import type { Item } from '../../resolve/precedence';
import { setFields } from '../../syntax/frontmatter-edit';
import { validGlobs } from '../../syntax/globs';
import { ruleScaffold } from '../rule';
import { type Scaffold, type Scaffolded, textAnswer } from '../scaffold';
import { planCopy } from './copy';

export function itemChange(project: Project, item: Item, kind: ItemChange): Scaffold {
  const inPlace = { kind, onlyIn: item.scope === 'global' ? 'global' : 'workspace', questions: [] } as const;
  switch (kind) {
    case 'changeTrigger':
      return { ...inPlace, ...triggerChange(project, item) };
    case 'copyToGlobal':
    case 'copyToWorkspace': {
      const onlyIn = kind === 'copyToGlobal' ? 'global' : 'workspace';
      return { ...inPlace, title: `Copy ${quoteName(item.name)}`, onlyIn, plan: (target) => planCopy(item, target) };
    }
  }
}

const leftAlone = ({ context }: Project, { path }: Item): UserError =>
  new UserError(`${context.show(path)} is not valid, so it was left alone. Fix what Agylens reports in it first.`);

const editOf = (item: Item, file: ConfigFile, edits: readonly TextEdit[]): Scaffolded => ({
  change: [editStep(file, edits)],
  purpose: { isRequested: true, affects: ({ kind, name }) => kind === item.kind && name === item.name },
  open: undefined,
  notes: [],
});

function triggerChange(project: Project, item: Item): Pick<Scaffold, 'title' | 'questions' | 'plan'> {
  const file = project.fileAt(item.path);
  if (!file || !isMarkdownFile(file) || !['valid', 'missing'].includes(file.front.status))
    throw leftAlone(project, item);
  const isNeeded: Record<string, boolean> = {
    trigger: true,
    globs: !globsEntryOf(file),
    description: !item.description,
  };
  return {
    title: `Change the Trigger of ${quote(item.name)}`,
    questions: ruleScaffold.questions
      .filter(({ key }) => isNeeded[key])
      .map((question) => ({ ...question, byDefault: question.key === 'trigger' ? item.trigger : undefined })),
    plan(_target, answers) {
      const values = Object.fromEntries(Object.keys(answers).map((key) => [key, textAnswer(answers, key)]));
      if (values.globs) values.globs = validGlobs([values.globs]);
      return editOf(item, file, setFields(file.text, file.front, values));
    },
  };
}
