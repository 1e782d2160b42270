import { computed, type ReadonlySignal } from '@preact/signals-core';
import { childPath, displayPath, isWithin } from '../base/paths';
import type { Check, Finding } from '../checks/check';
import { CHECKS } from '../checks/registry';
import { checkProject } from '../checks/run';
import { type Context, type Machine, projectTopOf, repositoryOf } from '../model/context';
import type { ConfigFile } from '../model/file';
import { readSettings } from '../model/settings';
import { type FileKind, isSameSource, type Source } from '../model/source';
import { type Steps, TERMINAL_STEPS } from '../model/steps';
import type { Build } from '../platform/builds';
import { GLOBAL_CONTEXT_FOLDER } from '../platform/layout';
import { ASSUMED_PROJECT_PATH } from '../platform/limits';
import { applyBudgets } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import { discover, discoverFrom, distinct } from '../resolve/discover';
import { Focus } from '../resolve/focus';
import { type CheckedDefinition, decide, isExcluded, type Item, winnerOf } from '../resolve/precedence';
import type { Discovery, Found, Search } from '../resolve/search';
import { addServerCosts } from '../resolve/servers';
import type { Bounds } from '../workspace/draft';
import type { Files } from '../workspace/files';
import { analyse, type Analysis } from './analysis';
import { applyPolicy } from './policy';
import { steady, steadyList } from './steady';
import { buildsFor, mergeFindings, type TargetOptions } from './targets';

export interface ProjectOptions extends Machine, TargetOptions, Pick<Context, 'probedTools'> {
  readonly folder: string;
  /** Budgets count a project path of a fixed length, and not the real one. */
  readonly assumesPath?: boolean;
  /** By default, from `folder`. */
  readonly show?: (path: string) => string;
  /** By default, those of a terminal. */
  readonly steps?: Steps;
  readonly checks?: readonly Check[];
  /** Only the files in focus count, and the manifests that decide on them. */
  readonly focus?: Focus;
}

/**
 * One workspace folder: what the agent loads there, and what is wrong with it. Every answer is current with `files`,
 * and only what a change touched is computed again. An answer that is not computed again is the same object.
 */
export class Project {
  readonly context: Context;
  private readonly checks: readonly Check[];
  /** By path. A package below the top can see a file in another way than the top does, so there may be several. */
  private readonly analyses = new Map<string, { source: Source; analysis: ReadonlySignal<Analysis> }[]>();
  private readonly targets: ReadonlySignal<readonly [Build, ...Build[]]>;
  private hasScanned = false;

  constructor(
    files: Files,
    readonly options: ProjectOptions,
  ) {
    const { folder, home, ownHome = home, git, windows, user, show = (path) => displayPath(path, options) } = options;
    const repository = computed(() => repositoryOf(files, folder) ?? folder);
    const top = computed(() => projectTopOf(files, folder, ownHome));
    const settings = computed(() => readSettings(files, folder, repository.value, top.value));
    this.targets = computed(() => buildsFor(options, settings.value.targets));
    const build = steady(() => this.targets.value[0]);
    const inPrompt = (path: string): string =>
      options.assumesPath && isWithin(repository.value, path)
        ? ASSUMED_PROJECT_PATH + path.slice(repository.value.length)
        : path;
    this.context = {
      files,
      folder,
      home,
      ownHome,
      git,
      windows,
      user,
      show,
      steps: options.steps ?? TERMINAL_STEPS,
      probedTools: options.probedTools,
      inPrompt,
      build: () => build.value,
      repository: () => repository.value,
      top: () => top.value,
      settings: () => settings.value,
    };
    this.checks = options.checks ?? CHECKS;
  }

  /** All that it answers for. Statuses are for the first. */
  builds(): readonly Build[] {
    return this.targets.value;
  }

  /** Where changes to this project may write. The home folder is open only to changes that are about it. */
  bounds({ global }: { global: boolean }): Bounds {
    const { top, home, show } = this.context;
    return { project: top(), global: global && home ? childPath(home, GLOBAL_CONTEXT_FOLDER) : undefined, show };
  }

