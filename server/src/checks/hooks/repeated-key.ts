import { quote } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { enabledHooksIn, hooksIn } from '../../model/hooks';
import { serversIn } from '../../model/mcp';
import { eventNamed } from '../../platform/hooks';
import { isRemark } from '../../syntax/json-edit';
import { type Entry, lastEntries, type Node } from '../../syntax/node';
import { fileCheck } from '../check';
import { overriddenEntries } from '../json';

/** Event keys match in any letter case, so `stop` replaces `Stop`. */
const eventsInOtherCase = (root: Node | undefined): { entry: Entry; by: Entry }[] =>
  enabledHooksIn(root).flatMap((hook) =>
    lastEntries(hook.entry.node).flatMap((entry) => {
      const by = hook.events.find(({ event }) => event && event === eventNamed(entry.key))?.entry;
      return by && by !== entry ? { entry, by } : [];
    }),
  );

const switchedOff = ({ kind, root }: JsonFile): Node[] =>
  (kind === 'hooks' && root
    ? hooksIn(root).filter(({ enabled }) => !enabled)
    : serversIn(root).filter(({ disabled }) => disabled)
  ).map(({ entry }) => entry.node);

export const repeatedKey = fileCheck({
  id: 'json/repeated-key',
  cause: 'repeats a key',
  severity: 'warning',
  on: ['hooks', 'mcp', 'manifest', 'sidecar'],
  summary: 'An object has the same key twice.',
  why: 'The last value counts, and the earlier one is lost.',
  evidence: 'loaderTests',
  bad: '{ "done": { «"Stop"»: [{ "command": "make lint" }], "Stop": [{ "command": "make check" }] } }\n',
  good: '{ "done": { "Stop": [{ "command": "make lint" }, { "command": "make check" }] } }\n',
  run(file, report) {
    const { root, path, kind } = file;
    const off = switchedOff(file);
    const matters = ({ key, keySpan: { start } }: Entry): boolean =>
      !isRemark(key) &&
      (/^(?:en|dis)abled$/.test(key) || !off.some(({ span }) => span.start < start && start < span.end));
    const lost = [...overriddenEntries(root), ...(kind === 'hooks' ? eventsInOtherCase(root) : [])];
    for (const { entry, by } of lost.filter(({ entry }) => matters(entry)))
      report(
        entry.keySpan,
        `${quote(entry.key)} appears again below${by.key === entry.key ? '' : ` as ${quote(by.key)}`}, and only the last one counts, so this one is lost. Merge or rename them.`,
        {
          related: [{ path, span: by.keySpan, message: 'This one counts.' }],
        },
      );
  },
});
