import { UserError } from '../base/errors';
import { childPath } from '../base/paths';
import { quote } from '../base/words';
import { committerOf } from '../model/committed';
import { foreignWrapperIn, intendedServersIn, isAddress, serversIn } from '../model/mcp';
import { MCP_FILE } from '../platform/layout';
import { SERVERS_KEY } from '../platform/mcp';
import { formatJson, setValue } from '../syntax/json-edit';
import { field } from '../syntax/node';
import { commandObjection, type ProgramCall, splitCommandLine } from './command-line';
import { nameQuestion } from './names';
import { type Scaffold, type ScaffoldAnswers, type ScaffoldTarget, textAnswer } from './scaffold';
import { mergeJson } from './steps';
import { faultIn } from './trial';

const pathOf = ({ root }: ScaffoldTarget): string => childPath(root, MCP_FILE);

const localServer = (typed: string, target: ScaffoldTarget): ProgramCall =>
  splitCommandLine(typed, target) as ProgramCall;

function serverObjection(server: object, target: ScaffoldTarget): string | undefined {
  const isPrivate = target.global || !committerOf(target.project.context, pathOf(target));
  return faultIn(MCP_FILE, formatJson({ [SERVERS_KEY]: { new: server } }), { isPrivate });
}

export const mcpScaffold: Scaffold = {
  kind: 'mcp',
  title: 'New MCP Server',
  questions: [
    nameQuestion('mcp', 'docs'),
    {
      key: 'transport',
      prompt: 'How Antigravity reaches it',
      choices: [
        { value: 'stdio', description: 'A program on this machine' },
        { value: 'http', description: 'An address that speaks Streamable HTTP' },
      ],
      byDefault: 'stdio',
      implied: ({ url }) => (url ? 'http' : undefined),
    },
    {
      key: 'command',
      prompt: 'The command that starts the server',
      example: 'npx -y @modelcontextprotocol/server-memory',
      when: ({ transport }) => transport === 'stdio',
      objection: (typed, target, { transport }) =>
        transport === 'stdio'
          ? (commandObjection(typed, target) ?? serverObjection(localServer(typed, target), target))
          : 'A server has a command or an address, not both.',
    },
    {
      key: 'url',
      prompt: 'The address of the server',
      example: 'https://example.com/mcp',
      when: ({ transport }) => transport === 'http',
      objection(serverUrl: string, target: ScaffoldTarget, { transport }: ScaffoldAnswers): string | undefined {
        if (transport !== 'http') return 'An address needs the transport "http".';
        return isAddress(serverUrl)
          ? serverObjection({ serverUrl }, target)
          : 'Give an address that starts with https:// or http://.';
      },
    },
  ],
  plan(target, answers) {
    const [name, open] = [textAnswer(answers, 'name'), pathOf(target)];
    const server = answers.url ? { serverUrl: answers.url } : localServer(textAnswer(answers, 'command'), target);
    const step = mergeJson(target, open, (text, root) => {
      const servers = field(root, SERVERS_KEY);
      if (serversIn(root).some((other) => other.name === name))
        throw new UserError(
          `${quote(name)} already exists in ${target.project.context.show(open)}. Choose another name.`,
        );
      // A second wrapper would hide the problem of servers that lack the right one.
      const isValid = servers ? servers.type === 'object' : !foreignWrapperIn(root) && !intendedServersIn(root).length;
      return isValid ? setValue(text, root, [SERVERS_KEY, name], server) : undefined;
    });
    return { change: [step], open, notes: [`To see that it starts, ${target.project.context.steps.probe(name)}.`] };
  },
};
