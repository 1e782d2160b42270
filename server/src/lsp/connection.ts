import {
  type Connection,
  createConnection,
  IPCMessageReader,
  IPCMessageWriter,
  Message,
  type MessageReader,
  type MessageWriter,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { redactValue } from '../base/redact';

/** What a handler threw, as the library itself puts it into an error reply or a log message. */
const THROWN = /(?<=failed with message: )[^]*/;

function withoutSecrets(message: Message): Message {
  const masked = <Holder extends { message: string }>(holder: Holder): Holder => ({
    ...holder,
    message: holder.message.replace(THROWN, redactValue),
  });
  if (Message.isResponse(message) && message.error) return { ...message, error: masked(message.error) } as Message;
  if (Message.isNotification(message) && /^window\/(log|show)Message$/.test(message.method))
    return { ...message, params: masked(message.params as { message: string }) } as Message;
  return message;
}

/** Over Node's channel with `--node-ipc`, and else over standard input and output. */
export function connect(): Connection {
  // Node's own report of a crash would go to the editor's log unredacted.
  process.on('uncaughtException', (error) => {
    process.stderr.write(`${redactValue(error.stack ?? String(error))}\n`);
    process.exit(1);
  });
  const isIpc = process.argv.includes('--node-ipc');
  // As a bare stream, which the library takes too, and only then does it exit when the input ends.
  const input = isIpc ? new IPCMessageReader(process) : (process.stdin as unknown as MessageReader);
  const output: MessageWriter = isIpc ? new IPCMessageWriter(process) : new StreamMessageWriter(process.stdout);
  const write = output.write.bind(output);
  output.write = (message) => write(withoutSecrets(message));
  return createConnection(input, output);
}
