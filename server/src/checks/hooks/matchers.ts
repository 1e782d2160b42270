// Matchers that miss the tools they are meant for. A matcher gets only its first problem, as each fix rewrites it.
import { CAPACITY } from '../../base/capacity';
import { groupBy, memoize } from '../../base/memo';
import { narrow, type Span } from '../../base/span';
import { joinWords, quote } from '../../base/words';
import type { Context } from '../../model/context';
import type { JsonFile } from '../../model/file';
import { enabledHooksIn } from '../../model/hooks';
import { isKnownTool, toolMeantBy } from '../../model/tools';
import { CLAUDE_MCP_PREFIX, FOREIGN_TOOLS } from '../../other-hosts/tool-names';
import {
  allNamesOf,
  currentName,
  EAGER_MCP_PREFIX,
  firstSentBy,
  maySend,
  MCP_CALL_TOOL,
  renamesSince,
  TOOLS,
} from '../../platform/tools';
import { replaceValue } from '../../syntax/json-edit';
import { alternativesOf, compileMatcher } from '../../syntax/matcher';
import { type Details, editFix, fileCheck, type FileCheck } from '../check';

type Hooks = JsonFile<'hooks'>;
type Fault = 'invalid' | 'foreign' | 'unknown' | 'mcp' | 'renamed' | 'partial';

interface Diagnosis {
  readonly fault: Fault;
  readonly message: string;
  /** The alternative at problem. */
  readonly part?: string;
  /** A matcher without the problem. */
  readonly better?: string;
  readonly severity?: Details['severity'];
}

/** `Bash.*`, and `Bash(git *)` as in Claude Code's permission rules. */
const WITH_TAIL = /\b(\w+)(?:\.\*|\([^()]*\))(?=$|[|)$])/g;