  /** For a change that is about the file at `path`. */
  boundsFor(path: string): Bounds {
    return this.bounds({ global: !isWithin(this.context.top(), path) });
  }

  /** This project with other files under it, as a draft has them. */
  on(files: Files, options: Partial<ProjectOptions> = {}): Project {
    return new Project(files, { ...this.options, ...options });
  }

  /** Does the work of `findings` in small steps, so that a host can serve requests, show progress or stop between them. */
  *scan(): Generator<{ done: number; total?: number }, void> {
    if (!this.hasScanned) {
      const search = discover({ context: this.context });
      while (!search.next().done) yield { done: 0 };
    }
    const finds = this.finds.value;
    for (const [done, { source }] of finds.entries()) {
      this.analysisOf(source);
      yield { done, total: finds.length };
    }
    for (const stage of [this.definitions, this.configured, this.shared, this.all]) {
      void stage.value;
      yield { done: finds.length, total: finds.length };
    }
  }

  /** The file at `path` as configuration, if it is that. It does not wait for a scan. */
  fileAt(path: string): ConfigFile | undefined {
    return this.analysisAt(path)?.file;
  }

  /** What one file gives by itself: its findings, without those that depend on other items. It does not wait for a scan. */
  analysisAt(path: string): Analysis | undefined {
    const { context } = this;
    const real = context.files.realPath(path);
    const isThere = (each: Found | undefined): boolean => !!each && context.files.realPath(each.source.path) === real;
    const each = this.hasScanned
      ? this.findsByRealPath.value.get(real)
      : distinct(context, [...discover({ context, focus: new Focus([path]) })].filter(isThere))[0];
    const analysis = each && this.analysisOf(each.source);
    if (!analysis || this.forOtherBuilds.value.length === 0) return analysis;
    return analysis.withFindings(
      this.withOtherBuilds(analysis.findings, (other) => other.analysisAt(path)?.findings ?? []),
    );
  }

  /** Of every file that is checked. */
  sources(): readonly Source[] {
    return this.checked.value;
  }

  /** Those files, or those of one kind. It may have to read them again. */
  files(kind?: FileKind): ConfigFile[] {
    return this.sources()
      .filter((source) => !kind || source.kind === kind)
      .flatMap((source) => this.analysisOf(source).file ?? []);
  }

  /** A new object after each edit of a file other than a skill. Views compare it to know when to draw again. */
  textRevision(): object {
    return this.allButSkills.value;
  }

  configuration(): Configuration {
    return this.configured.value;
  }

  /** What loads when work starts in a folder below the top. */
  configurationFrom(folder: string): Configuration {
    const finds = this.find((search) => discoverFrom(search, folder));
    return this.configure(
      finds,
      finds.map(({ source }) => this.analysisOf(source).definitions),
    );
  }

  /** Those that come from comparing items: clashes and budgets. */
  sharedFindings(): readonly Finding[] {
    return this.shared.value;
  }

  findings(): readonly Finding[] {
    return this.all.value;
  }

  private readonly otherBuilds = steady(() => this.targets.value.slice(1));

  private readonly forOtherBuilds = computed(() =>
    this.otherBuilds.value.map((target) => this.on(this.context.files, { target })),
  );

  private readonly finds = computed(() => {
    const finds = this.find(discover);
    if (this.analyses.size > 2 * finds.length) {
      const live = new Set(finds.map(({ source }) => source.path));
      for (const path of this.analyses.keys()) if (!live.has(path)) this.analyses.delete(path);
    }
    this.hasScanned = true;
    return finds;
  });

  private readonly findsByRealPath = computed(
    () => new Map(this.finds.value.map((each) => [this.context.files.realPath(each.source.path), each])),
  );

  /** In step with `finds`. */
  private readonly analysed = computed(() => this.finds.value.map(({ source }) => this.analysisOf(source)));

