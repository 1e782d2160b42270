import {
  type CancellationToken,
  type Connection,
  ErrorCodes,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
} from 'vscode-languageserver';
import { UserError } from '../base/errors';
import { messageOf } from '../base/words';
import { SIGNALS } from '../node/writer/signals';
import type { NeedsSaving } from '../protocol/changes';
import type { Method, ParamsOf, ResultOf, Runs } from '../protocol/messages';
import { UNTRUSTED } from '../protocol/tools';

/** The extension offers to save these files, and then asks again. */
export class UnsavedFiles extends UserError {
  constructor(
    message: string,
    readonly uris: readonly string[],
  ) {
    super(message);
  }
}

/** Answers one of Agylens's own requests. The message of a `UserError` reaches the user as it is. */
export function serve<Name extends Method>(
  connection: Connection,
  method: Name,
  answer: (params: ParamsOf<Name>, token: CancellationToken) => ResultOf<Name> | Promise<ResultOf<Name>>,
): void {
  connection.onRequest(method, async (params: ParamsOf<Name>, token: CancellationToken) => {
    try {
      return await answer(params, token);
    } catch (error) {
      if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'Cancelled.');
      const message = messageOf(error);
      const data: NeedsSaving | undefined = error instanceof UnsavedFiles ? { unsaved: error.uris } : undefined;
      throw error instanceof UserError
        ? new ResponseError(LSPErrorCodes.RequestFailed, message, data)
        : new ResponseError(ErrorCodes.InternalError, `Agylens failed unexpectedly: ${message}`);
    }
  });
}

/** The one way by which the server runs anything from a project. */
export function serveRun<Name extends keyof Runs>(
  connection: Connection,
  method: Name,
  answer: (params: ParamsOf<Name>, signal: AbortSignal) => Promise<ResultOf<Name>>,
): void {
  serve(connection, method, async (params, token) => {
    if ((params as { isTrusted?: unknown }).isTrusted !== true) throw new UserError(UNTRUSTED);
    // The editor set it to start this server. It would turn any Electron app that a hook starts into Node.
    delete process.env.ELECTRON_RUN_AS_NODE;
    const controller = new AbortController();
    if (token.isCancellationRequested) controller.abort();
    token.onCancellationRequested(() => controller.abort());
    // Dying of a signal would skip the exit handlers that end what was started.
    const exit = (): never => process.exit(1);
    for (const name of SIGNALS) process.on(name, exit);
    try {
      return await answer(params, controller.signal);
    } finally {
      for (const name of SIGNALS) process.off(name, exit);
    }
  });
}

export function warn(connection: Connection, message: string): void {
  void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
}

/** Undefined after a `UserError`, whose message goes to `tell`. */
export function unlessRefused<Value>(attempt: () => Value, tell?: (message: string) => void): Value | undefined {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    tell?.(error.message);
    return undefined;
  }
}
