// What switches an item off from outside its own file.
import { childPath, parentOf } from '../base/paths';
import type { Context } from '../model/context';
import type { Definition } from '../model/items';
import { filterSearch, itemPathOf, readManifest } from '../model/manifest';
import { serversIn } from '../model/mcp';
import { readJson } from '../model/read-json';
import { kindListedBy, type Source } from '../model/source';
import { FOLDERS, type ItemKind } from '../platform/kinds';
import * as layout from '../platform/layout';
import { field, type Node, stringsOf } from '../syntax/node';
import type { Found, Inactive } from './search';

const SWITCHES = `~/${layout.GLOBAL_SWITCHES_FILE}`;

const disabled = (reason: string): Inactive => ({ status: 'disabled', reason });

/** AGENTS.md and GEMINI.md can be excluded only where they lie among rules. */
export const isExcludable = ({ kind, root, path }: Source, tier: number): boolean =>
  tier !== layout.TIERS.cliOnly && !(kind === 'context' && [root, parentOf(root)].includes(parentOf(path)));

/** Whether a manifest's own `exclude` has a say on an item. */
export const governs = (manifest: Source, kind: ItemKind, item: Source): boolean =>
  kindListedBy(manifest) === kind && (!manifest.plugin || manifest.plugin === item.plugin);

export class Switches {
  private readonly global: Node | undefined;
  private readonly exclusionsOf: ((item: string) => { manifest: Found }[]) | undefined;

  constructor(
    private readonly context: Context,
    finds: readonly Found[],
  ) {
    const { files, home } = context;
    this.global = home ? readJson(files, childPath(home, layout.GLOBAL_SWITCHES_FILE))?.root : undefined;
    const exclusions = finds
      .filter(({ source, origin }) => source.kind === 'manifest' && !origin.inactive)
      .flatMap((manifest) =>
        stringsOf(field(readManifest(context, manifest.source), 'exclude')).map((filter) => ({ manifest, filter })),
      );
    this.exclusionsOf = exclusions.length > 0 ? filterSearch(context, exclusions) : undefined;
  }

  /** By its own file, or by the global switches. */
  stateOf(each: Found, definition: Definition): Inactive | undefined {
    const { kind, off } = definition;
    if (kind === 'plugin') return this.plugin(each, definition);
    if (kind === 'sidecar') return this.sidecar(each, definition);
    return off ? disabled(off) : undefined;
  }

  exclusion({ source, origin }: Found, { kind }: Definition): Inactive | undefined {
    if (origin.inactive?.excluded) return origin.inactive;
    if (!this.exclusionsOf || !isExcludable(source, origin.tier)) return undefined;
    const exclusion = this.exclusionsOf(itemPathOf(source)).find(({ manifest }) =>
      governs(manifest.source, kind, source),
    );
    return (
      exclusion && { ...disabled(`${this.context.show(exclusion.manifest.source.path)} excludes it.`), excluded: true }
    );
  }

  private isEnabled(kind: 'plugin' | 'sidecar', name: string): unknown {
    return field(field(field(this.global, FOLDERS[kind]), name), 'enabled')?.value;
  }

  private plugin({ source }: Found, { name, off }: Definition): Inactive | undefined {
    const enabled = this.isEnabled('plugin', name);
    if (typeof enabled === 'boolean') return enabled ? undefined : disabled(`It is switched off in ${SWITCHES}.`);
    if (off) return disabled(off);
    const servers = serversIn(readJson(this.context.files, childPath(source.root, layout.MCP_FILE))?.root);
    const asksForValues = servers.some((server) => server.variables.length > 0);
    return asksForValues
      ? disabled('It starts switched off until the variables of its MCP servers are set.')
      : undefined;
  }

  private sidecar({ source }: Found, { name }: Definition): Inactive | undefined {
    if (this.context.build().surface !== layout.SIDECAR_SURFACE)
      return { status: 'ignored', reason: `Only ${layout.SURFACES[layout.SIDECAR_SURFACE]} runs sidecars.` };
    if (source.scope !== 'global')
      return { status: 'ignored', reason: 'Sidecars are documented to run only from a global plugin.' };
    return this.isEnabled('sidecar', name) === true
      ? undefined
      : disabled(`It runs once ${SWITCHES} has "sidecars": { "${name}": { "enabled": true } }.`);
  }
}
