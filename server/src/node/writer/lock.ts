import { UserError } from '../../base/errors';
import { isWithin } from '../../base/paths';
import { Files } from '../../workspace/files';
import { disk } from '../disk';
import { addClaim, type Claim, claimKeysOf, claimsFolder, claimsOfOthers, removeClaim } from './claims';
import { reasonOf, sleep } from './system';

const LONGEST_WAIT_MS = 30_000;

/**
 * Runs `work` while no other Agylens process writes at or below one of `paths`. Read inside it what you mean to
 * change. `work` must be synchronous, and may call this again.
 */
export function exclusively<Result>(paths: readonly string[], work: () => Result): Result {
  const files = new Files(disk);
  const realPaths = paths.map((path) => files.realPath(path));
  return withLocks(realPaths, work);
}

let held: readonly string[] = [];

/** `exclusively`, for paths whose links are not to be followed. */
export function withLocks<Result>(paths: readonly string[], work: () => Result): Result {
  const outer = held;
  const wanted = paths.filter((path) => !outer.some((folder) => isWithin(folder, path)));
  if (wanted.length === 0) return work();
  const claims: string[] = [];
  try {
    acquire(claimKeysOf(wanted), claims);
    held = [...outer, ...wanted];
    return work();
  } finally {
    held = outer;
    claims.forEach(removeClaim);
  }
}

/** Each process claims and then looks, so of two that claim at once, at least one sees the other and steps back. */
function acquire(keys: readonly string[], claims: string[]): void {
  const folder = claimsFolder();
  const overlaps = (claim: Claim): boolean =>
    keys.some((key) => key.startsWith(claim.key) || claim.key.startsWith(key));
  function rivalAfterTrying(): Claim | undefined {
    try {
      const holder = claimsOfOthers(folder).find(overlaps);
      if (holder) return holder;
      for (const key of keys) claims.push(addClaim(folder, key));
      return claimsOfOthers(folder).find(overlaps);
    } catch (error) {
      throw new UserError(`Could not take the lock in ${folder}: ${reasonOf(error)}.`);
    }
  }
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (let rival = rivalAfterTrying(); rival; rival = rivalAfterTrying()) {
    claims.splice(0).forEach(removeClaim);
    if (performance.now() > deadline)
      throw new UserError(
        `Another Agylens (process ${rival.pid}) is still writing to these files. Try again when it has finished.`,
      );
    sleep(5 + Math.random() * 45);
  }
}