  private readonly checked = steadyList(() => {
    const analysed = this.analysed.value;
    return this.finds.value.filter((_, at) => analysed[at]?.isChecked).map(({ source }) => source);
  });

  /** Most typing changes no name, size or status, and then all that follows from this stays as it is. */
  private readonly definitions = steadyList(() => this.analysed.value.map(({ definitions }) => definitions));

  private readonly allButSkills = steadyList(() =>
    this.analysed.value.filter(({ definitions }) => definitions[0]?.definition.kind !== 'skill'),
  );

  private readonly configured = computed(() => this.configure(this.finds.value, this.definitions.value));

  private readonly shared = computed((): readonly Finding[] => {
    const top = this.configured.value;
    const packages = top.items.flatMap((item) => (item.package && item.source.kind !== 'context' ? item.package : []));
    const inPackages = [...new Set(packages)].flatMap((folder) =>
      checkProject(this.checks, this.configurationFrom(folder)).filter(({ path }) => isWithin(folder, path)),
    );
    const findings = [...checkProject(this.checks, top), ...inPackages];
    const once = new Map(
      findings.map((finding) => [`${finding.check} ${finding.span.start} ${finding.path}`, finding]),
    );
    return this.withOtherBuilds(applyPolicy(this.context, [...once.values()]), (other) => other.shared.value);
  });

  /** Files that are out of use on purpose, so that their problems do not matter. */
  private readonly excluded = computed(() => {
    const isConverted = (item: Item): boolean => item.kind === 'workflow' && winnerOf(item)?.kind === 'skill';
    const unused = this.configured.value.items.filter((item) => isExcluded(item) || isConverted(item));
    return new Set(unused.map(({ path }) => path));
  });

  private readonly inFiles = steadyList((): readonly Finding[] => {
    const excluded = this.excluded.value;
    const own = this.analysed.value.filter(({ findings }) => findings.length > 0).flatMap(({ findings }) => findings);
    return own.filter(({ path }) => !excluded.has(path));
  });

  private readonly all = steadyList(() => [
    ...this.withOtherBuilds(this.inFiles.value, (other) => other.inFiles.value),
    ...this.shared.value,
  ]);

  private withOtherBuilds(
    own: readonly Finding[],
    findingsOf: (other: Project) => readonly Finding[],
  ): readonly Finding[] {
    const others = this.forOtherBuilds.value.map((other) => ({
      build: other.context.build(),
      findings: findingsOf(other),
    }));
    return others.length === 0 ? own : mergeFindings([{ build: this.context.build(), findings: own }, ...others]);
  }

  private find(look: (search: Search) => Discovery): Found[] {
    const { context } = this;
    const { focus } = this.options;
    const finds = distinct(context, look({ context, focus }));
    if (!focus) return finds;
    return finds.filter(
      ({ source }) => source.kind === 'manifest' || source.kind === 'plugin' || focus.covers(source.path),
    );
  }

  private configure(finds: readonly Found[], definitions: readonly (readonly CheckedDefinition[])[]): Configuration {
    const items = decide(
      this.context,
      finds.map(({ source, origin }, at) => ({ source, origin, definitions: definitions[at] ?? [] })),
    );
    addServerCosts(this.context, items);
    const manifests = finds
      .filter(({ source, origin }) => source.kind === 'manifest' && !origin.inactive)
      .map(({ source }) => source);
    return { context: this.context, items, manifests, budgets: applyBudgets(this.context.build(), items) };
  }

  private analysisOf(source: Source): Analysis {
    const known = this.analyses.get(source.path) ?? [];
    const same = known.find((each) => isSameSource(each.source, source));
    if (same) return same.analysis.value;
    let last: Analysis | undefined;
    const analysis = computed(
      () => (last = analyse(this.checks, this.context, source, this.hasScanned && !this.options.focus).after(last)),
    );
    this.analyses.set(source.path, known.concat({ source, analysis }));
    return analysis.value;
  }
}
