import { redactOutput, redactProse, redactValue } from '../base/redact';
// A server may repeat anything that it was given, and any of it may be a secret.

export interface Mask {
  /** For an error or a log, where a given value is there because the server repeats it. */
  readonly output: (text: string) => string;
  /** For a tool's name or description, where a word such as "issues" may be there by chance. */
  readonly prose: (text: string) => string;
}

/** A value that a server gets, and the place in its entry that stands for it in output. */
export interface Given {
  readonly label: string;
  readonly value: string;
  /** What stands before it and may say that it is a secret: the arguments so far, or `NAME=`. */
  readonly lead?: string;
}

const SHORTEST = 4;
const PLAIN_WORD = /^[a-z]+$/i;
const ORDINARY = /^(?:[A-Za-z]+|\d{1,5}|[a-z]+(?:[-_., /][a-z]+)+)$/;
const FLAG = /^--?[a-z][a-z-]*$/;

/** The value, and each part that a server might cut from it: a password in an address, a token after "Bearer". */
function partsOf(value: string): string[] {
  const assigned = value.match(/(?<=[=:]|^(?:bearer|token|basic) +)[^\s=:@&;,"'/]+/gi) ?? [];
  const pieces = value.split(/[\s=:/\\@?&#,;"']+/).filter((piece) => !PLAIN_WORD.test(piece));
  const basic = /^Basic +([\w+/=]+)$/i.exec(value)?.[1];
  const decoded = basic ? partsOf(Buffer.from(basic, 'base64').toString()) : [];
  return [value, ...assigned, ...pieces, ...decoded].filter((part) => !FLAG.test(part));
}

export const percentDecoded = (text: string): string =>
  new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v')!;

const spellingsOf = (part: string): string[] => [
  part,
  percentDecoded(part),
  JSON.stringify(part).slice(1, -1),
  new URLSearchParams({ v: part }).toString().slice(2),
  Buffer.from(part).toString('base64').replace(/=+$/, ''),
];

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Replaces each given value with `<label>`, which keeps a message readable, and then redacts what is left. */
export function maskOf(given: readonly Given[]): Mask {
  const labels = new Map<string, string>();
  const secrets = new Set<string>();
  for (const { label, value, lead = '' } of given) {
    const shown = redactValue(lead + value).slice(lead.length);
    const isAllSecret = label.startsWith('variables') || /^\*+$/.test(shown);
    const parts = partsOf(value).filter((part) => part.length >= SHORTEST || (isAllSecret && part && part === value));
    for (const part of parts) if (isAllSecret || !shown.includes(part)) secrets.add(part);
    for (const spelling of parts.flatMap(spellingsOf)) if (!labels.has(spelling)) labels.set(spelling, label);
  }
  const longestFirst = [...labels.keys()].sort((a, b) => b.length - a.length);
  function replacing(patternOf: (text: string) => string): (text: string) => string {
    const pattern = new RegExp(longestFirst.map(patternOf).join('|'), 'g');
    return (text) => (labels.size > 0 ? text.replace(pattern, (found) => `<${labels.get(found)}>`) : text);
  }
  // A word such as "error" is not meant where it is part of a longer name.
  const inOutput = replacing((text) => (PLAIN_WORD.test(text) && !secrets.has(text) ? `\\b${text}\\b` : escaped(text)));
  // An ordinary word is taken for the given one only after "=" or alone in quotes.
  const inProse = replacing((text) =>
    ORDINARY.test(text) && !secrets.has(text)
      ? `(?<==)${escaped(text)}\\b|(?<=")${escaped(text)}(?=\\\\?")`
      : escaped(text),
  );
  return { output: (text) => redactOutput(inOutput(text)), prose: (text) => redactProse(inProse(text)) };
}
