import { isWithin, resolvePath } from '../base/paths';
import { redactProse } from '../base/redact';
import { formatNumber } from '../base/words';
import { itemPathOf } from '../model/manifest';
import { readUsage } from '../node/transcripts';
import { rulesFor } from '../resolve/applies';
import type { Configuration } from '../resolve/configuration';
import type { Item } from '../resolve/precedence';
import { itemsNamed, namesOf } from '../resolve/select';
import { usesOf } from '../usage/of-item';
import { snapshotOf } from '../views/snapshot';
import { explainItem } from '../views/why';
import { printRules } from './list/tree';
import { machine, openProject, show, type TargetFlags, workingFolder } from './open';
import { colors, print, printJson } from './terminal';

export interface WhyFlags extends TargetFlags {
  readonly usage?: boolean;
  readonly format: 'text' | 'json';
}

const MOST_EXPLAINED = 10;
const TOPIC_WIDTH = 15;

/** Those that the file defines, or else the innermost one whose folder is or holds it. */
function itemsAt({ context: { files }, items }: Configuration, path: string): Item[] {
  const real = files.realPath(path);
  const defined = items.filter((item) => files.realPath(item.path) === real);
  if (defined.length > 0) return defined;
  const holders = items.filter(({ source }) => isWithin(files.realPath(itemPathOf(source)), real));
  return holders.sort((a, b) => itemPathOf(b.source).length - itemPathOf(a.source).length).slice(0, 1);
}

function explainOtherFile(configuration: Configuration, path: string, { format }: WhyFlags): void {
  if (format === 'json') return printJson({ items: [] });
  const isManifest = configuration.manifests.some((manifest) => manifest.path === path);
  if (configuration.context.files.kind(path) === 'folder')
    return print(`${show(path)} is no item. "agylens list" shows those that there are.`);
  print(
    `${show(path)} is ${isManifest ? 'a manifest, and ' : ''}no item that Antigravity loads. When the agent works on it:`,
    '',
  );
  printRules(show(path), rulesFor(configuration, path), configuration.items);
}

export async function why(written: string, flags: WhyFlags): Promise<void> {
  const snapshot = snapshotOf(openProject({ ...flags, global: true }));
  const { configuration } = snapshot;
  const path = resolvePath(
    workingFolder,
    written.replace(/^~(?=[\\/])/, () => machine.home),
  );
  const name = written.replace(/^[/@]/, '');
  const isName = configuration.items.some((item) => namesOf(item).includes(name));
  const isPath = !isName && !!written && !!configuration.context.files.kind(path);
  const items = isPath ? itemsAt(configuration, path) : itemsNamed(configuration.items, [name]);
  if (items.length === 0) return explainOtherFile(configuration, path, flags);
  const usage = flags.usage ? await readUsage(machine.home) : undefined;
  const explained = items.slice(0, MOST_EXPLAINED).map((item) => ({ item, ...explainItem(snapshot, item, usage) }));
  if (flags.format === 'json')
    return printJson({
      items: explained.map(({ item, facts }) => ({
        kind: item.kind,
        name: redactProse(item.name),
        file: show(item.path),
        status: item.status,
        uses: usage && usesOf(usage, item),
        facts,
      })),
    });
  for (const { title, facts } of explained) {
    print([[colors.bold, title]]);
    for (const { topic, lines } of facts)
      for (const [at, line] of lines.entries())
        print([[colors.dim, `  ${(at === 0 ? topic : '').padEnd(TOPIC_WIDTH)}`], line]);
    print('');
  }
  if (items.length > explained.length) print(`${formatNumber(items.length - explained.length)} more match. Name one.`);
}
