import { textIn } from '../base/span';
import { quote, quoteName } from '../base/words';
import type { ListedTool } from '../model/mcp-tools';
import { serversToProbe } from '../probe/launch';
import { probedRow, probeReport } from '../probe/report';
import { isValid, type ProbeResult } from '../probe/result';
import type { Project } from '../project/project';
import type { ResultOf } from '../protocol/messages';
import { nextPrompt, Questions } from '../protocol/questions';
import type { ProbeState } from '../protocol/tools';
import type { Row } from '../protocol/views';
import type { Prompt } from '../protocol/wizard';
import type { Item } from '../resolve/precedence';
import { serverOf } from '../resolve/servers';
import { chooseItem } from '../views/item-choice';
import { idOf, itemWithId, type Snapshot } from '../views/snapshot';
import { asSaved } from './session/saved';
import type { Session } from './session/session';

const entryText = ({ context }: Project, { path, extent, span }: Item): string =>
  textIn(context.files.read(path).text ?? '', extent ?? span);

/** Probes servers, and keeps each result for as long as the server's entry reads the same. */
export class Probes {
  private readonly byRow = new Map<string, { entry: string; start: number; result: ProbeResult }>();

  constructor(
    private readonly session: Session,
    private readonly onNewTools: () => void,
  ) {}

  next(state: ProbeState): Prompt | null {
    return nextPrompt(() => this.read(state));
  }

  async run(state: ProbeState, signal: AbortSignal): Promise<ResultOf<'agylens/probe/run'>> {
    const { project, servers } = this.read(state);
    const { probeServer } = await import('../node/mcp/probe');
    const results: ProbeResult[] = [];
    // New tools give the project new items.
    const configuration = project.configuration();
    for (const { item, variables } of servers) {
      const onListed = (tools: readonly ListedTool[]): void => {
        this.session.noteTools(item.path, item.name, tools);
        this.onNewTools();
      };
      const result = await probeServer(project, item, { variables, signal, onListed });
      signal.throwIfAborted();
      results.push(result);
      const known = { entry: entryText(project, item), start: item.span.start, result };
      this.byRow.set(idOf(configuration, item), known);
    }
    return { markdown: probeReport(project.context, results), isValid: results.every(isValid) };
  }

  hasFailed({ configuration }: Snapshot, item: Item): boolean {
    const known = item.kind === 'mcp' ? this.byRow.get(idOf(configuration, item)) : undefined;
    return !!known && !isValid(known.result);
  }

  shownIn(row: Row): Row {
    const known = this.byRow.get(row.id);
    const found = known && itemWithId(this.session.projects, row.id);
    if (!found || entryText(found.project, found.item) !== known.entry) return row;
    const moved = found.item.span.start - known.start;
    return probedRow(row, known.result, ({ start, end }) =>
      this.session.locationOf(found.item.path, { start: start + moved, end: end + moved }),
    );
  }

  private read({ row, answers }: ProbeState) {
    const questions = new Questions('Probe MCP Server', answers);
    const { project, item: chosen } = chooseItem(questions, this.session.projects.map(asSaved), 'mcp', row);
    const mayRun = chosen?.status === 'active' || chosen?.status === 'disabled';
    // For a server that does not load, `serversToProbe` says why.
    const items = mayRun ? [chosen] : serversToProbe(project, chosen?.name);
    const servers = items.map((item) => {
      const names = (item.source.plugin && serverOf(project.context, item)?.variables) || [];
      const ask = (name: string): string => {
        const prompt = `The value of ${quote(name)} for ${quoteName(item.name)}. It is not kept.`;
        return questions.type(`${item.name} ${name}`, prompt, { isSecret: true });
      };
      return { item, variables: Object.fromEntries(names.map((name) => [name, ask(name)])) };
    });
    return { project, servers };
  }
}
