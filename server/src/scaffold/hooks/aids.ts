// Templates that help the agent along and deny nothing.
import lintScript from '../../../templates/hooks/lint-on-edit.mjs?raw';
import contextScript from '../../../templates/hooks/session-context.mjs?raw';
import { childPath, isAbsolute, isWithin, resolvePath } from '../../base/paths';
import type { Context } from '../../model/context';
import { textAnswer } from '../scaffold';
import { fileCall } from './calls';
import { commaSeparated, type HookTemplate, withConstants, WRITE_MATCHER } from './template';

export const sessionContext: HookTemplate = {
  value: 'session-context',
  description: 'Puts a file in front of the agent at the start of each conversation',
  questions: [
    {
      key: 'file',
      prompt: 'The file to inject, from the workspace folder',
      byDefault: 'CONTEXT.md',
      objection: (file, { project: { context } }) =>
        isAbsolute(file) || file.startsWith('~') || !isWithin(context.folder, resolvePath(context.folder, file))
          ? 'Name a file inside the workspace, by its path from the workspace folder.'
          : undefined,
    },
  ],
  plan(answers, { project: { context }, global }) {
    const file = textAnswer(answers, 'file').replaceAll('\\', '/');
    const isThere = !global && !!context.files.read(resolvePath(context.folder, file)).text?.trim();
    const test = isThere ? { name: 'injects the file', says: file } : { name: 'runs without an error' };
    return {
      script: withConstants(contextScript, { FILE: file }),
      handlers: [{ event: 'SessionStart', timeout: 10 }],
      tests: [{ ...test, event: 'SessionStart', expect: 'proceeds' }],
      note: isThere || global ? undefined : `It does nothing until you write ${file}.`,
    };
  },
};

const SCRIPTS = 'js,jsx,mjs,cjs,ts,tsx,mts,cts';

/** `sign` is sought in the names of the files at the top, and in the text of the project's manifests. */
const LINTERS = [
  {
    sign: /\bprettier/,
    command: 'npx --no -- prettier --write',
    extensions: `${SCRIPTS},vue,css,scss,json,md,yaml,yml`,
  },
  { sign: /\beslint/, command: 'npx --no -- eslint', extensions: SCRIPTS },
  { sign: /^biome\.json/m, command: 'npx --no -- biome check --write', extensions: SCRIPTS },
  { sign: /\bruff\b/, command: 'ruff check', extensions: 'py' },
  { sign: /^\[tool\.black\]/m, command: 'black --quiet', extensions: 'py' },
  { sign: /^go\.mod$/m, command: 'gofmt -w', extensions: 'go' },
  { sign: /^pubspec\.yaml$/m, command: 'dart format', extensions: 'dart' },
];

function lintersOf({ files, folder }: Context): { command: string; extensions: string }[] {
  const manifests = ['package.json', 'pyproject.toml'].map((name) => files.read(childPath(folder, name)).text);
  const signs = [...files.list(folder).keys(), ...manifests].join('\n');
  return LINTERS.filter(({ sign }) => sign.test(signs));
}

export const lintOnEdit: HookTemplate = {
  value: 'lint-on-edit',
  description: 'Runs the formatter or linter on each file that the agent writes',
  questions: [
    {
      key: 'linter',
      prompt: "The command to run; the file's path is added to it (empty to detect it)",
      example: 'ruff check',
      byDefault: '',
    },
    {
      key: 'extensions',
      prompt: 'The file extensions to run it on, with commas between them (empty for all)',
      example: 'py, pyi',
      byDefault: '',
      when: (answers) => !!answers.linter,
    },
  ],
  plan(answers, { project, global }) {
    const chosen = { command: textAnswer(answers, 'linter'), extensions: textAnswer(answers, 'extensions') };
    const detected = global ? [] : lintersOf(project.context);
    const linters = (chosen.command ? [chosen] : detected).map((linter) => {
      const extensions = commaSeparated(linter.extensions).map((extension) => extension.replace(/^\*?\./, ''));
      return { command: linter.command, extensions: extensions.length > 0 ? extensions : undefined };
    });
    const event = 'PostToolUse';
    return {
      script: withConstants(lintScript, { LINTERS: linters }),
      handlers: [
        { event, matcher: WRITE_MATCHER, timeout: 60 },
        { event: 'PreInvocation', timeout: 10 },
      ],
      // No test names a real file, as a formatter would change it.
      tests: [
        { name: 'skips a file that is gone', ...fileCall('write_file', 'gone', event), expect: 'proceeds' },
        { name: 'reads the older tool', ...fileCall('write_to_file', 'gone', event), expect: 'proceeds' },
        { name: 'lets the model be called', event: 'PreInvocation', expect: 'proceeds' },
      ],
      note:
        linters.length > 0
          ? undefined
          : 'No linter was found, so it does nothing until you fill LINTERS in its script.',
    };
  },
};
