import type { TextDocument } from 'vscode-languageserver-textdocument';
import { comparable } from '../../protocol/changes';
import { BOM, toDocument } from '../../workspace/document';
import type { FileSystem } from '../../workspace/file-system';
import { Files } from '../../workspace/files';
import { Overlay } from '../../workspace/overlay';

export interface EditorBuffer {
  /** As the editor names it. */
  readonly path: string;
  readonly real: string;
  readonly document: TextDocument;
}

const isSameText = (a: string, b: string): boolean => a === b || comparable(a) === comparable(b);

/**
 * The disk with the editor's unsaved text laid over it. A buffer without changes lays nothing, so that a file that
 * a branch switch rewrites or deletes does not live on in its tab.
 */
export class Buffers {
  readonly files: Files;
  private readonly overlay: Overlay;
  private readonly byPath = new Map<string, EditorBuffer>();
  /** By real path: one file can be open under several names. */
  private readonly unsaved = new Map<string, EditorBuffer>();

  constructor(private readonly disk: FileSystem) {
    this.overlay = new Overlay(disk);
    this.files = new Files(this.overlay, { live: true });
  }

  all(): EditorBuffer[] {
    return [...this.byPath.values()];
  }

  /** The buffer that holds the file, under this name if there is one. */
  at(path: string): EditorBuffer | undefined {
    const real = this.files.realPath(path);
    return this.byPath.get(path) ?? this.all().find((buffer) => buffer.real === real);
  }

  /** Whether an edit of `text` would land in the right places of the file's tab, if it has one. */
  shows(path: string, text: string): boolean {
    return isSameText(this.at(path)?.document.getText() ?? text, text);
  }

  unsavedPaths(): string[] {
    return [...this.unsaved.keys()];
  }

  /** Takes in a document that was opened, changed or saved. */
  update(path: string, document: TextDocument): EditorBuffer {
    const buffer = { path, real: this.files.realPath(path), document };
    const earlier = this.byPath.get(path);
    if (earlier && earlier.real !== buffer.real) this.close(path);
    this.byPath.set(path, buffer);
    this.lay(buffer);
    return buffer;
  }

  close(path: string): void {
    const buffer = this.byPath.get(path);
    this.byPath.delete(path);
    if (buffer && this.unsaved.get(buffer.real) === buffer) this.lift(buffer.real);
  }

  /** Takes in files or folders that changed on disk. */
  refresh(paths: Iterable<string>): void {
    this.files.refresh(paths);
    for (const { path, document } of [...this.unsaved.values()]) this.update(path, document);
  }

  private lay(buffer: EditorBuffer): void {
    const { real } = buffer;
    const text = buffer.document.getText().replace(/^\uFEFF/, '');
    const saved = this.disk.typeOf(real) === 'file' ? toDocument(this.disk.read(real)) : undefined;
    // An editor decodes UTF-16 and saves it again, so its text would hide what Antigravity stumbles on.
    if (saved?.problem === 'utf-16' || (saved?.text !== undefined && isSameText(saved.text, text)))
      return this.lift(real);
    this.unsaved.set(real, buffer);
    this.overlay.set(real, { type: 'file', content: saved && !saved.problem && saved.bom ? BOM + text : text });
    this.files.reread(real);
  }

  private lift(real: string): void {
    if (this.unsaved.delete(real)) this.overlay.revert(real);
    this.files.reread(real);
  }
}
