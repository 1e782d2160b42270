// Projects held in memory, for tests of the core.
import { fixAll } from '../../server/src/gate/fix-all';
import { Gate } from '../../server/src/gate/gate';
import { Project } from '../../server/src/project/project';
import { Files } from '../../server/src/workspace/files';
import { Overlay } from '../../server/src/workspace/overlay';
import { expandExample } from './samples.mjs';

export const FOLDER = '/repo';
export const HOME = '/home/me';

/** From the project's folder, or from the home folder with `~/`. */
export function pathOf(name) {
  if (name.startsWith('~/')) return HOME + name.slice(1);
  return name.startsWith('/') ? name : `${FOLDER}/${name}`;
}

/** `-> target` is a link; a file that ends in `.sh` is executable. */
export function entryFor(name, content) {
  if (typeof content !== 'string') return content;
  if (content.startsWith('-> ')) return { type: 'link', target: content.slice(3) };
  return { type: 'file', content: expandExample(content), executable: name.endsWith('.sh') };
}

export function systemOf(contents) {
  const system = new Overlay();
  system.set(pathOf('.git'), { type: 'folder' });
  for (const [name, content] of Object.entries(contents)) system.set(pathOf(name), entryFor(name, content));
  return system;
}

export const projectOn = (system, options) =>
  new Project(new Files(system), { folder: FOLDER, home: HOME, windows: false, user: () => 'me', ...options });

export const projectOf = (contents, options) => projectOn(systemOf(contents), options);

/** Each finding as `severity check`. */
export const verdicts = (contents, options) =>
  projectOf(contents, options)
    .findings()
    .map(({ severity, check }) => `${severity} ${check}`);

/** Each item as `kind name status`. */
export const statuses = (contents, options) =>
  projectOf(contents, options)
    .configuration()
    .items.map(({ kind, name, status }) => `${kind} ${name} ${status}`);

/** Every file below the project and the home folder, by the names that `projectOf` takes. */
export function contentsOf(system) {
  const walk = (folder, prefix) =>
    [...(system.list(folder) ?? [])].flatMap(([name, type]) => {
      const path = `${folder}/${name}`;
      if (type === 'folder') return walk(path, `${prefix}${name}/`);
      return [[prefix + name, type === 'link' ? `-> ${system.readLink(path)}` : system.read(path)]];
    });
  return Object.fromEntries([...walk(FOLDER, ''), ...walk(HOME, '~/')]);
}

/** The approved `change` of every automatic fix, with the findings that were `fixed` and `refused`. */
export function fixesOf(project, { unsafe = true } = {}) {
  const gate = new Gate(project, project.bounds({ global: true }));
  return { ...fixAll(gate, project.findings(), { unsafe }), change: gate.approve() };
}

/** The files after every automatic fix. */
export const fixed = (contents, { unsafe, ...options } = {}) =>
  contentsOf(fixesOf(projectOf(contents, options), { unsafe }).change.files.system);
