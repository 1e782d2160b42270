// What a handler is given: its input and its environment.
import { childPath, isAbsolute, resolvePath } from '../base/paths';
import type { HookCall, TestFields } from '../model/hook-tests';
import { type Build, lacks } from '../platform/builds';
import { COMMON_PAYLOAD, EVENT_PAYLOADS, PAYLOAD_SINCE, TRANSCRIPT_FILE } from '../platform/hook-protocol';
import { EVENTS } from '../platform/hooks';
import { TOOLS } from '../platform/tools';

/** In the scratch folder, which stands in for Antigravity's own, so that a trial leaves no trace there. */
const ARTIFACTS = `brain/${COMMON_PAYLOAD.conversationId}`;
const PLUGIN_DATA = 'plugin-data';
export const SCRATCH_FILES: readonly string[] = [`${ARTIFACTS}/${TRANSCRIPT_FILE}`, `${PLUGIN_DATA}/.keep`];

/** The call's own arguments over ordinary ones. The agent names files by absolute paths. */
export function argumentsOf(folder: string, { tool = '', args }: HookCall): TestFields {
  const { sample, pathArgument = '' } = TOOLS.get(tool) ?? {};
  const all = { ...sample, ...args };
  const path = all[pathArgument];
  return typeof path === 'string' && !isAbsolute(path) ? { ...all, [pathArgument]: resolvePath(folder, path) } : all;
}

const sentBy = (build: Build, fields: TestFields): TestFields =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !lacks(build, PAYLOAD_SINCE[name] ?? '0')));

export const payloadOf = (
  build: Build,
  folder: string,
  { event, tool, input }: HookCall,
  args: TestFields,
  scratch: string,
): TestFields => ({
  ...sentBy(build, {
    hookEventName: event,
    ...COMMON_PAYLOAD,
    workspacePaths: [folder],
    cwd: folder,
    artifactDirectoryPath: childPath(scratch, ARTIFACTS),
    transcriptPath: childPath(scratch, `${ARTIFACTS}/${TRANSCRIPT_FILE}`),
    ...EVENT_PAYLOADS[event],
    ...(EVENTS[event].grouped && { toolCall: sentBy(build, { id: 'call_1', name: tool, args }) }),
  }),
  ...input,
});

/** Another agent may be running Agylens. Its variables must not make a ported hook seem to work. */
const INHERITED_BY_MISTAKE = ['CLAUDE_PROJECT_DIR', 'CLAUDE_PLUGIN_ROOT', 'GEMINI_PROJECT_DIR', 'CURSOR_PROJECT_DIR'];

export const environmentOf = (
  payload: TestFields,
  plugin: string | undefined,
  scratch: string,
): Record<string, string | undefined> => ({
  ...Object.fromEntries(INHERITED_BY_MISTAKE.map((name) => [name, undefined])),
  ANTIGRAVITY_CONVERSATION_ID: String(payload.conversationId),
  PLUGIN_ROOT: plugin,
  PLUGIN_DATA: plugin && childPath(scratch, PLUGIN_DATA),
});
