// What the user's own CLI says that it loaded.
import { UserError } from '../base/errors';
import { nodeAt } from '../model/data';
import { AGY_LISTINGS, agyArguments, type AgyListing } from '../platform/agy';
import { type Build, buildNamed, lacks } from '../platform/builds';
import { parseJson } from '../syntax/json';
import { field, type Node } from '../syntax/node';

/** Runs `agy`, and gives its standard output. It throws a `UserError` if that fails. */
export type RunAgy = (args: readonly string[]) => Promise<string>;

export async function buildOfAgy(run: RunAgy): Promise<Build> {
  const printed = (await run(['--version'])).trim();
  // The IDE's launcher can have the same name, and prints three lines.
  const build = /^v?\d+\.\d+\.\d+$/.test(printed) && buildNamed(`cli@${printed}`);
  if (!build)
    throw new UserError(
      'The "agy" on the PATH does not print a version as Antigravity’s CLI does, so it was asked nothing more.',
    );
  if (lacks(build, AGY_LISTINGS.skills.since))
    throw new UserError(
      `agy ${build.version} would send the question to the model, so it was not asked. Update it to ${AGY_LISTINGS.hooks.since} or newer.`,
    );
  return build;
}

/** Undefined for a build that would send the question to the model. */
export async function listingOf(
  run: RunAgy,
  build: Build,
  listing: AgyListing,
  folder: string,
): Promise<readonly Node[] | undefined> {
  if (lacks(build, AGY_LISTINGS[listing].since)) return undefined;
  const printed = await run(agyArguments(listing, folder));
  const { root, problem } = parseJson(printed.slice(Math.max(0, printed.search(/^\{/m))));
  const command = field(root, 'command');
  const list = nodeAt(command, ['data', listing]);
  if (problem || field(root, 'status')?.value !== 'SUCCESS' || field(command, 'name')?.value !== listing || !list)
    throw new UserError(
      `agy did not answer "${AGY_LISTINGS[listing].prompt}" in a form that Agylens knows. Check that it starts and is signed in.`,
    );
  return list.items;
}
