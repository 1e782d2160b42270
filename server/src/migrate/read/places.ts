// From a path and what it holds to its reader.
import { nameOf } from '../../base/paths';
import { intendedServersIn, serversIn } from '../../model/mcp';
import type { Holding } from '../../other-hosts/sources';
import { field, lastEntries } from '../../syntax/node';
import { asFile, convertOrLeave, notCarried, type Reading, type SourceItem } from '../model';
import { assertOwn, objectAt, pathsIn } from '../source-files';
import { readAgents } from './agents';
import { readCodexAgents, readCodexConfig } from './codex';
import { readHooks } from './hooks';
import { readContext, readRules } from './rules';
import { readServers } from './servers';
import { guardAdvice, readHostSettings, serverSwitch } from './settings';
import { readCommands, readSkills } from './skills';

const installed = (reading: Reading, kind: 'extension' | 'plugin', name: string, path: string): SourceItem =>
  notCarried(
    reading,
    { kind, name, path },
    `Antigravity’s own importer converts installed ${kind}s.`,
    `Run "agy plugin import ${reading.source}".`,
  );

const READERS: Record<Holding, (reading: Reading, path: string) => SourceItem[]> = {
  context: readContext,
  rules: readRules,
  skills: readSkills,
  commands: readCommands,
  agents: readAgents,
  settings: readHostSettings,
  'codex-config': readCodexConfig,
  'codex-agents': readCodexAgents,
  hooks: (reading, path) => readHooks(reading, path, field(objectAt(reading, path), 'hooks')),
  servers(reading, path) {
    const root = objectAt(reading, path);
    const servers = reading.global ? serversIn(root) : intendedServersIn(root);
    // `~/.claude.json` also holds each project's private servers.
    const ofProjects = lastEntries(field(root, 'projects')).flatMap(({ node }) => serversIn(node));
    const why = 'It is private to one project.';
    return [
      ...readServers(reading, path, servers, serverSwitch(reading)),
      ...ofProjects.map(({ name }) =>
        notCarried(reading, { kind: 'mcp', name, path }, why, `To add it there, ${reading.context.steps.newServer}.`),
      ),
    ];
  },
  extensions: (reading, folder) =>
    pathsIn(reading, folder)
      .filter((path) => reading.context.files.kind(path) === 'folder')
      .map((path) => installed(reading, 'extension', nameOf(path), path)),
  'installed-plugins': (reading, path) =>
    lastEntries(field(objectAt(reading, path), 'plugins')).map(({ key }) => installed(reading, 'plugin', key, path)),
  guard: (reading, path) => [
    notCarried(
      reading,
      { kind: 'limit', name: nameOf(path), path },
      'Antigravity does not obey it.',
      guardAdvice(reading),
    ),
  ],
};

export const readPlace = (reading: Reading, path: string, holds: Holding): SourceItem[] =>
  convertOrLeave(reading, asFile(path), () => {
    assertOwn(reading, path);
    return READERS[holds](reading, path);
  });
