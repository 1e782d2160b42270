import type { Command } from 'commander';
import { childPath, pathsUpFrom } from '../../base/paths';
import { projectTopOf } from '../../model/context';
import { disk } from '../../node/disk';
import { scaffoldTargetOf } from '../../node/target';
import { exclusively } from '../../node/writer/lock';
import { GLOBAL_ROOT } from '../../platform/layout';
import { rootOf } from '../../resolve/discover';
import { completeAnswers } from '../../scaffold/answers';
import { SCAFFOLDS } from '../../scaffold/registry';
import { Files } from '../../workspace/files';
import { machine, openProject, workingFolder } from '../open';
import { apply } from './apply';
import { addFlags, describe } from './flags';

/** A root of its own in some subfolder would load only when work starts there, so the nearest one above is used. */
function folderToAddTo(files: Files): string {
  const levels = pathsUpFrom(workingFolder, projectTopOf(files, workingFolder, machine.home));
  return levels.find((level) => files.exists(rootOf({ files }, level))) ?? levels.at(-1)!;
}

export function addKinds(parent: Command): void {
  for (const scaffold of SCAFFOLDS) {
    const name = scaffold.questions.find(({ key }) => key === 'name')!;
    const command = parent
      .command(scaffold.kind)
      .description(scaffold.title)
      .argument('<name>', describe(name))
      .option('--global', 'add it to ~/.gemini/config, for every project');
    const flags = addFlags(
      command,
      scaffold.questions.filter((question) => question !== name),
    );
    command.action((name: string, { global = false }: { global?: boolean }) => {
      const folder = folderToAddTo(new Files(disk));
      // From reading to writing, so that runs at once each add to what the others wrote.
      exclusively([global ? childPath(machine.home, GLOBAL_ROOT) : folder], () => {
        const target = scaffoldTargetOf(openProject({ global: true, folder }), global);
        apply(target, scaffold.plan(target, completeAnswers(scaffold, target, { ...flags(), name })));
      });
    });
  }
}
