// What a glob, a matcher or a schedule comes to in this project.
import { bullets, code, paragraphs, plain } from '../base/markdown';
import { redactProse, redactValue } from '../base/redact';
import { count, formatNumber } from '../base/words';
import type { Context } from '../model/context';
import { BROWSER_TOOL_PREFIX, currentName, EAGER_MCP_PREFIX, MCP_CALL_TOOL, TOOLS } from '../platform/tools';
import { projectFiles } from '../resolve/project-files';
import { parseSchedule } from '../syntax/cron';
import { globMatcher } from '../syntax/glob-match';
import { type GlobProblem, globProblemOf, namesFolder, validGlobs } from '../syntax/globs';
import { compileMatcher } from '../syntax/matcher';

const FILES_SHOWN = 8;
const RUNS_SHOWN = 3;

const GLOB_FAULTS: Record<GlobProblem, string> = {
  braces: 'never matches, as Antigravity does not expand a list of choices',
  brackets: 'never matches, as a bracket or a brace is left open',
  route: 'takes the name in brackets for a set of letters',
  'bare-ending': 'never matches, as it has no star before its ending',
  backslash: 'never matches, as it has a backslash',
  separator: 'never matches, as only a bare comma parts patterns',
  'relative-folder': 'never matches, as its folder does not follow `**/`',
  negation: 'is a negation, which Antigravity does not support',
};

export function describeGlob(context: Context, pattern: string): string {
  const written = code(redactValue(pattern.trim()));
  const fault = globProblemOf(pattern);
  if (fault)
    return paragraphs(
      `${written} ${GLOB_FAULTS[fault]}.`,
      fault !== 'negation' && fault !== 'brackets' && `Write ${code(redactValue(validGlobs([pattern])))}.`,
    );
  const { paths, complete } = projectFiles(context);
  const matching = paths.filter(globMatcher(pattern));
  const verb = context.windows && namesFolder(pattern) && matching.length > 0 ? 'probably matches' : 'matches';
  const amount = matching.length > 0 ? count(matching.length, 'file') : 'no file';
  const where = complete ? 'in this project' : `among the first ${formatNumber(paths.length)} of this project`;
  const shown = matching.slice(0, FILES_SHOWN).map((path) => code(context.show(path)));
  return paragraphs(`${written} ${verb} ${amount} ${where}.`, bullets(shown, matching.length));
}

export const knownTools = ({ settings }: Context): string[] => [...new Set([...TOOLS.keys(), ...settings().tools])];

export function describeMatcher(context: Context, source: string): string {
  const matcher = compileMatcher(source);
  if (matcher.problem) return `This selects no tool, as it is not valid RE2: ${plain(matcher.problem)}.`;
  const known = knownTools(context);
  const selected = known.filter((name) => matcher.selects(name));
  if (selected.length === known.length) return 'This selects every tool.';
  const lines = selected.map((name) => {
    const { does, renamed } = TOOLS.get(name) ?? {};
    return `${code(redactProse(name))}${renamed ? ` (older name of ${code(currentName(name))})` : ''}${does ? `: ${does}` : ''}`;
  });
  const aimsAt = (prefix: string): boolean => new RegExp(`\\b${prefix}`).test(source);
  return paragraphs(
    `This selects ${selected.length > 0 ? count(selected.length, 'known tool') : 'no known tool'}.`,
    bullets(lines),
    aimsAt(BROWSER_TOOL_PREFIX) && 'It may select browser tools, whose names are not published.',
    aimsAt(EAGER_MCP_PREFIX) &&
      `Only eager MCP tools are named ${code(`${EAGER_MCP_PREFIX}<server>_<tool>`)}. The others arrive as ${code(MCP_CALL_TOOL)}.`,
  );
}

export function describeSchedule(written: string, now: Date): string {
  const schedule = parseSchedule(written);
  return schedule.problem === undefined
    ? paragraphs(`**${plain(schedule.words)}**`, 'Next runs:', bullets(schedule.nextRuns(now, RUNS_SHOWN)))
    : `This is no schedule: ${schedule.problem}.`;
}
