// Frontmatter as other tools read it, which is more forgiving than YAML.
import { applyEdits, replace } from '../../base/change';
import { textIn } from '../../base/span';
import { clip } from '../../base/words';
import { type Frontmatter, NO_FRONTMATTER, parseFrontmatter } from '../../syntax/frontmatter';
import { removeField, setFields } from '../../syntax/frontmatter-edit';
import { entryOf, field, isSet, type Node, stringsOf } from '../../syntax/node';
import { formatQuoted, parseYaml } from '../../syntax/yaml';
import { CannotMigrate, type Notes } from '../model';

export type FieldValues = Record<string, string | boolean | readonly (string | object)[]>;

/** A top-level key, with the indented lines that follow it. */
const FIELD = /^([\w-]+):[ \t]*(\S.*(?:\r?\n[ \t]+\S.*)*)/gm;

function withQuotedValues(text: string, front: Frontmatter): string {
  const yaml = textIn(text, front.yaml).replace(FIELD, (all, key: string, value: string) =>
    parseYaml(all).problem ? `${key}: ${formatQuoted(value.trim().replace(/\s*\n\s*/g, ' '))}` : all,
  );
  return applyEdits(text, [replace(front.yaml, yaml)]);
}

function frontOf(text: string): Frontmatter {
  const front = parseFrontmatter(text);
  return front.status === 'displaced' ? NO_FRONTMATTER : front;
}

/** A Markdown file on its way to Antigravity. */
export class Page {
  readonly fields: Node | undefined;
  readonly keys: string[];
  readonly body: string;
  private readonly text: string;
  private readonly front: Frontmatter;

  constructor(
    source: string,
    readonly notes: Notes,
  ) {
    const front = frontOf(source);
    this.text = front.status === 'invalid' || front.colonInDescription ? withQuotedValues(source, front) : source;
    this.front = frontOf(this.text);
    const { status, problem } = this.front;
    if (status === 'invalid' || status === 'unclosed')
      throw new CannotMigrate(`Its frontmatter cannot be read: ${problem?.reason ?? 'it is not closed'}.`);
    if (this.text !== source) notes.changes.push('Frontmatter values that were not valid YAML are quoted.');
    this.fields = this.front.fields;
    this.keys = this.fields?.entries.map(({ key }) => key) ?? [];
    this.body = this.text.slice(this.front.bodyStart);
  }

  /** The first words of the body, for a page that lacks a description. */
  get summary(): string | undefined {
    const line = /^[#>\s]*(\p{L}.*)/mu.exec(this.body)?.[1];
    return line && clip(line.trim(), 200);
  }

  value(key: string): string | undefined {
    const node = field(this.fields, key);
    return isSet(node) && typeof node.value !== 'object' ? `${node.value as string}`.trim() : undefined;
  }

  strings(key: string): string[] {
    return stringsOf(field(this.fields, key)).filter((item) => item.trim());
  }

  /** The text with these fields set and those removed. All else stays as it is written. */
  rewritten(set: FieldValues, without: readonly string[], body = this.body): string {
    const { text, front } = this;
    const differing = Object.entries(set).filter(
      ([key, value]) => JSON.stringify(field(front.fields, key)?.value) !== JSON.stringify(value),
    );
    const removed = [...new Set(without)].flatMap((key) => (key in set ? [] : (entryOf(front.fields, key) ?? [])));
    const edits = [
      ...setFields(text, front, Object.fromEntries(differing)),
      ...removed.map((entry) => removeField(text, entry)),
    ];
    return applyEdits(text.slice(0, front.bodyStart), edits) + body;
  }
}
