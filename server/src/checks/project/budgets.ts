import { CAPACITY } from '../../base/capacity';
import { redactProse } from '../../base/redact';
import { clip, count, formatNumber, joinWords } from '../../base/words';
import type { Context } from '../../model/context';
import { type BudgetName, BUDGETS, BYTES_PER_TOKEN, LIMITS } from '../../platform/limits';
import { adviceOn, type Budget, OVER_BUDGET } from '../../resolve/budgets';
import { type Example, projectCheck, type ProjectCheck } from '../check';

const NAMES_SHOWN = 12;

function namesLeftOut({ leftOut }: Budget, { steps }: Context): string {
  const names = leftOut.slice(0, NAMES_SHOWN).map(({ item }) => clip(redactProse(item.name), LIMITS.nameLength));
  const more = leftOut.length - names.length;
  return joinWords(more > 0 ? [...names, `${formatNumber(more)} more (${steps.list} for all)`] : names);
}

function budgetCheck(name: BudgetName, bad: Example, good: Example): ProjectCheck {
  const { tokens, holds, overflow } = BUDGETS[name];
  return projectCheck({
    id: `budget/${name}`,
    cause: OVER_BUDGET,
    severity: 'warning',
    summary: `The ${holds} come to more than ${formatNumber(tokens)} tokens, at ${BYTES_PER_TOKEN} bytes each.`,
    why: `Antigravity ${overflow}.`,
    evidence: 'runtime',
    bad,
    good,
    run({ budgets, context }, report) {
      const budget = budgets.find((each) => each.name === name);
      const [largest] = budget?.leftOut ?? [];
      if (!budget || !largest) return;
      const { used, shares, leftOut } = budget;
      const { item } = shares.find((share) => share.item.scope === 'workspace') ?? largest;
      report(
        item,
        `The ${budget.holds} come to ${formatNumber(used)} tokens, over their budget of ${formatNumber(tokens)}. So Antigravity leaves out ${formatNumber(leftOut.length)} of ${formatNumber(shares.length)}: ${namesLeftOut(budget, context)}. ${adviceOn(budget, context)}`,
        {
          related: leftOut.slice(0, CAPACITY.findingsPerCheckAndFile).map((share) => ({
            path: share.item.path,
            span: share.item.span,
            message: `Left out, with ${count(share.tokens, 'token')}.`,
          })),
        },
      );
    },
  });
}

const many = (amount: number, file: (name: string) => [string, string]): Example =>
  Object.fromEntries(Array.from({ length: amount }, (_, at) => file(`part-${at + 1}`)));
const rules = (trigger: string): Example =>
  many(7, (name) => [`.agents/rules/${name}.md`, `---\ntrigger: ${trigger}\n---\n{{10,000 characters}}`]);
const skills = (description: string): Example =>
  many(60, (name) => [
    `.agents/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: ${description}\n---\nSort them.\n`,
  ]);

export const BUDGET_CHECKS = [
  budgetCheck('rules', rules('always_on'), rules('manual')),
  budgetCheck('customizations', skills('{{1,000 letters}}'), skills('{{100 letters}}')),
];
