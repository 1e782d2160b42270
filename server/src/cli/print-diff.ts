import type { Approved } from '../gate/gate';
import { unifiedDiff } from '../project/diff';
import { show } from './open';
import { colors, print, type StyledText } from './terminal';

const STYLES: Record<string, (text: string) => string> = { '+': colors.green, '-': colors.red, '@': colors.cyan };

export function printDiff(change: Approved): void {
  for (const difference of change.differences())
    print(
      ...unifiedDiff(difference, show).map((line, at): StyledText[] => [
        [at < 2 ? colors.bold : (STYLES[line.charAt(0)] ?? String), line.replace(/\r$/, '')],
      ]),
    );
}
