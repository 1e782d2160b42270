// Fields and body syntax that a chosen host ignores or rejects.
import { characterCount } from '../../../base/size';
import { spanAt } from '../../../base/span';
import { capitalize, formatNumber, joinWords, quote } from '../../../base/words';
import { textField } from '../../../model/fields';
import {
  BODY_SYNTAX,
  COMPATIBILITY_LENGTH,
  hostsHonouring,
  INFORMATIONAL_KEYS,
  MANUAL_ONLY_KEY,
  SKILL_HOSTS,
} from '../../../other-hosts/skills';
import { LIMITS } from '../../../platform/limits';
import { entryOf, keySpanOf, lastEntries, markOf, stringOf } from '../../../syntax/node';
import { example, EXAMPLE_FIELDS, portableCheck, titlesOf } from './chosen';

/** Those that choose who starts a skill have checks of their own. */
const HARMLESS_KEYS = [
  ...INFORMATIONAL_KEYS,
  MANUAL_ONLY_KEY,
  ...Object.values(SKILL_HOSTS).flatMap((host) => host.modelOnly?.key ?? []),
];

const ignoredField = portableCheck({
  id: 'portable/ignored-field',
  cause: 'has a field that hosts ignore',
  severity: 'info',
  summary: 'A skill has a field that only some of the chosen hosts honour.',
  why: 'The other hosts load the skill and pass over the field, so it behaves differently there.',
  evidence: 'claudeSkills',
  bad: example('codex', `${EXAMPLE_FIELDS}\n«allowed-tools»: Read`),
  good: example('codex', EXAMPLE_FIELDS),
  run(file, hosts, report) {
    for (const { key, keySpan } of lastEntries(file.fields)) {
      const ignoring = hosts.filter((host) => !host.keys.includes(key));
      const honouring = hostsHonouring(key);
      if (ignoring.length === 0 || honouring.length === 0 || HARMLESS_KEYS.includes(key)) continue;
      report(
        keySpan,
        `${quote(key)} belongs to ${joinWords(honouring)}, and means nothing to ${titlesOf(ignoring)}. If the skill depends on it, say so in the body too.`,
      );
    }
  },
});

const specification = portableCheck({
  id: 'portable/specification',
  cause: 'breaks the specification',
  severity: 'warning',
  summary: 'A field has a value that the Agent Skills specification does not allow.',
  why: 'Antigravity loads the skill, but a host or a registry that validates skills may reject it.',
  evidence: 'skillSpecification',
  bad: example('agent-skills', `${EXAMPLE_FIELDS}\nmetadata:\n  version: «1.0»`),
  good: example('agent-skills', `${EXAMPLE_FIELDS}\nmetadata:\n  version: "1.0"`),
  run({ fields }, hosts, report) {
    const host = SKILL_HOSTS['agent-skills'];
    if (!hosts.includes(host)) return;
    const allows = `${capitalize(host.title)} allows only`;
    for (const entry of lastEntries(entryOf(fields, 'metadata')?.node))
      // The type of the icon is Antigravity's own concern.
      if (entry.node.type !== 'string' && entry.key !== 'icon')
        report(markOf(entry), `${allows} text under "metadata". Write ${quote(entry.key)} as one quoted string.`);
    const tools = entryOf(fields, 'allowed-tools');
    if (tools && tools.node.type !== 'string')
      report(tools.node.span, `${allows} one string for "allowed-tools". Put spaces between the names.`);
    const compatibility = entryOf(fields, 'compatibility');
    if (compatibility && characterCount(stringOf(compatibility.node) ?? '') > COMPATIBILITY_LENGTH)
      report(compatibility.keySpan, `${allows} ${COMPATIBILITY_LENGTH} characters for "compatibility". Shorten it.`);
  },
});

const claudeExample = (more: string): Record<string, string> => ({
  ...example('claude-code', `${EXAMPLE_FIELDS}\n${more}`),
  '.agylens.json': '{ "hosts": ["claude-code"] }\n',
});

const listingTooLong = portableCheck({
  id: 'portable/listing-too-long',
  cause: 'is too long for Claude Code',
  severity: 'warning',
  summary: 'A skill’s description and when_to_use are longer than Claude Code lists.',
  why: 'Claude Code cuts the two at 1,536 characters, so its model never sees the rest.',
  evidence: 'claudeSkills',
  bad: claudeExample('«when_to_use»: {{1,600 letters}}'),
  good: claudeExample('when_to_use: After imports have changed.'),
  run(file, hosts, report) {
    const lengthOf = (key: string): number => characterCount(textField(file, key) ?? '');
    // A description that is too long by itself has its own finding.
    if (lengthOf('description') > LIMITS.descriptionLength) return;
    for (const { listing, title } of hosts) {
      const length = listing?.keys.reduce((sum, key) => sum + lengthOf(key), 0) ?? 0;
      if (listing && length > listing.characters)
        report(
          keySpanOf(file.fields, listing.keys.at(-1)!),
          `${joinWords(listing.keys.map(quote))} have ${formatNumber(length)} characters, and ${title} lists only ${formatNumber(listing.characters)}. Move the details to the body.`,
        );
    }
  },
});

export function inPlaceOf(syntax: string): string {
  if (syntax.startsWith('!')) return 'Tell the agent to run the command.';
  return syntax.includes('DIR') ? 'Write the path from the skill’s folder.' : 'Say in words what the user gives.';
}

const bodySyntax = portableCheck({
  id: 'portable/body-syntax',
  cause: 'uses Claude Code’s syntax',
  severity: 'warning',
  summary: 'A skill’s body has syntax that only Claude Code replaces.',
  why: 'In other hosts the model reads the placeholder itself, not the arguments, the path or the command’s output.',
  evidence: 'claudeSkills',
  bad: example('codex', EXAMPLE_FIELDS, 'Sort the imports of «$ARGUMENTS».'),
  good: example('codex', EXAMPLE_FIELDS, 'Sort the imports of the files that the user names.'),
  run({ text, front, markdown }, hosts, report) {
    const literal = hosts.filter((host) => host.folders && !host.expandsBody);
    if (literal.length === 0) return;
    const seen = new Set<string>();
    for (const { 0: written, index } of text.matchAll(BODY_SYNTAX)) {
      // In code, these two are the shell's or the language's own.
      const isAmbiguous = written === '$0' || written.startsWith('!');
      if (index < front.bodyStart || seen.has(written) || (isAmbiguous && !markdown.isProse(index))) continue;
      seen.add(written);
      const remedy = inPlaceOf(written);
      report(
        spanAt(index, written.length),
        `Only Claude Code replaces ${quote(written)}; in ${titlesOf(literal)} it stays plain text. ${remedy}`,
      );
    }
  },
});

export const CONTENT_CHECKS = [ignoredField, specification, listingTooLong, bodySyntax];
