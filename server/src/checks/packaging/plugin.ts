import { childPath, resolvePath } from '../../base/paths';
import { spanAt } from '../../base/span';
import { quote } from '../../base/words';
import { agentPluginsVersionOf, followsAgentPlugins } from '../../model/plugin';
import { lacks, SINCE } from '../../platform/builds';
import { AGENT_PLUGINS, MCP_FILE } from '../../platform/layout';
import { KEBAB_CASE, LIMITS } from '../../platform/limits';
import { entryOf, field, stringNodes, stringOf, valueSpanOf } from '../../syntax/node';
import { fileCheck } from '../check';
import { overriddenEntries, reportJsonSyntax, reportLooseSyntax, reportMismatches } from '../json';

const NO_PLUGIN = 'Antigravity does not take this folder for a plugin and loads nothing from it';

const invalid = fileCheck({
  id: 'plugin/invalid-manifest',
  cause: 'has an invalid plugin.json',
  severity: 'error',
  on: ['plugin'],
  drops: 'file',
  summary: '`plugin.json` is not strict JSON, repeats a key, or has a known field of the wrong type.',
  why: `${NO_PLUGIN}.`,
  evidence: 'loaderTests',
  bad: '{ "name": "kit", "version": «2» }\n',
  good: '{ "name": "kit", "version": "2" }\n',
  run(file, report) {
    const { root, text } = file;
    if (!text.trim()) report(spanAt(0), `This manifest is empty, so ${NO_PLUGIN}. Write at least {}.`);
    reportJsonSyntax(file, report, NO_PLUGIN, 'unsafe');
    reportLooseSyntax(file, report, NO_PLUGIN);
    for (const { by } of overriddenEntries(root).filter(({ by }) => root!.entries.includes(by)))
      report(by.keySpan, `${quote(by.key)} appears twice, so ${NO_PLUGIN}. Keep one.`);
    const ofAnyType = Object.entries({ category: SINCE.anyPluginCategory, author: SINCE.anyPluginAuthor });
    reportMismatches(
      file,
      report,
      NO_PLUGIN,
      ofAnyType.flatMap(([key, since]) => (lacks(file.context.build(), since) ? [] : key)),
    );
  },
});

const openFormat = fileCheck({
  id: 'plugin/agent-plugins-format',
  cause: 'uses another plugin format',
  severity: 'warning',
  on: ['plugin'],
  summary: `A manifest names the open Agent Plugins format in another version than ${AGENT_PLUGINS.version}, or has its servers in \`${MCP_FILE}\` alone.`,
  why: `In a test Antigravity rejected a later version, and took such a plugin’s servers only from \`${AGENT_PLUGINS.serversFile}\`. A flag on Google’s servers decides that.`,
  evidence: 'pluginTests',
  bad: `{ "$schema": «"${AGENT_PLUGINS.schemas}1.1.0/plugin.schema.json"», "name": "kit" }\n`,
  good: `{ "$schema": "${AGENT_PLUGINS.schemas}${AGENT_PLUGINS.version}/plugin.schema.json", "name": "kit" }\n`,
  run({ root, context, source }, report) {
    if (!followsAgentPlugins(context, root)) return;
    const span = valueSpanOf(root, '$schema');
    const has = (name: string): boolean => context.files.exists(childPath(source.plugin ?? source.root, name));
    if (agentPluginsVersionOf(root) !== AGENT_PLUGINS.version)
      report(
        span,
        `Antigravity knows only version ${AGENT_PLUGINS.version} of this format, so it may reject the plugin. Name that version.`,
      );
    else if (has(MCP_FILE) && !has(AGENT_PLUGINS.serversFile))
      report(
        span,
        `With this "$schema", Antigravity takes servers from ${AGENT_PLUGINS.serversFile}, so those in ${MCP_FILE} may not start. Put them in both files.`,
      );
  },
});

const missingPath = fileCheck({
  id: 'plugin/missing-path',
  cause: 'names a missing path',
  severity: 'warning',
  on: ['plugin'],
  summary: '`skills` or `logo` names a path that does not exist.',
  why: 'The plugin loads without it.',
  evidence: 'plugins',
  bad: '{ "name": "kit", "skills": [«"extras"»] }\n',
  good: '{ "name": "kit" }\n',
  run({ root, context, source }, report) {
    for (const node of ['skills', 'logo'].flatMap((key) => stringNodes(field(root, key)))) {
      const written = node.value as string;
      if (
        written &&
        !written.includes('://') &&
        !context.files.exists(resolvePath(source.plugin ?? source.root, written))
      )
        report(
          node.span,
          `${quote(written)} does not exist in the plugin’s folder, so the plugin loads without it. Correct the path.`,
        );
    }
  },
});

const publishing = fileCheck({
  id: 'plugin/not-publishable',
  cause: 'cannot be published',
  severity: 'info',
  on: ['plugin'],
  summary: `A plugin’s name is not kebab-case, or it has more than ${LIMITS.suggestedPrompts} suggested prompts.`,
  why: 'It loads, but does not meet the rules for publishing.',
  evidence: 'plugins',
  bad: '{ "name": «"Team Kit"» }\n',
  good: '{ "name": "kit", "displayName": "Team Kit" }\n',
  run({ root }, report) {
    const name = field(root, 'name');
    if (stringOf(name) && !KEBAB_CASE.test(stringOf(name)!))
      report(
        name!.span,
        'This name is not kebab-case, so the plugin cannot be published. Keep this spelling in "displayName".',
      );
    const prompts = entryOf(root, 'suggestedPrompts');
    if (prompts && prompts.node.items.length > LIMITS.suggestedPrompts)
      report(
        prompts.keySpan,
        `A plugin may suggest ${LIMITS.suggestedPrompts} prompts at most, so the rest may not show. Remove some.`,
      );
  },
});

export const PLUGIN_CHECKS = [invalid, openFormat, missingPath, publishing];
