import { URI } from 'vscode-uri';
import { resolvePath } from '../../base/paths';

/** The core's path for a `file:` URI, however the client spells its drive letter and escapes. */
export function pathOf(uri: string): string | undefined {
  if (!/^file:/i.test(uri)) return undefined;
  const { authority, path } = URI.parse(uri);
  const share = authority && authority !== 'localhost' ? `//${authority}` : '';
  return share + resolvePath(path.replace(/^\/([a-z]:)/i, (_, drive: string) => drive.toUpperCase()));
}

export const fileUri = (path: string): string => URI.file(path).toString();
