import { createReadStream } from 'node:fs';
import { CAPACITY } from '../base/capacity';
import { TRANSCRIPT_FILE } from '../platform/hook-protocol';
import { CONVERSATION_FOLDERS } from '../platform/transcripts';
import { Tally, type Usage } from '../usage/tally';
import { Files } from '../workspace/files';
import { disk } from './disk';

const LINE_FEED = 10;

/** One at a time, so that a file of any size takes little memory. */
async function* linesOf(path: string, signal?: AbortSignal): AsyncGenerator<string | undefined> {
  let pieces: Buffer[] = [];
  let length = 0;
  function take(last: Buffer): string | undefined {
    const line =
      length + last.length > CAPACITY.transcriptLineBytes ? undefined : Buffer.concat([...pieces, last]).toString();
    [pieces, length] = [[], 0];
    return line;
  }
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) yield take(chunk.subarray(start, end));
    length += chunk.length - start;
    if (length <= CAPACITY.transcriptLineBytes) pieces.push(chunk.subarray(start));
  }
  yield take(Buffer.alloc(0));
}

export async function readUsage(home: string, signal?: AbortSignal): Promise<Usage> {
  const files = new Files(disk);
  const paths = CONVERSATION_FOLDERS.flatMap((folder) =>
    [...files.list(`${home}/${folder}`).keys()].map((name) => `${home}/${folder}/${name}/${TRANSCRIPT_FILE}`),
  );
  const tally = new Tally();
  for (const path of new Set(paths.filter((each) => files.kind(each) === 'file').map((each) => files.realPath(each)))) {
    await tally.add(linesOf(path, signal));
    signal?.throwIfAborted();
  }
  return tally.usage();
}
