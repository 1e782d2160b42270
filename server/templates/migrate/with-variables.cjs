// Starts the command that follows, with each {{NAME}} in it and in the environment replaced by that variable.
const fill = (text) => text.replace(/[{][{]([A-Za-z0-9_]+)[}][}]/g, (all, name) => process.env[name] ?? missing(name));
const missing = (name) => process.exit(console.error('Error: the variable ' + name + ' is not set.') ?? 1);
const env = Object.fromEntries(Object.entries(process.env).map(([key, value]) => [key, /[{][{][A-Z_]/.test(value) ? fill(value) : value]));
const [command, ...args] = process.argv.slice(1).map(fill);
// Windows starts a script such as npx only through its shell, which must take each word as text.
const shell = process.platform === 'win32';
const quoted = (word) => (shell && /[^A-Za-z0-9_.@/-]|^$/.test(word) ? '"' + word.split('"').join('""') + '"' : word);
const server = require('child_process').spawn(quoted(command), args.map(quoted), { env, stdio: 'inherit', shell });
server.on('exit', (status) => process.exit(status ?? 1));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal));
