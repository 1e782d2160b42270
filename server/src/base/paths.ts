// Every path in the core is absolute and normal: forward slashes, an upper-case drive letter, no slash at the end.
import { isAbsolute, relative, resolve } from 'pathe';

export { isAbsolute, relative as relativePath };

const SHARE = /^[\\/]{2}[^\\/]/;

export function resolvePath(...parts: string[]): string {
  const path = resolve(...parts);
  // The library drops one of the two slashes of a network share.
  const isOnShare = parts.some((part) => SHARE.test(part)) && SHARE.test(parts.findLast(isAbsolute)!);
  return isOnShare && !path.startsWith('//') ? `/${path}` : path;
}

/** `name` must be normal already; use `resolvePath` for what a user wrote. */
export const childPath = (folder: string, name: string): string =>
  folder.endsWith('/') ? folder + name : `${folder}/${name}`;

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.[^.]*$/, '');

/** The top of a disk or of a network share is its own parent. */
export function parentOf(path: string): string {
  const at = path.lastIndexOf('/');
  if (path.startsWith('//') && path.indexOf('/', 2) === at) return path;
  return path.slice(0, at === path.indexOf('/') ? at + 1 : at);
}

/** `path` and each folder above it, nearest first, ending at `top` if that is one of them. */
export function pathsUpFrom(path: string, top?: string): string[] {
  const parent = parentOf(path);
  return path === top || parent === path ? [path] : [path, ...pathsUpFrom(parent, top)];
}

export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder.endsWith('/'));

/** A path as users see it: relative to `folder`, starting `~/` elsewhere in the home folder, or else in full. */
export function displayPath(path: string, { folder, home }: { folder: string; home?: string }): string {
  if (isWithin(folder, path)) return path.slice(childPath(folder, '').length) || '.';
  if (home && isWithin(home, path) && (!isWithin(home, folder) || path.startsWith(childPath(home, '.'))))
    return `~/${relative(home, path)}`;
  const sharesFolder = pathsUpFrom(folder).some((above) => above !== diskOf(folder) && isWithin(above, path));
  return sharesFolder ? relative(folder, path) : path;
}

export const firstNameOf = (path: string): string => path.replace(/\/.*/, '');

/** `/`, or on Windows a drive or a share. */
export const diskOf = (path: string): string => pathsUpFrom(path).at(-1) ?? path;

export const isMarkdownPath = (path: string): boolean => /\.(?:mdc?|markdown)$/i.test(path);
