// The build that the editor answers for, and those to pick from.
import { joinWords } from '../base/words';
import { NOTABLE_BUILDS, noteOnNewer } from '../platform/builds';
import type { Project } from '../project/project';
import type { TargetStatus } from '../protocol/views';

function reasonFor({ options, context }: Project): string {
  const { name } = context.build();
  if (options.target) return 'You picked it.';
  if (options.ownBuild?.name === name) return 'That is this editor.';
  return context.settings().targets.some((build) => build.name === name)
    ? `${context.show(context.settings().path)} names it.`
    : 'No build is named, so this is the newest, with some warnings for older ones.';
}

export function targetStatusOf(project: Project): TargetStatus {
  const build = project.context.build();
  const others = project
    .builds()
    .slice(1)
    .map(({ name }) => name);
  const known = [project.options.ownBuild ?? [], project.context.settings().targets].flat().map(({ name }) => name);
  const lines = [
    `Agylens answers for ${build.name}. ${reasonFor(project)}`,
    others.length > 0 && `Findings also cover ${joinWords(others)}.`,
    noteOnNewer(build),
    'Click to pick another build.',
  ];
  return {
    text: others.length > 0 ? `${build.name} +${others.length}` : build.name,
    tooltip: lines.filter(Boolean).join('\n'),
    choices: [...new Set([...known, ...NOTABLE_BUILDS])],
  };
}
