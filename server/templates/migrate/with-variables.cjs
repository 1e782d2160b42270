// Starts the command that follows, with each {{NAME}} in it and in the environment replaced by that variable.
const fill = (text) => text.replace(/[{][{]([A-Za-z0-9_]+)[}][}]/g, (all, name) => process.env[name] ?? missing(name));
const missing = (name) => process.exit(console.error('Error: the variable ' + name + ' is not set.') ?? 1);
const env = Object.fromEntries(Object.entries(process.env).map(([key, value]) => [key, /[{][{][A-Z_]/.test(value) ? fill(value) : value]));
const [command, ...args] = process.argv.slice(1).map(fill);
const options = { env, stdio: 'inherit', shell: process.platform === 'win32' };
require('child_process').spawn(command, args, options).on('exit', (status) => process.exit(status ?? 1));
