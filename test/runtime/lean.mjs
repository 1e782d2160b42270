// What tools cost, and what transcripts show, from the files that the runtime itself writes.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';

const SERVER = { command: process.execPath, args: [path.resolve('test/mcp/servers/many.mjs')] };

export async function compareLean(runtime, command, top) {
  const [folder, home] = ['project', 'home'].map((name) => path.join(top, name));
  const data = path.join(home, '.gemini/antigravity');
  const skillFile = (name) => path.join(folder, `.agents/skills/${name}/SKILL.md`);
  function write(file, text) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  const writeSkill = (name, length) =>
    write(skillFile(name), `---\nname: ${name}\ndescription: ${'x'.repeat(length)}\n---\nGo.\n`);
  const writeServer = (more) =>
    write(
      path.join(folder, '.agents/mcp_config.json'),
      JSON.stringify({ mcpServers: { mock: { ...SERVER, ...more } } }),
    );
  const agylens = (...args) =>
    JSON.parse(
      execFileSync(process.execPath, [command, ...args, '--format=json'], {
        cwd: folder,
        env: { ...process.env, HOME: home },
      }),
    );
  const ask = (more) =>
    runtime.ask({ folder, home, skills: [path.join(folder, '.agents/skills')], read: [], server: SERVER, ...more });
  const results = [];
  const hold = (what, ours, theirs) => results.push({ what, ours, theirs });

  for (const name of ['read', 'typed', 'idle']) writeSkill(name, 10);
  write(path.join(folder, '.agents/agents/research.md'), '---\nname: research\ndescription: Looks.\n---\nLook.\n');
  writeServer();
  fs.mkdirSync(home);
  const Subagents = [{ TypeName: 'research', Role: 'Reader', Prompt: 'Look.' }];
  await ask({ read: [skillFile('read'), skillFile('read')], calls: [{ name: 'mcp_mock_to', args: {} }] });
  await ask({
    lazy: true,
    message: '/typed now',
    calls: [
      { name: 'call_mcp_tool', args: { ServerName: 'mock', ToolName: 'to', Arguments: {} } },
      { name: 'invoke_subagent', args: { Subagents } },
    ],
  });
  for (const [name, times] of Object.entries({ read: 2, typed: 1, idle: 0, mock: 2, research: 1 }))
    hold(`uses of ${name}`, agylens('why', name, '--usage').items[0].uses.times, times);
  hold('unknown transcripts', agylens('prune', '--usage').transcripts.unknown, 0);

  // The SDK keeps for each conversation what the product keeps in one place.
  const cache = fs
    .readdirSync(`${data}/brain`)
    .map((id) => `${data}/brain/${id}/mcp`)
    .find((each) => fs.existsSync(`${each}/mock/to.json`));
  fs.cpSync(cache, `${data}/mcp`, { recursive: true });
  fs.rmSync(path.join(folder, '.agents/agents'), { recursive: true });
  const names = fs.readdirSync(`${cache}/mock`).map((file) => path.parse(file).name);
  // No one description can fill the budget.
  writeSkill('read', 20_000);
  for (const lazy of [true, false]) {
    writeServer(lazy ? {} : { tools: Object.fromEntries(names.map((name) => [name, { eager: true }])) });
    async function holdLeftOut(what) {
      const ours = agylens('list')
        .items.filter(({ overBudget }) => overBudget)
        .map(({ name }) => name);
      const theirs = (await ask({ lazy })).skillsLeftOut.split(', ').filter(Boolean);
      hold(`${what}, with ${lazy ? 'lazy' : 'eager'} tools`, ours.sort(), theirs.sort());
    }
    writeSkill('idle', 9);
    const room = 20_000 - agylens('list').budgets.at(-1).estimatedTokens;
    for (const over of [0, 1]) {
      writeSkill('idle', 9 + 3 * (room + over));
      await holdLeftOut(`${over} tokens over the budget`);
    }
    writeSkill('idle', 9);
    for (let at = 0; at < 200; at++) writeSkill(`pack-${at}`, 200 + at);
    await holdLeftOut('a pack');
    for (let at = 0; at < 200; at++) fs.rmSync(path.dirname(skillFile(`pack-${at}`)), { recursive: true });
  }

  const differences = results.filter(({ ours, theirs }) => !isDeepStrictEqual(ours, theirs));
  for (const { what, ours, theirs } of differences) console.log(`${what}\n  Agylens: ${ours}\n  runtime: ${theirs}`);
  console.log(
    `SDK ${runtime.version}, tools and transcripts: ${differences.length} differences in ${results.length} comparisons`,
  );
  return differences.length;
}
