import { expect, test } from 'vitest';
import { redactFile, redactOutput, redactProse, redactValue } from '../../server/src/base/redact';
import { findCredentials, holdsCredential } from '../../server/src/base/secrets';
import { messageOf, quote } from '../../server/src/base/words';
import { guard, HOOKS, json, MCP, rule, RULE, TOKEN } from '../support/samples.mjs';

const SECRET = 'q8Zr3Tn6Wk1Xv5Lb9Pd2';

test.each([
  `"Authorization": "Bearer ${SECRET}"`,
  `"env": { "DB_PASSWORD": "two words ${SECRET}" }`,
  `"X-Api-Key":"${SECRET}"`,
  `"args": ["--token",\n  "${SECRET}"]`,
  `"args": ["--api-key=${SECRET}"]`,
  `"command": "API_TOKEN=${SECRET} node a.js"`,
  `"command": "curl -H \\"Authorization: Bearer ${SECRET}\\""`,
  `postgres://admin:${SECRET}@db/shop`,
  `https://example.com/mcp?key=${SECRET}&a=1`,
  `clientSecret: '${SECRET}'`,
  `-----BEGIN PRIVATE KEY-----\n${SECRET}\n-----END`,
])('hides and reports the secret in %j, and keeps the length', (text) => {
  expect(redactValue(text)).not.toContain(SECRET.slice(4, 12));
  expect(redactValue(text)).toHaveLength(text.length);
  expect(findCredentials(text, 'configuration')).toHaveLength(1);
});

test.each([
  '"TOKEN": "${GITHUB_TOKEN}"',
  '"key": "$API_KEY"',
  'an estimated 900 tokens: too many',
  'Use Bearer authentication.',
  'TOKEN=${TOKEN} run',
  'Password: never log it',
  '"mcp/ignored-key": "off"',
  'sk-learn-pipeline-best-practices-guide',
  '.agents/skills/sk-ml-k8s-e2e-deployment-checklist-v2beta/SKILL.md',
  'i18n-a11y-e2e-k8s-checks',
  'getElementByIdOrThrowAnError',
  'node hooks/3f9a1c7e5b2d4f6a8c0e.mjs',
  '/nix/store/9v2kq7x1m4z8c3b6n5d0-node/bin/node',
  'C:\\Users\\sam\\3f9a1c7e5b2d4f6a8c0e\\node',
  `docker run -u 1000:1000 -p 80:80 docs@sha256:${'3f9a1c7e'.repeat(8)}`,
  'docker run -u "$(id -u):$(id -g)" docs',
  'curl -u "$NAME:$PASSWORD" https://example.com',
  'git push -u origin main:main && date -u +%H:%M',
  'git clone -u https://example.com/a.git',
  'ssh --key ~/.ssh/id --password-stdin host',
  '"env": { "A": "${A}", "PORT": "8080", "BIN": "/usr/local/bin", "KEY": "YOUR_API_KEY" }',
])('leaves %j readable', (text) => {
  expect(redactValue(text)).toBe(text);
});

test('in prose, only an issuer’s format is a credential', () => {
  expect(findCredentials(`api_key = "${SECRET}" and ${TOKEN}`, 'prose')).toHaveLength(1);
});

test('a value is hidden before it is clipped', () => {
  expect(quote(`${'a '.repeat(32)}${TOKEN}`)).not.toContain(TOKEN.slice(4, 10));
});

test.each([
  `"env": { "T": "\${T:-${SECRET}}" }`,
  `"env": { "A": "\${A}", "ANYTHING": "plain words ${SECRET.toLowerCase().replace(/\d/g, '')}" }`,
  `"httpUrl": "https://example.com/s/${SECRET}/mcp"`,
  `"args": ["-u", "me:${SECRET}"]`,
  `"args": ["postgres://u:a/${SECRET.slice(0, 12)}@db"]`,
  `"PASSWORD": "a\\"${SECRET.slice(0, 12)}"`,
])('in a file of servers, hides %s', (fields) => {
  expect(redactFile(MCP, `{ "mcpServers": { "a": { ${fields} } } }`)).not.toMatch(/Tn6Wk|tnwk/);
});

test.each([
  'curl -u sam:marmalade https://example.com',
  'curl -usam:marmalade',
  'curl -fsSu sam:marmalade',
  'curl --user sam@example.com:marmalade',
  'curl --user=sam:marmalade',
  'curl --proxy-user "sam:two marmalade"',
  "curl -U 'sam:two marmalade'",
  'curl -u $NAME:marmalade',
  'curl -u :marmalade',
  'curl -u sam:5221',
  'http -a sam:marmalade example.com',
  'mysql -h db -pmarmalade',
  'sshpass -p marmalade ssh host',
  'docker login -u sam -p marmalade',
  'redis-cli -a marmalade ping',
  'login --pass marmalade',
  "login --db-password 'two marmalade'",
  'login -Password marmalade',
  'PASS=marmalade login',
  'PGPASSWORD="two marmalade" psql',
  'curl -H "Cookie: a=b; session=marmalade"',
  'curl -d \'{"password":"marmalade"}\'',
  `curl https://example.com/hooks/${SECRET}`,
  `curl example.com/${SECRET}.json`,
  `curl $HOST/hooks/${SECRET}.json`,
  `curl localhost:3000/${SECRET}.json`,
  `mail ${SECRET}@example.com`,
  'notify 3f9a1c7e-5b2d-4f6a-8c0e-1d3b5f7a9c2e',
  'notify xQwErTzUkPaLmNbVcYsD',
  `printf 'a\n${TOKEN}'`,
])('the command %j is masked alike as a value, in its file and when a program repeats it', (command) => {
  const masked = redactValue(command);
  expect(masked).not.toMatch(/marmalade|Tn6Wk|5b2d|zUkP|5221/);
  expect(JSON.parse(redactFile(HOOKS, json(guard(command))))).toEqual(guard(masked));
  expect(redactOutput(`sh: ${command}`, [command])).toBe(`sh: ${masked}`);
});

