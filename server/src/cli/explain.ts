import { UserError } from '../base/errors';
import { meantAs, quote } from '../base/words';
import { DOCUMENTED, referenceOf } from '../checks/reference';
import { colors, print } from './terminal';

export function explain(id: string | undefined): void {
  const ids = DOCUMENTED.map((check) => check.id);
  if (id === undefined) {
    const width = Math.max(...ids.map(({ length }) => length)) + 2;
    return print(
      ...DOCUMENTED.map(
        (check) => [[colors.bold, check.id.padEnd(width)], check.severity.padEnd(9), check.summary] as const,
      ),
    );
  }
  const check = DOCUMENTED.find((each) => each.id === id);
  const meant = meantAs(id, ids);
  if (!check)
    throw new UserError(
      `No check is named ${quote(id)}. ${meant ? `Did you mean ${meant}?` : '"agylens explain" lists them.'}`,
    );
  print(referenceOf(check).trimEnd());
}
