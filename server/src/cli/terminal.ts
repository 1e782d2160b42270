// Everything that the command prints goes through here. Secrets are masked earlier, where a value is read.
import { Option } from 'commander';
import picocolors from 'picocolors';

export const EXIT = { fine: 0, failed: 1, misuse: 2 } as const;

const { env, stdout } = process;
export const colors = picocolors.createColors(
  !env.NO_COLOR && (!!env.FORCE_COLOR || (stdout.isTTY && env.TERM !== 'dumb')),
);

/** Text with nothing that a terminal would obey. Its length stays. */
const harmless = (text: string): string =>
  text.replace(/(?![\t\n]|\r\n)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');

type Style = (text: string) => string;

/** Plain text, or text with the style to print it in. */
export type StyledText = string | readonly [style: Style, text: string];

/** Prints each row as a line. Text is made harmless before it is styled. */
export function print(...rows: readonly (string | readonly StyledText[])[]): void {
  const render = (piece: StyledText): string =>
    typeof piece === 'string' ? harmless(piece) : piece[0](harmless(piece[1]));
  stdout.write(rows.map((row) => `${typeof row === 'string' ? harmless(row) : row.map(render).join('')}\n`).join(''));
}

export function printError(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export const formatOption = (...more: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(['text', 'json', ...more]).default('text');
