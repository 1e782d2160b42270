// What a newer build does, and the target does not.
import { spanAt } from '../base/span';
import type { JsonFile } from '../model/file';
import { codeOf } from '../model/hook-script';
import { isInUnreadParent } from '../model/manifest';
import { buildNamed, buildsBefore, lacks, NEWEST, noteOnNewer, SINCE } from '../platform/builds';
import { PAYLOAD_SINCE } from '../platform/hook-protocol';
import { entryOf, field, stringNodes } from '../syntax/node';
import { fileCheck, type Report, withTarget } from './check';
import { commandHandlersIn, HOOKS_EXAMPLE_PATH, oncePerScript, placeIn } from './hooks/handlers';

/** `cwd` is too common a word to look for. */
const NEWER_FIELD = /\b(?:lastUserInput|hookEventName)\b/g;

function reportHooks(file: JsonFile<'hooks'>, report: Report): void {
  const build = file.context.build();
  for (const handler of commandHandlersIn(file)) {
    if (handler.event === 'Stop' && lacks(build, SINCE.stopHooks))
      report(
        handler.commandNode.span,
        `This never runs, as ${buildsBefore(SINCE.stopHooks)} run no Stop hooks. Update Antigravity.`,
      );
    for (const code of lacks(build, SINCE.eventInPayload) ? codeOf(file, handler) : [])
      for (const found of code.text.matchAll(NEWER_FIELD)) {
        const since = PAYLOAD_SINCE[found[0]] ?? '0';
        if (!lacks(build, since)) continue;
        const { subject, span, related } = placeIn(file, handler, code, found);
        report(
          span,
          `${subject} reads "${found[0]}", which ${buildsBefore(since)} do not send. Update Antigravity, or do without it.`,
          { severity: 'warning', related },
        );
      }
  }
}

const tooOld = fileCheck({
  id: 'build/too-old',
  cause: 'needs a newer build',
  severity: 'error',
  on: ['hooks', 'manifest', 'plugin'],
  summary:
    'The target is from before a feature: Stop hooks, or a manifest in a parent folder. A plugin’s `skills`, and a hook that reads a newer field of its input, get a warning.',
  why: 'That build passes over it.',
  evidence: 'changelog',
  bad: withTarget('cli@1.1.9', HOOKS_EXAMPLE_PATH, '{ "done": { "Stop": [{ "command": «"make check"» }] } }\n'),
  good: withTarget('cli@1.1.10', HOOKS_EXAMPLE_PATH, '{ "done": { "Stop": [{ "command": "make check" }] } }\n'),
  run(file, report) {
    const { context, source } = file;
    if (file.kind === 'hooks') return reportHooks(file, oncePerScript(report));
    if (file.kind === 'manifest' && isInUnreadParent(context, source))
      report(
        spanAt(0),
        `This manifest lies above the workspace folder, where ${buildsBefore(SINCE.manifestsInParents)} read none. Open the folder that holds it, or update Antigravity.`,
      );
    const skills = file.kind === 'plugin' && entryOf(file.root, 'skills');
    if (skills && lacks(context.build(), SINCE.pluginFolderAndSkills))
      report(
        skills.keySpan,
        `This has no effect in ${buildsBefore(SINCE.pluginFolderAndSkills)}. Move the skills to the plugin’s skills/ folder.`,
        { severity: 'warning' },
      );
  },
});

const target = fileCheck({
  id: 'build/newer-than-facts',
  cause: 'names a newer build',
  severity: 'info',
  on: ['agylens'],
  summary: 'A target is newer than the builds that this Agylens knows.',
  why: 'It gets the answers for the newest known build. A newer Agylens may know more.',
  evidence: 'agylens',
  bad: '{ "targets": [«"cli@9.0.0"»] }\n',
  good: `{ "targets": ["cli@${NEWEST.cli}"] }\n`,
  run({ root }, report) {
    for (const node of stringNodes(field(root, 'targets'))) {
      const build = buildNamed(node.value as string);
      const note = build && noteOnNewer(build);
      if (note) return report(node.span, note);
    }
  },
});

export const BUILD_CHECKS = [tooOld, target];
