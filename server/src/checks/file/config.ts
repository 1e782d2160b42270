import { nameOf } from '../../base/paths';
import { spanAt } from '../../base/span';
import type { JsonFile } from '../../model/file';
import { CLI_SETTINGS_FILE } from '../../platform/layout';
import { fileCheck } from '../check';
import { reportJsonSyntax } from '../json';
import { bomFix } from './reading';

function lossOf({ source, path }: JsonFile): string {
  if (source.scope !== 'global') return 'the personal root that it names does not load';
  return nameOf(path) === nameOf(CLI_SETTINGS_FILE)
    ? 'the CLI may lose its trusted folders and permission rules'
    : 'Antigravity may lose which plugins and sidecars are switched on, and its permission rules';
}

const invalid = fileCheck({
  id: 'config/invalid-json',
  cause: 'is not valid JSON',
  severity: 'error',
  on: ['config'],
  summary:
    'Antigravity’s own `config.json`, or the CLI’s `settings.json`, is not valid JSON or starts with a byte order mark.',
  why: 'Its settings do not apply. That is measured for a project’s file; for a global one, a byte order mark is a warning.',
  evidence: 'runtime',
  bad: '{ "personal_customization_dir": "people/{user}" «"theme"»: "dark" }\n',
  good: '{ "personal_customization_dir": "people/{user}", "theme": "dark" }\n',
  run(file, report) {
    reportJsonSyntax(file, report, lossOf(file), 'unsafe');
    if (file.bom)
      report(spanAt(0), `This file starts with a byte order mark, so ${lossOf(file)}. Save it as plain UTF-8.`, {
        severity: file.source.scope === 'global' ? 'warning' : undefined,
        fixes: [bomFix(file, 'unsafe')],
      });
  },
});

export const CONFIG_CHECKS = [invalid];
