// A local server with the quirk that its argument names. It uses no library, as those would put the quirk right.
import readline from 'node:readline';

const [quirk] = process.argv.slice(2);
const write = (text) => process.stdout.write(text);
const FIRST = { banner: 'Up.\n', 'json-log': '{"level":"info"}\n', bom: '\uFEFF', 'empty-line': '\n' };
const LINE_ENDS = { crlf: '\r\n', 'no-line-end': '' };

write(FIRST[quirk] ?? '');
readline.createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const send = (fields) =>
    write(
      JSON.stringify({ jsonrpc: '2.0', id, ...fields }, null, quirk === 'indented' ? 1 : 0) +
        (LINE_ENDS[quirk] ?? '\n'),
    );
  if (method === 'initialize') {
    const protocolVersion = { old: '2024-11-05', 'odd-version': '1.0' }[quirk] ?? params.protocolVersion;
    send({ result: { protocolVersion, capabilities: quirk === 'no-capability' ? {} : { tools: {} } } });
  } else if (method === 'tools/list') {
    if (quirk === 'late-log') write('Listing.\n');
    send({ result: { tools: [{ name: 'look_up', inputSchema: { type: 'object' } }] } });
  } else if (id !== undefined) {
    if (quirk === 'exits-at-unknown') process.exit(1);
    if (quirk !== 'ignores-unknown')
      send({ id: quirk === 'null-id' ? null : id, error: { code: -32601, message: 'No.' } });
  }
});
