// Hook tests in the Testing view.
import * as vscode from 'vscode';
import type { HookTestFile } from '../../../server/src/protocol/tools';
import { isTrusted, unlessCancelled } from '../before-running';
import { type Host, messageOf } from '../host';
import { toRange } from '../places';
import type { Server } from '../server';
import { saveAll, settleUnsaved, unsavedFiles } from '../unsaved';

export function addHookTests(host: Host): void {
  const { server } = host;
  // Not before there is a test, as a controller brings the Testing view into the activity bar.
  let controller: vscode.TestController | undefined;

  function create(): vscode.TestController {
    const made = host.keep(vscode.tests.createTestController('agylens.hookTests', 'Hook Tests'));
    made.createRunProfile(
      'Run',
      vscode.TestRunProfileKind.Run,
      (request, token) => runTests(server, made, request, token),
      true,
    );
    made.refreshHandler = async () => void (await server.request('agylens/refresh', {}));
    return made;
  }

  server.onDidChange(async ({ state }) => {
    if (state !== 'ready') return;
    // If the server died, its successor's first change asks again.
    const files = await server.request('agylens/hookTests', {}).catch(() => undefined);
    if (files && (controller || files.length > 0)) fill((controller ??= create()), files);
  });
}

/** Items that stay are kept, as a run in progress holds them. */
function fill(controller: vscode.TestController, files: readonly HookTestFile[]): void {
  const itemIn = (items: vscode.TestItemCollection, id: string, label: string, uri: string): vscode.TestItem =>
    Object.assign(items.get(id) ?? controller.createTestItem(id, label, vscode.Uri.parse(uri)), { label });
  controller.items.replace(
    files.map(({ uri, label, tests }) => {
      const file = itemIn(controller.items, uri, label, uri);
      file.children.replace(
        tests.map(({ id, title, range }) =>
          Object.assign(itemIn(file.children, id, title, uri), { range: toRange(range) }),
        ),
      );
      return file;
    }),
  );
}

const listOf = (items: vscode.TestItemCollection): vscode.TestItem[] => [...items].map(([, item]) => item);

async function runTests(
  server: Server,
  controller: vscode.TestController,
  request: vscode.TestRunRequest,
  token: vscode.CancellationToken,
): Promise<void> {
  // The editor saves too, but does not wait for that before it starts the run.
  const savesFirst = vscode.workspace.getConfiguration('testing').get('saveBeforeTest');
  if (!isTrusted() || !(await (savesFirst ? saveAll(unsavedFiles()) : settleUnsaved()))) return;
  const testsIn = (item: vscode.TestItem): vscode.TestItem[] => {
    if (request.exclude?.includes(item)) return [];
    return item.parent ? [item] : listOf(item.children).flatMap(testsIn);
  };
  const tests = (request.include ?? listOf(controller.items)).flatMap(testsIn);
  const run = controller.createTestRun(request);
  const batch = Date.now();
  for (const test of tests) run.enqueued(test);
  for (const test of tests) {
    if (token.isCancellationRequested) break;
    const at = test.range && new vscode.Location(test.uri!, test.range.start);
    const messageAt = (text: string): vscode.TestMessage =>
      Object.assign(new vscode.TestMessage(text), { location: at });
    const started = performance.now();
    run.started(test);
    try {
      const params = { uri: test.parent!.id, id: test.id, batch };
      const outcome = await unlessCancelled(token, server.run('agylens/hookTests/run', params, token));
      if (!outcome) break;
      const text = [outcome.message, outcome.log].filter(Boolean).join('\n\n');
      run.appendOutput(forTerminal(`${outcome.status}: ${test.label}\n${text}\n\n`), undefined, test);
      if (outcome.status === 'skipped') run.skipped(test);
      else if (outcome.status === 'passed') run.passed(test, performance.now() - started);
      else run.failed(test, messageAt(text), performance.now() - started);
    } catch (error) {
      run.errored(test, messageAt(messageOf(error)));
    }
  }
  run.end();
}

/** Test output goes to a terminal, which would obey a hook's control characters. */
const forTerminal = (text: string): string =>
  text.replace(/\r?\n|(?!\t)\p{Cc}/gu, (found) => (found.endsWith('\n') ? '\r\n' : '\uFFFD'));
