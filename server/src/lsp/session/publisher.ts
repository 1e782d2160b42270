import type { Connection, Diagnostic } from 'vscode-languageserver';
import { groupBy } from '../../base/memo';
import type { Finding } from '../../checks/check';
import type { Snapshot } from '../../views/snapshot';
import type { EditorBuffer } from './buffers';
import { toDiagnostic } from './diagnostic';
import type { Session } from './session';
import { fileUri } from './uris';

/** Sends each file's diagnostics when they differ from those that the client has. */
export class Publisher {
  /** By path, as a client can spell a file's URI in another way than we do. */
  private readonly published = new Map<string, { uri: string; stamp: string }>();
  /** By real path: those from comparing items. They stand until the next full pass, so they do not flicker. */
  private shared = new Map<string, Diagnostic[]>();

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
  ) {}

  /** What one open file gives by itself. It does not wait for a scan. */
  publishOpen({ path, real, document }: EditorBuffer): void {
    const own = this.diagnosticsOf(this.session.at(document.uri)?.findings ?? []);
    this.send(path, document.uri, [...own, ...(this.shared.get(real) ?? [])], document.version);
  }

  /** Pauses after each file. */
  *publishAll(snapshots: readonly Snapshot[]): Generator<undefined> {
    const { buffers, files } = this.session;
    const realOf = ({ path }: Finding): string => (files.exists(path) ? files.realPath(path) : path);
    const shared = new Set(snapshots.flatMap(({ project }) => project.sharedFindings()));
    const sharedOnce = new Map([...shared].map((each) => [`${each.check} ${each.span.start} ${realOf(each)}`, each]));
    const own = snapshots.flatMap(({ project, findings }) =>
      findings.filter((finding) => !shared.has(finding) && this.session.ownerOf(finding.path) === project),
    );
    this.shared = new Map(
      [...groupBy(sharedOnce.values(), realOf)].map(([real, findings]) => [real, this.diagnosticsOf(findings)]),
    );

    const stale = new Map(this.published);
    for (const buffer of buffers.all()) {
      stale.delete(buffer.path);
      yield void this.publishOpen(buffer);
    }
    for (const findings of groupBy([...own, ...sharedOnce.values()], realOf).values()) {
      const { path } = findings[0];
      if (files.exists(path) && buffers.at(path)) continue;
      stale.delete(path);
      yield void this.send(path, fileUri(path), this.diagnosticsOf(findings));
    }
    for (const [path, { uri }] of stale) yield void this.send(path, uri, []);
  }

  private diagnosticsOf(findings: readonly Finding[]): Diagnostic[] {
    return findings.map((finding) => toDiagnostic(this.session, finding));
  }

  private send(path: string, uri: string, diagnostics: Diagnostic[], version?: number): void {
    const json = JSON.stringify(diagnostics);
    const earlier = this.published.get(path);
    // An editor moves squiggles along with the text, so a new version gets them again even if they are equal.
    const stamp = diagnostics.length > 0 ? `${version} ${json}` : '';
    if ((earlier?.stamp ?? '') === stamp) return;
    if (stamp) this.published.set(path, { uri, stamp });
    else this.published.delete(path);
    void this.connection.sendDiagnostics({ uri, version, diagnostics });
  }
}
