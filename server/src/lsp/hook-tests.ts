import { groupBy, memoize } from '../base/memo';
import { nameOf } from '../base/paths';
import { findHookTests, runHookTest } from '../hook-run/hook-tests';
import { handlerLog } from '../hook-run/report';
import { processRunner } from '../node/process-runner';
import type { Project } from '../project/project';
import type { ParamsOf } from '../protocol/messages';
import type { HookTestFile, HookTestOutcome } from '../protocol/tools';
import { asSaved } from './session/saved';
import type { Session } from './session/session';

export class HookTests {
  private batch: { number: number; saved: (project: Project) => Project } | undefined;

  constructor(private readonly session: Session) {}

  /** As the editor has them, so that the gutter follows unsaved text. */
  list(): HookTestFile[] {
    const { session } = this;
    const files = session.projects.flatMap((project) =>
      [...groupBy(findHookTests(project), ({ path }) => path)].map(([path, cases]): HookTestFile => {
        const { folder, show } = project.context;
        const prefix = session.folders.length > 1 && cases[0].scope !== 'global' ? `${nameOf(folder)}: ` : '';
        const tests = cases.map(({ id, title, span }) => ({ id, title, range: session.linesOf(path).rangeOf(span) }));
        return { uri: session.uriOf(path), label: prefix + show(path), tests };
      }),
    );
    // Every folder finds the global ones.
    return [...groupBy(files, ({ uri }) => uri).values()].map(([first]) => first);
  }

  async run({ uri, id, batch }: ParamsOf<'agylens/hookTests/run'>, signal: AbortSignal): Promise<HookTestOutcome> {
    if (this.batch?.number !== batch) this.batch = { number: batch, saved: memoize(asSaved) };
    const subject = this.session.at(uri);
    const project = subject && this.batch.saved(subject.project);
    const testCase =
      project && findHookTests(project).find((each) => each.path === subject.file?.path && each.id === id);
    if (!testCase)
      return { status: 'failed', message: 'The saved file does not have this test. Save it first.', log: '' };
    const { status, message, simulation } = await runHookTest(project, testCase, { runner: processRunner, signal });
    return { status, message, log: simulation ? handlerLog(project.context, simulation) : '' };
  }
}
