import { Cron } from 'croner';
import { toString as describeCron } from 'cronstrue';
import { orNothing } from '../base/errors';
import { count } from '../base/words';

export type Schedule =
  | { readonly problem: string }
  | { readonly problem?: undefined; readonly words: string; nextRuns(after: Date, amount: number): string[] };

const FIELDS = 5;

/** Five cron fields, which `CRON_TZ=<zone> ` may precede. */
export function parseSchedule(written: string): Schedule {
  const [, timezone, expression = ''] = /^\s*(?:CRON_TZ=(\S*)\s+)?([^]*)$/.exec(written)!;
  const fields = expression.split(/\s+/).filter(Boolean).length;
  if (fields !== FIELDS) return { problem: `it has ${count(fields, 'field')}, not ${FIELDS}` };
  const inWords = orNothing(
    () => new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeStyle: 'short', timeZone: timezone }),
  );
  if (!inWords) return { problem: 'its time zone is not an IANA name, such as Europe/Berlin' };
  const cron = orNothing(() => new Cron(expression, { timezone }));
  const words = cron && orNothing(() => describeCron(expression, { use24HourTimeFormat: true }));
  if (!cron || !words) return { problem: 'a field is malformed or out of range' };
  if (!cron.nextRun()) return { problem: 'it names a date that never comes' };
  return {
    words: timezone ? `${words} (${timezone})` : words,
    nextRuns: (after, amount) => cron.nextRuns(amount, after).map((date) => inWords.format(date)),
  };
}

/** None if there is no valid schedule. */
export function nextRuns(written: string | undefined, after: Date, amount: number): string[] {
  const schedule = written === undefined ? undefined : parseSchedule(written);
  return schedule && schedule.problem === undefined ? schedule.nextRuns(after, amount) : [];
}
