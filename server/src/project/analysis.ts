import { nameOf } from '../base/paths';
import { contains } from '../base/span';
import type { Check, Finding } from '../checks/check';
import { checkFile } from '../checks/run';
import type { Context } from '../model/context';
import { type ConfigFile, loadFile } from '../model/file';
import { isMeantAsConfiguration } from '../model/intent';
import { definitionByPlace, definitionsIn } from '../model/items';
import { isMarkdownKind, type Source } from '../model/source';
import { SKILL_FILE } from '../platform/layout';
import { twinInPlace } from '../resolve/misplacement';
import type { CheckedDefinition } from '../resolve/precedence';
import { applyPolicy } from './policy';

/** All that follows from one file. */
export class Analysis {
  constructor(
    readonly definitions: readonly CheckedDefinition[],
    /** After the user's settings and suppressions. */
    readonly findings: readonly Finding[] = [],
    private held?: ConfigFile | Pick<ConfigFile, 'context' | 'source'>,
  ) {}

  /** This analysis, sharing the definitions of the one before it if they are equal. */
  after(last: Analysis | undefined): Analysis {
    const isSame = last && JSON.stringify(last.definitions) === JSON.stringify(this.definitions);
    return isSame ? new Analysis(last.definitions, this.findings, this.held) : this;
  }

  withFindings(findings: readonly Finding[]): Analysis {
    return new Analysis(this.definitions, findings, this.held);
  }

  /** False for a file that is not meant as configuration, or is another tool's and was not read. */
  get isChecked(): boolean {
    return !!this.held;
  }

  get file(): ConfigFile | undefined {
    const { held } = this;
    return !held || 'text' in held ? held : (this.held = loadFile(held.context, held.source));
  }
}

/** With `savesMemory`, the text of a skill without findings is dropped, and read again when needed. Packs hold thousands. */
export function analyse(checks: readonly Check[], context: Context, source: Source, savesMemory: boolean): Analysis {
  if (source.misplaced?.reader && isMarkdownKind(source.kind)) {
    const isItem = source.kind !== 'skill' || nameOf(source.path) === SKILL_FILE;
    return new Analysis(isItem ? definitionByPlace(source).map((definition) => ({ definition })) : []);
  }
  const file = loadFile(context, source);
  const twin = twinInPlace(file);
  if (!isMeantAsConfiguration(file) || twin === 'copy') return new Analysis([]);
  const findings = checkFile(checks, file);
  // Its items load from the right place, so only where it lies is worth a word.
  if (twin)
    return new Analysis(
      [],
      applyPolicy(
        context,
        findings.filter(({ check }) => check.startsWith('place/')),
      ),
      file,
    );
  const dropping = findings.filter((finding) => finding.drops);
  const definitions = definitionsIn(file).map((definition) => {
    const { extent } = definition;
    const own = dropping.find(({ span }) => !extent || contains(extent, span.start));
    const problem = own ?? dropping.find(({ drops }) => drops === 'file');
    return { definition, problem: problem && { reason: problem.message, cause: problem.cause } };
  });
  if (findings.length > 0) return new Analysis(definitions, applyPolicy(context, findings), file);
  if (!savesMemory || file.kind !== 'skill') return new Analysis(definitions, findings, file);
  context.files.release(source.path);
  return new Analysis(definitions, findings, { context, source });
}
