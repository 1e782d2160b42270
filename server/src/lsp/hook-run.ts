import { UserError } from '../base/errors';
import { spanAt } from '../base/span';
import { approve } from '../gate/gate';
import { askCall } from '../hook-run/questions';
import { hookRunReport } from '../hook-run/report';
import { saveAsTest } from '../hook-run/save';
import type { Selection } from '../hook-run/select';
import { simulate, type Simulation } from '../hook-run/simulate';
import { type HookCall, testsIn } from '../model/hook-tests';
import { processRunner } from '../node/process-runner';
import type { Project } from '../project/project';
import { nextPrompt, Questions } from '../protocol/questions';
import type { HookRunReport, HookRunState } from '../protocol/tools';
import type { EditorLocation } from '../protocol/views';
import type { Prompt } from '../protocol/wizard';
import { parseYaml } from '../syntax/yaml';
import { chooseItem } from '../views/item-choice';
import { Changes } from './changes';
import { asSaved, savedAt } from './session/saved';
import type { Session } from './session/session';

export class HookRuns {
  /** Until it is saved. Its number differs from those of an earlier server. */
  private latest: { run: number; project: Project; call: HookCall; simulation: Simulation } | undefined;

  constructor(
    private readonly session: Session,
    private readonly changes: Changes,
  ) {}

  next(state: HookRunState): Prompt | null {
    return nextPrompt(() => this.read(state));
  }

  async run(state: HookRunState, signal: AbortSignal): Promise<HookRunReport> {
    const { project, selection, call } = this.read(state);
    const simulation = await simulate(project, call, { ...selection, runner: processRunner, signal });
    const { handlers } = simulation;
    const run = Date.now();
    this.latest = { run, project, call, simulation };
    return {
      markdown: hookRunReport(project.context, simulation, Object.values(call.args ?? {}).join(' ')),
      run: handlers.length > 0 && !handlers.some(({ failed }) => failed) ? run : undefined,
    };
  }

  save(run: number): EditorLocation {
    const { session, latest } = this;
    if (latest?.run !== run) throw new UserError('That run is saved already, or no longer known. Run the hook again.');
    const project = asSaved(latest.project);
    const change = saveAsTest(project.context, latest.call, latest.simulation);
    this.changes.write(approve(project, project.bounds({ global: true }), change), 'Save as Test', { isQuiet: true });
    this.latest = undefined;
    const { path } = change[0]!;
    const added = testsIn(parseYaml(session.files.read(path).text ?? '')).entries.at(-1);
    return session.locationOf(path, spanAt(added?.node.span.start ?? 0));
  }

  private read(state: HookRunState): { project: Project; selection: Selection; call: HookCall } {
    const questions = new Questions('Run Hook', state.answers);
    const { project, selection } = this.select(questions, state);
    return { project, selection, call: askCall(questions, project, selection) };
  }

  private select(questions: Questions, { row, file }: HookRunState): { project: Project; selection: Selection } {
    if (file) {
      const { project, path } = savedAt(this.session, file.uri);
      return { project, selection: { file: path, hook: file.hook } };
    }
    const { project, item } = chooseItem(questions, this.session.projects.map(asSaved), 'hook', row);
    return { project, selection: { file: item?.path, hook: item?.name } };
  }
}
