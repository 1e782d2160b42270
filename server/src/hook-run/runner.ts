export interface ProcessRequest {
  /** For `sh -c`, or `cmd /c` on Windows. */
  readonly command: string;
  readonly folder: string;
  /** Added to the host's own environment. A name without a value is taken out of it. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly input: string;
  readonly timeoutSeconds: number;
}

export interface ProcessResult {
  readonly ending: 'exited' | 'signalled' | 'timed-out' | 'not-started';
  /** Null unless it exited. */
  readonly status: number | null;
  readonly stdout: string;
  /** For one that did not start: why not. */
  readonly stderr: string;
  /** Which output went past the cap, and lacks its end. */
  readonly cut: readonly ('stdout' | 'stderr')[];
  /** Something that it started still held its output open after it exited. */
  readonly lingered: boolean;
  readonly milliseconds: number;
}

/** What a host lends the simulator. */
export interface ProcessRunner {
  /** It leaves no process behind. Once `signal` aborts, it rejects with the signal's reason. */
  run(request: ProcessRequest, signal?: AbortSignal): Promise<ProcessResult>;
  /** Runs `work` on a new folder that holds `emptyFiles`, and removes the folder afterwards. */
  withScratchFolder<Result>(emptyFiles: readonly string[], work: (folder: string) => Promise<Result>): Promise<Result>;
}