test.each([
  [MCP, '"args": ["-u", "sam:marmalade"]'],
  [MCP, '"args": [\n  "--user",\n  "sam:marmalade"\n]'],
  [MCP, '"args": ["--password=a;{marmalade"]'],
  [MCP, '"env": ["DB=marmalade"]'],
  [MCP, "{ 'env': { 'DB': 'marmalade' } }"],
  [MCP, '{ env: { DB: "marmalade" } }'],
  [MCP, '“env”: { “DB”: “marmalade” }'],
  [MCP, '"env": { "DB": "marmalade'],
  [MCP, '"env": { "A": "}", "DB": marmalade }'],
  [MCP, '"serverUrl": "https:\\/\\/sam:marmalade@example.com"'],
  ['a/settings.yaml', 'db:\n  password: my own marmalade'],
  ['a/.env.local', 'export ANYTHING=two marmalade'],
  [RULE, rule(`trigger: manual\nhook: curl https://example.com/${SECRET}`)],
])('%s hides the secret in %j', (path, text) => {
  expect(redactFile(path, text)).not.toMatch(/marmalade|Tn6Wk/);
});

test.each([
  'Password: never log it',
  '**Token:** short-lived. Secret: rotate monthly.',
  'Password: required',
  'Never pass --password because it shows in the history.',
  'Password: argon2id, token: 15min',
  'Authorization: Bearer <token>',
  'const token = await getToken(); password = request.body.password;',
  'interface Login { password: string; apiKey: ApiKey }',
  'api_key = "your-api-key" and primary_key=True',
  'Pass --token to log in, or use postgres://user:password@localhost/db.',
  `It came with ${'3f9a1c7e'.repeat(5)}; see https://example.com/d/${SECRET}.`,
  `export GITHUB_TOKEN=ghp_${'x'.repeat(36)}`,
])('prose keeps %j', (text) => {
  expect(redactFile(RULE, rule(`description: ${text}`, text))).toBe(rule(`description: ${text}`, text));
});

test.each([
  ['Use <>.', TOKEN],
  ['api_key = "<>"', SECRET],
  ['Password: <>', 'hunter2'],
  ['**Password:** `<>`', 'Winter-Otter-Lamp'],
  ['Run with DB_PASSWORD=<> set.', 'marmalade'],
  ['{ "password": "<>" }', 'marmalade'],
  ['Run `curl -u sam:<>` first.', 'marmalade'],
  ['Run `login --password <>` first.', 'marmalade'],
  ['Connect to postgres://app:<>@db/shop.', 'marmalade'],
])('prose loses the credential of %j, and nothing else', (text, secret) => {
  expect(redactProse(text.replace('<>', secret))).toBe(text.replace('<>', '*'.repeat(secret.length)));
});

test('a program’s output keeps its ids, and loses a secret that it was given', () => {
  expect(redactOutput(`run ${SECRET} as marmalade`, ['login -u sam:marmalade'])).toBe(`run ${SECRET} as *********`);
});

test('an error from a library is masked', () => {
  expect(messageOf(new SyntaxError(`missing ): (${SECRET}`))).not.toContain(SECRET);
});

test.each([
  ['a/.env', 'DB_PASSWORD=marmalade', true],
  ['a/.env.production', 'export PASS="two words"', true],
  ['a/prod.env', 'URL=postgres://app:otter@db', true],
  ['a/.env', 'PORT=8080\nTOKEN=${TOKEN}\nAPI_KEY=your-key\nSECRET=', false],
  ['a/.env.example', 'DB_PASSWORD=postgres', false],
  ['a/.env.example', `TOKEN=${TOKEN}`, true],
  [MCP, '{ "env": { "DB_PASSWORD": "Winter-Otter-Lamp" } }', true],
  [MCP, '{ "env": { "NODE_ENV": "production", "DB_PASSWORD": "${DB_PASSWORD}" } }', false],
  [HOOKS, json(guard('curl -u sam:marmalade')), true],
  ['a/keys.txt', `API_KEY=${SECRET}`, true],
  ['a/login.py', 'password = read_password()', false],
  ['a/rule.mdc', `api_key = "${SECRET}"`, false],
  [RULE, TOKEN, true],
])('whether %s with %j holds a credential: %s', (path, text, holds) => {
  expect(holdsCredential(path, text)).toBe(holds);
});

test.each([
  '"',
  '\\"',
  "'",
  'a',
  'a.',
  '-u ',
  '-u a:',
  'env{',
  'env{"',
  'token=',
  '://a:',
  'mysql ',
  '---\n',
  ' ',
  'aB1',
])('a long run of %j is masked to its end', (unit) => {
  const text = `${unit.repeat(200_000 / unit.length)}\n${TOKEN}`;
  for (const path of [MCP, RULE, '.env']) expect(redactFile(path, text).endsWith('*'.repeat(TOKEN.length))).toBe(true);
});
