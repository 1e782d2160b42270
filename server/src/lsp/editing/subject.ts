import type { TextDocumentPositionParams } from 'vscode-languageserver';
import type { ConfigFile } from '../../model/file';
import type { Recompute } from '../session/recompute';
import type { OpenFile, Session } from '../session/session';

export type Configured = OpenFile & { readonly file: ConfigFile };

/** Undefined for a file that is not agent configuration, which is left to other servers. */
export function configured(session: Session, uri: string): Configured | undefined {
  const subject = session.at(uri);
  return subject?.file && { ...subject, file: subject.file };
}

export function atCaret(
  session: Session,
  { textDocument, position }: TextDocumentPositionParams,
): (Configured & { offset: number }) | undefined {
  const subject = configured(session, textDocument.uri);
  return subject && { ...subject, offset: subject.lines.offsetAt(position) };
}

/** For what an editor asks by itself after each edit, and that needs the whole project. Typing must not wait for it. */
export async function afterScan(session: Session, scans: Recompute, uri: string): Promise<Configured | undefined> {
  if (configured(session, uri)) await scans.settled();
  return configured(session, uri);
}
