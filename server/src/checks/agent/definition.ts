import { parentOf } from '../../base/paths';
import { spanAt } from '../../base/span';
import { joinWords, kebabCase, quote, quoteAll } from '../../base/words';
import { locate } from '../../model/context';
import { nameByPlace, textField } from '../../model/fields';
import { isKnownTool, toolMeantBy } from '../../model/tools';
import { MODEL_TIERS } from '../../other-hosts/models';
import { AGENT_MODELS, AGENT_PATH_KEYS, RESERVED_AGENT_NAMES } from '../../platform/agents';
import { lacks } from '../../platform/builds';
import { firstSentBy, isMcpTool, MCP_CALL_TOOL, nameForAgents } from '../../platform/tools';
import { replaceField } from '../../syntax/frontmatter-edit';
import { entryOf, field, isSet, markOf, stringNodes, stringOf, stringsOf, valueSpanOf } from '../../syntax/node';
import { editFix, fieldFix, fileCheck } from '../check';
import { checksWith } from '../constructors';
import { reportAbsent } from '../frontmatter/fields';

const agent = (fields: string, name = 'auditor'): string =>
  `---\nname: ${name}\ndescription: Audits changes for risk.\n${fields}\n---\nAudit the change.\n`;
const TOOLS = 'tools: [view_file, run_command]';
const SKIPS = 'Antigravity skips this agent';

const skippingCheck = checksWith({ on: ['agent'], severity: 'error', drops: 'file', why: `${SKIPS}.` });
const agentCheck = checksWith({ on: ['agent'], evidence: 'agents' });

const missingField = skippingCheck({
  id: 'agent/missing-field',
  cause: 'lacks a name or description',
  summary: 'An agent has no `name` or no `description`.',
  evidence: 'agents',
  bad: `«---»\ndescription: Audits changes for risk.\n${TOOLS}\n---\nAudit the change.\n`,
  good: agent(TOOLS),
  run(file, report) {
    if (!file.fields) return;
    const consequence = 'Antigravity skips it';
    const byPlace = kebabCase(nameByPlace(file.source));
    const name = RESERVED_AGENT_NAMES.includes(byPlace) ? undefined : byPlace;
    reportAbsent(file, report, 'name', consequence, 'Name it after its file.', name);
    reportAbsent(file, report, 'description', consequence, 'Add a description that says when to hand work to it.');
  },
});

const builtInName = skippingCheck({
  id: 'agent/built-in-name',
  cause: 'has a reserved name',
  summary: `An agent has a reserved name: ${joinWords(RESERVED_AGENT_NAMES, 'or')}.`,
  evidence: 'pluginTests',
  bad: agent(TOOLS, '«review-agent»'),
  good: agent(TOOLS),
  run(file, report) {
    const name = file.fields && textField(file, 'name');
    if (name && RESERVED_AGENT_NAMES.includes(name))
      report(valueSpanOf(file.fields, 'name'), `"${name}" is a reserved name, so ${SKIPS}. Choose another name.`);
  },
});

