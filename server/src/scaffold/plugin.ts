import { PLUGIN_FILE } from '../platform/layout';
import { PLUGIN_SCHEMA_URL } from '../platform/schemas/packaging';
import { formatJson } from '../syntax/json-edit';
import { descriptionOf, descriptionQuestion } from './description';
import { nameQuestion } from './names';
import { type Scaffold, type ScaffoldTarget, textAnswer } from './scaffold';
import { skillScaffold } from './skill';
import { create, inFolder } from './steps';

const folderOf = (target: ScaffoldTarget, name: string): string => inFolder(target, 'plugin', name);

export const pluginScaffold: Scaffold = {
  kind: 'plugin',
  title: 'New Plugin',
  questions: [
    nameQuestion('plugin', 'team-tools', folderOf),
    descriptionQuestion('What it adds', 'Release and review skills for our services.'),
  ],
  plan(target, answers) {
    const name = textAnswer(answers, 'name');
    const root = folderOf(target, name);
    const open = `${root}/${PLUGIN_FILE}`;
    const manifest = { $schema: PLUGIN_SCHEMA_URL, name, version: '0.1.0', description: descriptionOf(answers) };
    return {
      change: [create(open, formatJson(manifest)), ...skillScaffold.plan({ ...target, root }, answers).change],
      open,
      notes: ['It starts with one skill. It can also hold rules/, agents/, hooks.json and mcp_config.json.'],
    };
  },
};
