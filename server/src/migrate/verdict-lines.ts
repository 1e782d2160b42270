// The verdicts of a verification, as lines of the report.
import { codeSpan } from '../base/markdown';
import { count, joinWords } from '../base/words';
import { differs, hasCrash, type VerdictComparison, type Verification } from './verify';

function markOf(each: VerdictComparison): string {
  if (hasCrash(each)) return '**Crashed:** ';
  return differs(each) ? '**Differs:** ' : '';
}

const comparisonLine = (each: VerdictComparison): string =>
  `- ${markOf(each)}${codeSpan(each.hook)}${each.rule ? ` ${codeSpan(each.rule)}` : ''}, ` +
  `${codeSpan(`${each.tool} ${each.subject}`.trim())}: original ${each.original}, migrated ${each.migrated}`;

export function verificationLines({ comparisons, untried }: Omit<Verification, 'change'>): string[] {
  const failed = comparisons.filter(differs);
  const crashes = failed.filter(hasCrash).length;
  const found = count(failed.length - crashes, 'difference') + (crashes > 0 ? ` and ${crashes} crashed` : '');
  return [
    `${count(comparisons.length, 'call')} compared, with ${found}. The agreed verdicts are saved as hook tests.`,
    ...(crashes > 0
      ? [
          'A script that crashes gives no verdict, and neither does a Gemini CLI script that fails without a message. `agylens hooks run` shows its output.',
        ]
      : []),
    ...(failed.some(({ rule }) => rule)
      ? ['A rule stopped calls that no hook stops now. Write a guard for them.']
      : []),
    ...(untried.length > 0 ? [`No call reached ${joinWords(untried.map(codeSpan))}.`] : []),
    '',
    ...[...failed, ...comparisons.filter((each) => !differs(each))].map(comparisonLine),
  ];
}