const toolsAsText = skippingCheck({
  id: 'agent/tools-not-a-list',
  cause: 'has tools that are no list',
  summary: '`tools` is a comma-separated string, as in Claude Code.',
  evidence: 'pluginTests',
  bad: agent('tools: «view_file, run_command»'),
  good: agent(TOOLS),
  run(file, report) {
    const entry = entryOf(file.fields, 'tools');
    if (!entry || !isSet(entry.node) || entry.node.type === 'array') return;
    const names = stringOf(entry.node)?.match(/(?:\([^)]*\)|[^\s,[\]"'])+/g);
    report(markOf(entry), `"tools" must be a list, so ${SKIPS}. Write the names in square brackets.`, [
      !!names && editFix(file, 'safe', 'Make it a list', () => replaceField(file.text, entry, 'tools', names)),
    ]);
  },
});

const model = skippingCheck({
  id: 'agent/unknown-model',
  cause: 'names an unknown model',
  summary: `\`model\` is none of ${joinWords(AGENT_MODELS, 'or')}.`,
  evidence: 'pluginTests',
  bad: agent(`${TOOLS}\nmodel: «opus»`),
  good: agent(`${TOOLS}\nmodel: pro`),
  run(file, report) {
    const entry = entryOf(file.fields, 'model');
    const written = textField(file, 'model') ?? '';
    if (!entry || !isSet(entry.node) || AGENT_MODELS.some((each) => each === written)) return;
    const nearest = MODEL_TIERS.find(([pattern]) => pattern.test(written))?.[1];
    report(
      markOf(entry),
      `${written ? quote(written) : 'This'} is not a model tier, so ${SKIPS}. Use ${joinWords(AGENT_MODELS, 'or')}.`,
      AGENT_MODELS.map((tier) =>
        fieldFix(file, tier === nearest ? 'unsafe' : 'choice', `Use ${tier}`, { model: tier }),
      ),
    );
  },
});

const unknownTool = agentCheck({
  id: 'agent/unknown-tool',
  cause: 'names an unknown tool',
  severity: 'warning',
  summary: '`tools` names a tool that Antigravity does not have. List a newer one under `tools` in `.agylens.json`.',
  why: 'The agent passes validation, and then hangs or fails at start.',
  bad: agent('tools: [«Read», Bash]'),
  good: agent(TOOLS),
  run(file, report) {
    const entry = entryOf(file.fields, 'tools');
    if (entry?.node.type !== 'array') return;
    const { settings, build } = file.context;
    const isKnown = (name: string): boolean =>
      isKnownTool(name, settings().tools) && !lacks(build(), firstSentBy(name) ?? '0');
    const meantBy = (name: string): string | undefined => {
      const tool = toolMeantBy(name);
      return tool && !isMcpTool(tool) ? nameForAgents(tool) : undefined;
    };
    const unknown = stringNodes(entry.node).filter((node) => !isKnown(node.value as string));
    if (!unknown[0]) return;
    const names = unknown.map((node) => node.value as string);
    const meant = [...new Set(names.flatMap((name) => meantBy(name) ?? []))];
    const renamed = [...new Set(stringsOf(entry.node).map((name) => (isKnown(name) ? name : (meantBy(name) ?? name))))];
    report(
      unknown[0].span,
      `Antigravity has no tool named ${quoteAll(names.slice(0, 6), 'or')}, so this agent may hang or fail at start. ${meant.length > 0 ? `Use ${joinWords(meant)}.` : 'Remove or correct the names.'}`,
      [
        meant.length > 0 &&
          editFix(file, 'unsafe', 'Use Antigravity’s tool names', () =>
            replaceField(file.text, entry, 'tools', renamed),
          ),
      ],
    );
  },
});

const mcpTool = fileCheck({
  id: 'agent/mcp-tool',
  cause: 'lists an MCP tool',
  on: ['agent'],
  evidence: 'userReports',
  severity: 'error',
  summary: `\`tools\` names \`${MCP_CALL_TOOL}\` or a tool of an MCP server.`,
  why: 'Users report that the agent then aborts with "not found in registry". It inherits MCP servers anyway.',
  bad: agent(`tools: [view_file, run_command, «${MCP_CALL_TOOL}»]`),
  good: agent(TOOLS),
  run(file, report) {
    const entry = entryOf(file.fields, 'tools');
    const first = entry?.node.items.find((item) => isMcpTool(stringOf(item) ?? ''));
    if (!entry || !first) return;
    const others = stringsOf(entry.node).filter((name) => !isMcpTool(name));
    report(
      first.span,
      '"tools" cannot name an MCP tool, so this agent aborts at its start. Remove it: an agent inherits the MCP servers.',
      [
        others.length > 0 &&
          editFix(file, 'unsafe', 'Remove the MCP tools', () => replaceField(file.text, entry, 'tools', others)),
      ],
    );
  },
});

const noTools = agentCheck({
  id: 'agent/no-tools',
  cause: 'lists no tools',
  severity: 'hint',
  summary: 'An agent has no `tools` list.',
  why: 'Official pages disagree on whether it then gets every tool or none; one test got a read-only set.',
  bad: '«---»\nname: auditor\ndescription: Audits changes for risk.\n---\nAudit the change.\n',
  good: agent(TOOLS),
  run({ fields, front }, report) {
    if (fields && !entryOf(fields, 'tools'))
      report(
        spanAt(front.block.start),
        'This agent has no "tools", and which it then gets differs between builds. List them.',
      );
  },
});

const missingPath = agentCheck({
  id: 'agent/missing-path',
  cause: 'names a missing path',
  severity: 'warning',
  summary: 'A path under `skills`, `rules`, `plugins`, `agents` or `hooks` does not exist.',
  why: 'The agent starts without it.',
  bad: agent(`${TOOLS}\nrules: [«docs/audit.md»]`),
  good: {
    '.agents/agents/auditor.md': agent(`${TOOLS}\nrules: [docs/audit.md]`),
    'docs/audit.md': 'Look for leaks.\n',
  },
  run({ fields, context, path, source }, report) {
    if (source.scope === 'global') return;
    const folders = [parentOf(path), source.root, parentOf(source.root), context.folder];
    for (const node of AGENT_PATH_KEYS.flatMap((key) => field(fields, key)?.items ?? [])) {
      const written = stringOf(node) ?? '';
      const places = folders.map((folder) => locate(context, folder, written));
      if (written.includes('/') && places.every((place) => place && !context.files.exists(place)))
        report(
          node.span,
          `${quote(written)} does not exist, so the agent starts without it. Write the path from this file or from the workspace.`,
        );
    }
  },
});

export const AGENT_CHECKS = [missingField, builtInName, toolsAsText, model, unknownTool, mcpTool, noTools, missingPath];