/** Another host's tool with a tail gets the diagnosis of its name alone. */
function diagnoseWithoutTails(source: string, context: Context): Diagnosis | undefined {
  const extraTools = context.settings().tools;
  const plain = source.replace(WITH_TAIL, (whole, name: string) =>
    FOREIGN_TOOLS.has(name) && ![...TOOLS.keys(), ...extraTools].some((tool) => tool.startsWith(name)) ? name : whole,
  );
  const diagnosis = plain === source ? undefined : diagnose(plain, context);
  if (diagnosis?.fault !== 'foreign') return diagnose(source, context);
  const note = /\w\(/.test(source) ? ' A matcher sees only the name, so test the arguments in the script.' : '';
  return { ...diagnosis, message: diagnosis.message + note };
}

function diagnose(source: string, { settings, build }: Context): Diagnosis | undefined {
  const extraTools = settings().tools;
  const matcher = compileMatcher(source);
  if (matcher.problem) {
    const asGlob = source.replace(/(?<!\.)\*/g, '.*');
    const better = compileMatcher(asGlob).problem ? undefined : asGlob;
    return {
      fault: 'invalid',
      better,
      message: `This is not a valid RE2 expression (${matcher.problem}), so these handlers never run. ${better ? `Write ${quote(better)}.` : 'RE2 has no lookaround and no backreferences.'}`,
    };
  }
  const known = [...TOOLS.keys(), ...extraTools];
  const selected = known.filter((tool) => matcher.selects(tool));
  const alternatives = alternativesOf(source).map(({ text }) => text);
  const rewritten = (without: readonly string[], added: readonly string[]): string =>
    [
      ...new Set([
        ...alternatives.filter((text) => !without.includes(text)),
        ...added.filter((tool) => !matcher.selects(tool)),
      ]),
    ].join('|');

  const names = alternatives.filter((text) => /^[\w ,-]+$/.test(text) && !isKnownTool(text, extraTools));
  const meantBy = (name: string): string[] =>
    name.split(/[ ,]+/).flatMap((word) => (isKnownTool(word, extraTools) ? word : (toolMeantBy(word) ?? [])));
  // Another tool's name beside Antigravity's own is how one file serves both.
  const misses = names.filter((name) =>
    meantBy(name).some((tool) => !allNamesOf(tool).some((each) => matcher.selects(each))),
  );
  const [miss] = misses;
  if (miss) {
    const meant = [...new Set(misses.flatMap(meantBy))];
    const host = FOREIGN_TOOLS.get(miss)?.host;
    const message = `${quote(miss)} is ${host ? `a tool of ${host}` : 'not the name of a tool'}, so these handlers never run for ${joinWords(meant)}. Write ${quote(meant.flatMap(allNamesOf).join('|'))}.`;
    return {
      fault: 'foreign',
      part: miss,
      message,
      better: rewritten(
        names.filter((name) => meantBy(name).length > 0),
        meant.flatMap(allNamesOf),
      ),
      severity: selected.length > 0 ? 'warning' : undefined,
    };
  }

  const forMcp = alternatives.find((text) => text.startsWith(EAGER_MCP_PREFIX));
  if (forMcp && !matcher.selects(MCP_CALL_TOOL)) {
    const fault = forMcp.startsWith(CLAUDE_MCP_PREFIX)
      ? 'is how Claude Code names MCP tools'
      : 'selects only MCP tools that are marked eager';
    const message = `${quote(forMcp)} ${fault}; other MCP calls arrive as ${MCP_CALL_TOOL} and pass unseen. Add ${MCP_CALL_TOOL}, and test ServerName and ToolName in the script.`;
    return { fault: 'mcp', part: forMcp, message, better: rewritten([], [MCP_CALL_TOOL]) };
  }

  const families = [...new Set(selected.map(currentName))].map((current) =>
    allNamesOf(current).filter((name) => maySend(build(), name)),
  );
  // One name will do of those that a build has for a tool.
  const halves = families.filter((names) =>
    [...groupBy(names, renamesSince).values()].some((inOneBuild) => !inOneBuild.some((tool) => matcher.selects(tool))),
  );
  if (halves.length > 0) {
    const lacking = halves.flat().filter((tool) => !matcher.selects(tool));
    const since = lacking.map(firstSentBy).find(Boolean);
    const builds = since ? `builds from CLI ${since} on` : 'older builds';
    return {
      fault: 'renamed',
      better: rewritten([], lacking),
      message: `The file tools have two sets of names, so this matcher misses calls that ${builds} make. Add ${joinWords(lacking)}.`,
    };
  }

  const partly = known.filter((tool) => matcher.occursIn(tool) && !matcher.selects(tool));
  if (partly.length > 0) {
    const message = `A matcher must match the whole name, so this one does not select ${joinWords(partly.slice(0, 3), 'or')}; one report says that older builds did. Name each tool in full.`;
    return {
      fault: 'partial',
      message,
      better: rewritten(
        names,
        partly.flatMap((tool) => allNamesOf(tool)),
      ),
    };
  }

  if (selected.length > 0 || alternatives.some((text) => isKnownTool(text, extraTools))) return undefined;
  return {
    fault: 'unknown',
    message: `${quote(source)} selects no tool that Agylens knows, so these handlers may never run. Correct it, or list a newer tool under "tools" in .agylens.json.`,
  };
}

const diagnosesIn = memoize((file: Hooks): (Diagnosis & { span: Span; details: Details })[] =>
  enabledHooksIn(file.root)
    .flatMap(({ events }) => events)
    .flatMap(({ groups }) => groups)
    .flatMap(({ matcher, matcherNode }) => {
      const diagnosis =
        matcherNode && matcher.length <= CAPACITY.patternCharacters && diagnoseWithoutTails(matcher, file.context);
      if (!diagnosis) return [];
      const { better, part, severity, fault } = diagnosis;
      const fix =
        better !== undefined &&
        editFix(file, fault === 'partial' ? 'choice' : 'unsafe', `Match ${quote(better)}`, () =>
          replaceValue(file.text, matcherNode, better),
        );
      return {
        ...diagnosis,
        span: narrow(file.text, matcherNode.span, part ?? matcher),
        details: { severity, fixes: [fix] },
      };
    }),
);

const guard = (matcher: string): string =>
  `{ "guard": { "PreToolUse": [{ "matcher": "${matcher}", "hooks": [{ "command": "make guard" }] }] } }\n`;

const matcherCheck = (fault: Fault, check: Omit<FileCheck, 'on' | 'run'>): FileCheck =>
  fileCheck({
    ...check,
    on: ['hooks'],
    run(file, report) {
      for (const each of diagnosesIn(file)) if (each.fault === fault) report(each.span, each.message, each.details);
    },
  });

export const MATCHER_CHECKS = [
  matcherCheck('invalid', {
    id: 'hooks/invalid-matcher',
    cause: 'has an invalid matcher',
    severity: 'error',
    summary: 'A matcher is not a valid RE2 regular expression.',
    why: 'The file loads, and the group never runs.',
    evidence: 'hooks',
    bad: guard('«*_command»'),
    good: guard('.*_command'),
  }),
  matcherCheck('foreign', {
    id: 'hooks/foreign-tool',
    cause: 'matches a wrong tool name',
    severity: 'error',
    summary: 'A matcher names another host’s tool, or misspells one. If it still selects some tool, this is a warning.',
    why: 'Antigravity never sends that name, so a guard lets every such call through.',
    evidence: 'hooks',
    bad: guard('«Bash»'),
    good: guard('run_command'),
  }),
  matcherCheck('mcp', {
    id: 'hooks/mcp-matcher',
    cause: 'misses MCP calls',
    severity: 'warning',
    summary: `A matcher for MCP tools leaves out \`${MCP_CALL_TOOL}\`.`,
    why: 'MCP tools are lazy by default and arrive under that one name.',
    evidence: 'mcp',
    bad: guard('«mcp_.*»'),
    good: guard(`mcp_.*|${MCP_CALL_TOOL}`),
  }),
  matcherCheck('renamed', {
    id: 'hooks/renamed-tool',
    cause: 'misses a renamed tool',
    severity: 'warning',
    summary: 'A matcher has only the older or only the current name of a file tool.',
    why: 'Newer builds send new names; older builds and the hooks page have the old ones. With a target, only its names count.',
    evidence: 'toolNameTests',
    bad: guard('«write_to_file»'),
    good: guard('write_to_file|write_file'),
  }),
  matcherCheck('partial', {
    id: 'hooks/partial-match',
    cause: 'matches part of a name',
    severity: 'warning',
    summary: 'A matcher occurs in the name of a tool without matching all of it.',
    why: 'Matchers are anchored by the docs and two reports, and unanchored by an older one.',
    evidence: 'hooks',
    bad: guard('«command»'),
    good: guard('run_command'),
  }),
  matcherCheck('unknown', {
    id: 'hooks/unknown-tool',
    cause: 'matches no tool',
    severity: 'warning',
    summary: 'A matcher selects no known tool.',
    why: 'Unless the tool is newer than Agylens, the group never runs.',
    evidence: 'hooks',
    bad: guard('«deploy»'),
    good: guard('run_command'),
  }),
];
