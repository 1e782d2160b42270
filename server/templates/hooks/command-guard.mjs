// An Antigravity PreToolUse hook: denies destructive shell commands, and stays silent on all others.
// It guards against mistakes. It is no sandbox: it cannot see into script files, aliases or other languages.
//
// It has no list of wrappers such as sudo, xargs or `uv run`. Any word may start a program, and any quoted text may be
// a command line, unless it follows a program that is known to take only data.
import { readFileSync } from 'node:fs';

const DENY_EVERY_PUSH = false;

// Programs that do not run their arguments. Add yours if it is denied for text that only quotes a command.
const TAKES_DATA = new Set(
  `echo printf cat tee head tail less bat wc sort uniq cut tr diff sed awk jq yq grep egrep fgrep rg ag ack pgrep pkill
  ls find cp mv mkdir touch tar which type man tldr export local declare read for [ [[ curl wget gh glab hg svn agylens
  write-host write-output write-warning write-error select-string sls findstr set-content add-content`.split(/\s+/),
);
// Options that take prose, whatever the program.
const TAKES_TEXT = /^--(message|title|body|description|comment|text|prompt|grep)(=|$)/;

// ---- What is denied. Each rule gets a program's arguments, and names the danger if there is one.

const RULES = {
  git: (args) =>
    firstOperands(args)
      .map((action) => dangerOfGit(action, args.slice(args.indexOf(action) + 1)))
      .find(Boolean),
  rm(args) {
    const options = optionsIn(args);
    // Letters such as -rf have no vowel but i. The names of PowerShell's options, such as -Force, do.
    const isRecursive = hasAny(options, /^(-[^-aeou]*r[^aeou]*$|--?re?(c|$))/i);
    const isForced = hasAny(options, /^(-[^-aeou]*f[^aeou]*$|--?f(o(r|rc|rce)?)?(:|$))/i);
    const switches = args.filter((arg) => /^(\/[a-z])+$/i.test(arg));
    const isQuietInCmd = hasAny(switches, /s/i) && hasAny(switches, /q/i);
    return ((isRecursive && isForced) || isQuietInCmd) && 'a recursive forced removal';
  },
  chmod(args) {
    const mode = args.find((arg) => !arg.startsWith('-')) ?? '';
    const getsAll = (who) => [...'rwx'].every((right) => new RegExp(`[${who}a][ugoa]*[+=][^,-]*${right}`).test(mode));
    return (/^[+=]?[0-7]*777$/.test(mode) || [...'ugo'].every(getsAll)) && 'chmod 777';
  },
};
const SAME_AS_RM = /^(remove-item|ri|rd|rmdir|del|erase)$/;

function dangerOfGit(action, args) {
  const options = optionsIn(args);
  // Git reads --har as --hard. In -fd each letter is an option, but what follows -e or -o is a value.
  const hasName = (name) => options.some((option) => option.length > 2 && name.startsWith(option.split('=')[0]));
  const hasLetter = (letter) => hasAny(options, new RegExp(`^-[^-eo]*${letter}`));
  if (action === 'reset') return hasName('--hard') && 'a hard reset';

  // Another option could undo -n, or take it as its value.
  const isPlain = (option) => /^-([dfnquvxX]+|-(dry-run|force.*|mirror|tags|all|verbose|.*=.*))$/.test(option);
  if ((hasLetter('n') || hasName('--dry-run')) && options.every(isPlain)) return;
  if (action === 'clean') return (hasLetter('f') || hasName('--force')) && 'a forced clean';
  if (action !== 'push') return;
  if (hasLetter('f') || hasName('--force-with-lease') || hasName('--mirror') || hasAny(args, /^\+/))
    return 'a forced push';
  return DENY_EVERY_PUSH && 'a push';
}

const RUNS_DOWNLOAD = 'a download run as a script';
const DOWNLOADERS = /(^|[\s/\\;&|{])(curl|wget|iwr|irm|invoke-(webrequest|restmethod))(?![\w/-])/i;
const SHELLS = /^(ba|da|z|k|mk|a|fi|c|tc)?sh$/;
const GIT_RUNS_COMMANDS = /^(submodule|rebase|bisect|filter-branch|difftool)$/;
// Other languages, each with the options that give it a program of its own.
const INTERPRETERS = new Map([
  ['python', /^-[A-Zu]?[cm]/],
  ['node', /^(-[ep]|--eval|--print)/],
  ['perl', /^-[\dalnpw]*[eE]/],
  ['ruby', /^-[alnpw]*e/],
  ['php', /^-[rR]/],
]);

// Characters that occur in no real text. They stand for what came from the network, for what cannot be known, and for
// a place where the shell splits a word.
const [DOWNLOAD, UNKNOWN, SPLIT] = '\uFDD0\uFDD1\uFDD2';

// ---- Arguments.

const hasAny = (words, pattern) => words.some((word) => pattern.test(word));
const mayTakeValue = (word = '') => /^[-+][\w-]*[a-z]$/i.test(word);

function before(words, isEnd) {
  const end = words.findIndex(isEnd);
  return end < 0 ? words : words.slice(0, end);
}

const optionsIn = (args) =>
  before(args, (arg, at) => arg === '--' && !mayTakeValue(args[at - 1])).filter((arg) => /^--?[^-]/.test(arg));

/** Each word that could be the first operand, since any option before it may or may not take a value. */
function firstOperands(args, isLastOption = /^$/) {
  const operands = [];
  for (const [at, arg] of args.entries()) {
    if (/^[-+]/.test(arg)) continue;
    operands.push(arg);
    if (!mayTakeValue(args[at - 1]) || isLastOption.test(args[at - 1])) break;
  }
  return operands;
}

/** A word if all that is unknown in it is empty, and without the brace that ends a block in PowerShell. */
const plain = (word) => word.replaceAll(UNKNOWN, '').replace(/^[–—]/, '-').replace(/\}+$/, '');

const nameOf = (word) =>
  plain(word.toLowerCase())
    .replace(/^.*[/\\{]|^[=@]|\.(exe|cmd)$/gs, '')
    .replace(/^(python|node|perl|ruby|php)(js|[\d.]+)$/, '$1');

// ---- Finding the programs that a command line may run.

function dangerIn(line, context) {
  for (const command of parse(line, context)) {
    const danger = dangerOf(command.words, { ...context, input: inputOf(command) });
    if (danger) return danger;
  }
}

/** For text that may be a command line or prose. If it cannot be read as a command line, its bare words count. */
function dangerInText(text, context) {
  try {
    return dangerIn(text, context);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return dangerIn(text.replace(/['"\\$#]/g, '').replace(/[`()<]/g, ';'), context);
  }
}

function dangerOf(words, context) {
  let wordsMayRun = true;
  let textMayRun = true;
  for (const [at, word] of words.entries()) {
    // A block of PowerShell, the end of a test and the body of a loop need no separator before the next command.
    if (/^(\S*\{[\w-]*|\]\])$/.test(word) || (word === 'do' && words[0] === 'for')) wordsMayRun = textMayRun = true;
    if (!wordsMayRun) continue;

    const isProse = TAKES_TEXT.test(word) || (TAKES_TEXT.test(words[at - 1]) && !words[at - 1].includes('='));
    if (at > 0 && textMayRun && !isProse && /\s/.test(word)) {
      const danger = dangerInText(word.replace(/^(--[\w-]+=|-\w*?[cSx])/, ''), context);
      if (danger) return danger;
    }
    if (/^[\w-]+=/.test(word)) continue;

    const name = nameOf(word);
    const args = words.slice(at + 1);
    if (name === 'find' && hasAny(args, FIND_ACTION)) return dangerOfFind(args, context);
    const danger = dangerOfProgram(name, args, context) || (at === 0 && dangerOfUnknown(word, args, context));
    if (danger) return danger;

    const takesData = TAKES_DATA.has(name) || (name === 'git' && !hasAny(firstOperands(args), GIT_RUNS_COMMANDS));
    if (at > 0 && /\s/.test(word)) continue;
    // In `sudo -u git rm`, git is not the program.
    const isProgram = !mayTakeValue(words[at - 1]);
    if (takesData || (isProgram && INTERPRETERS.has(name))) textMayRun = false;
    if (takesData && isProgram) wordsMayRun = false;
  }
}

const FIND_ACTION = /^-(exec|ok)(dir)?$/;

function dangerOfFind(args, context) {
  const actions = args.flatMap((arg, at) => (FIND_ACTION.test(arg) ? [args.slice(at + 1)] : []));
  const untilEnd = (words) => before(words, (word, at) => word === ';' || (word === '+' && words[at - 1] === '{}'));
  return actions.map((words) => dangerOf(untilEnd(words), context)).find(Boolean);
}

/** A name that a variable, a substitution or a wildcard decides could be that of any program. */
function dangerOfUnknown(word, args, context) {
  const name = word.replace(/^.*[/\\]/s, '');
  if (name === DOWNLOAD || (/^\[scriptblock\]/i.test(word) && word.includes(DOWNLOAD))) return RUNS_DOWNLOAD;
  const isUnknown = name.includes(UNKNOWN) || name === '{}';
  if (isUnknown && /^(-\w*s|-*)$/.test(args[0] ?? '')) return dangerOfShell(args, context);
  if (!isUnknown && !/[*?]|[[{].+[\]}]/.test(name)) return;
  // In `$PYTHON -m pytest -rf`, the later options are not its own.
  const ownOptions = before(args, (arg) => !arg.startsWith('-'));
  return RULES.rm(ownOptions) || RULES.git(args) || RULES.chmod(args);
}

function dangerOfProgram(name, args, context) {
  const { input } = context;
  const rule = SAME_AS_RM.test(name) ? 'rm' : name;
  if (Object.hasOwn(RULES, rule)) return RULES[rule](args.map(plain).filter(Boolean));
  if (INTERPRETERS.has(name)) return interpretsDownload(INTERPRETERS.get(name), args, input) && RUNS_DOWNLOAD;
  if (SHELLS.test(name)) return dangerOfShell(args, { ...context, isPowerShell: false });
  if (/^(pwsh|powershell|cmd)$/.test(name)) return dangerOfWindowsShell(name, args, { ...context, isPowerShell: true });
  if (/^(source|\.)$/.test(name)) return args.length > 0 && dangerOfShell(args.slice(0, 1), context);
  if (name === 'su' && args.includes('-c')) return dangerOfShell(args.slice(args.indexOf('-c')), context);
  if (opensShell(name, args)) return dangerOfShell([], context);
  // As in `uv run -` and `deno run -`.
  if (name === 'run' && args[0] === '-') return input.includes(DOWNLOAD) && RUNS_DOWNLOAD;
  if (/^(iex|invoke-expression)$/.test(name)) {
    const script = `${args.join(' ')}\n${input}`;
    if (script.includes(DOWNLOAD)) return RUNS_DOWNLOAD;
    return dangerInText(script, { ...context, input: UNKNOWN, isPowerShell: true });
  }
  if (name === 'eval') return dangerInText(args.join(' '), context);
  if (name === 'xargs') return dangerOf(['', ...args, ...input.split(/\s+/)], { ...context, input: UNKNOWN });
}

/** Given no command, these start a shell, which runs their input. */
function opensShell(name, args) {
  const operands = args.filter((arg, at) => !arg.startsWith('-') && !mayTakeValue(args[at - 1]));
  if (name === 'ssh') return operands.length <= 1 && !hasAny(operands, /\s/);
  if (name === 'sudo' || name === 'doas') return operands.length === 0 && hasAny(args, /^(-\w*[is]|--login|--shell)/);
  return name === 'su';
}

const isScriptFile = (word = '-') => !/^([-+]|\/dev\/|\/proc\/)/.test(word) && plain(word) !== '';

function dangerOfShell(args, context) {
  const operands = firstOperands(args, /^-[a-z]*c$/);
  if (operands.includes(DOWNLOAD)) return RUNS_DOWNLOAD;
  const scripts = hasAny(args.slice(0, args.indexOf(operands.at(-1))), /^-[a-z]*c/i) ? operands : [];
  // It runs its input, unless it plainly has something else to run.
  const first = args.find((arg) => !/^-[eluvx]+$/.test(arg));
  if (context.input !== UNKNOWN && !isScriptFile(first) && !/^-[eluvx]*c$/.test(first)) {
    const danger = dangerIn(context.input, { ...context, input: UNKNOWN });
    if (danger) return danger;
  }
  return scripts.map((script) => dangerIn(script, context)).find(Boolean);
}

function dangerOfWindowsShell(name, args, context) {
  if (name !== 'cmd' && hasAny(args, /^-e(c|n\w*)?$/i) && hasAny(args, /^[\w+/]{16,}=*$/))
    throw new Error('it is encoded');
  const at = args.findIndex((arg) => /^([-/]+[ck]|--?com\w*)$/i.test(arg));
  const script = at < 0 ? '-' : args.slice(at + 1).join(' ');
  if (script === '-') return !hasAny(args, /\.ps1$/i) && dangerInText(context.input, { ...context, input: UNKNOWN });
  // cmd escapes with ^, has no single quotes or comments, and needs no space before a switch.
  const asCmd = script.replace(/[\^'#]/g, '').replace(/(?=\/[sq]\b)/gi, ' ');
  return dangerInText(name === 'cmd' ? asCmd : script, context);
}

function interpretsDownload(givesProgram, args, input) {
  const own = before(args, (arg) => /^(--?|\/dev\/.*)$/.test(arg));
  if (firstOperands(own, givesProgram).some((operand) => operand.startsWith(DOWNLOAD))) return true;
  const hasProgram = isScriptFile(own[0]) || hasAny(own, givesProgram) || hasAny(own, /^[^-].*\.(py|\w?[jt]s|pl|rb)$/);
  return !hasProgram && input.includes(DOWNLOAD);
}

const inputOf = ({ input, source }) => input ?? outputOf(source);

/** What a command prints, as far as that is plain. Any other program is taken to pass its input on, as `tee` does. */
function outputOf(command) {
  const { words, group } = command;
  if (group) return hasAny(words, DOWNLOADERS) ? DOWNLOAD : printedBy(group) + words.join(' ');
  const [name = '', ...args] = words;
  if (/^(which|type|get-command)$/i.test(name) || (name === 'command' && args[0] === '-v')) return args.at(-1) ?? '';
  const text = args.slice(before(args, (arg) => !/^-[neE-]+$/.test(arg)).length);
  if (/^(echo|write-output)$/.test(nameOf(name))) return text.join(' ').replaceAll('\\n', '\n');
  if (nameOf(name) === 'printf') {
    const [format = '', ...values] = text;
    const fill = () => unescaped(format).replace(/%\w/g, () => values.shift() ?? '');
    let printed = fill();
    while (values.length > 0 && /%\w/.test(unescaped(format))) printed += fill();
    return printed;
  }
  if (hasAny(words, DOWNLOADERS) || words.some((word) => word.includes(DOWNLOAD))) return DOWNLOAD;
  // PowerShell prints a bare string.
  if (/\s/.test(name)) return `${name}\n${UNKNOWN}`;
  // These may print words of their own, also behind a wrapper.
  const printer = words.findIndex((word) => /^(sed|awk|echo|printf)$/.test(word));
  const ownWords = printer < 0 ? [] : ['\n', ...words.slice(printer + 1)];
  return inputOf(command) + ownWords.join(' ').replace(/[^\w\n+-]/g, ' ');
}

const printedBy = (commands) => commands.flatMap((each) => (each.isPiped ? [] : outputOf(each))).join('\n');

const unescaped = (text) =>
  text.replace(/\\(?:x([\da-f]{1,2})|u([\da-f]{4,8})|(0?[0-7]{1,3})|(.))/gis, (_, byte, wide, octal, letter) => {
    if (letter) return { n: '\n', t: '\t' }[letter] ?? letter;
    return String.fromCharCode(octal ? parseInt(octal, 8) : parseInt(byte ?? wide, 16));
  });

// ---- Splitting a command line into words, as a shell does.

/** Every simple command in `line`, nested ones too. It throws a SyntaxError where it cannot follow. */
function parse(line, context) {
  const { isPowerShell, variables } = context;
  const found = [];
  let hereDocuments = [];
  let command = { source: { input: context.input, words: [] } };
  let at = 0;

  function take(pattern) {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function fail(problem) {
    throw new SyntaxError(problem);
  }

  /** Reads to the end of the line or of the bracket. `source` is the command that is piped into these. */
  function readCommands({ source = command.source, inBracket = false, isArithmetic = false }) {
    const outer = { command, hereDocuments };
    const commands = [];
    // Blocks such as `if … fi` share their input and their output.
    const blocks = [{ source }];
    hereDocuments = [];
    command = { words: [], source };

    function endCommand(separator) {
      const isPiped = /^\|&?$/.test(separator);
      if (command.words.length > 0 || command.group) commands.push(Object.assign(command, { isPiped }));
      else if (separator === '\n') return;
      // Naming a variable that holds a download does not run it in PowerShell.
      if (command.assigns) variables.set(command.assigns, UNKNOWN + outputOf(command));
      command = { words: [], source: isPiped ? command : blocks.at(-1).source };
    }

    /** Reads what has a meaning only before a program's name, if there is any. */
    function readOpening() {
      let match;
      if ((match = take(/(\{|if|while|until|for|case)(?![^\s(])/y))) {
        blocks.push({ keyword: match[0], source: command.source, start: commands.length });
        if (match[0] === 'for') command.words.push('for');
      } else if ((match = take(/(\}|fi|done|esac)(?![^\s;&|)<>])/y))) {
        if (blocks.length > 1) command.group = commands.slice(blocks.pop().start);
      } else if ((match = take(/\(/y))) {
        command.group = readBracket({ isArithmetic });
      }
      // Other keywords and the name of a new function say nothing about what runs.
      return match ?? take(/(!|then|elif|else|do|time)(?![^\s(])|(function +)?[\w-]+ *\(\)|function +[\w-]+/y);
    }

    for (let match; ;) {
      take(isPowerShell ? /([ \t]|`\n|<#.*?#>)*/sy : /([ \t]|\\\n)*/y);
      if (!isArithmetic) take(/#[^\n]*/y);
      const { words } = command;
      const isAtStart = words.length === 0;
      const isInCase = blocks.at(-1).keyword === 'case';
      if (at >= line.length || (line[at] === ')' && !isInCase)) break;
      if (isAtStart && readOpening()) continue;

      if ((match = take(/(?:\d+|\{\w+\})?(<<<|<<-?|&?>[>&|]?|<[&>]?)(?!\()[ \t]*/y))) {
        // In $((1<<2)) it is a shift.
        if (!isArithmetic) readRedirection(match[1]);
      } else if ((match = take(/\|\||\|&?|[;&\n)]/y))) {
        if (match[0] === '\n') hereDocuments.splice(0).forEach(readHereDocument);
        endCommand(match[0]);
      } else if (isInCase && words.length === 1 && take(/in\s/y)) {
        endCommand();
      } else if ((isAtStart || /^(export|local|declare)$/.test(words[0])) && (match = take(/(\w+)\+?=/y))) {
        const value = readWord(isArithmetic).replaceAll(SPLIT, ' ');
        // In `test $DRY && RUN=echo; $RUN rm …`, the assignment may not be reached.
        variables.set(match[1], value === 'echo' ? UNKNOWN : value);
      } else if ((isAtStart || words.at(-1).endsWith('{')) && (match = take(/\$([\w:]+) *=/y))) {
        // PowerShell assigns the output of the command that follows.
        endCommand();
        command.assigns = match[1];
      } else if (isAtStart && (match = take(/[\w-]+(?=\()/y))) {
        // As in iex(…).
        words.push(match[0]);
      } else {
        const parts = readWord(isArithmetic).split(SPLIT);
        words.push(...(parts.length > 1 ? parts.filter(Boolean) : parts));
      }
    }
    if (inBracket !== Boolean(take(/\)/y))) fail(inBracket ? ') is missing' : '( is missing');
    endCommand();
    found.push(...commands);
    hereDocuments = [...outer.hereDocuments, ...hereDocuments];
    command = outer.command;
    return commands;
  }

  const readBracket = ({ source, isArithmetic }) =>
    readCommands({ source, inBracket: true, isArithmetic: isArithmetic || line[at] === '(' });

  function readRedirection(operator) {
    const start = at;
    const target = readWord().replaceAll(SPLIT, ' ');
    const written = line.slice(start, at);
    if (operator === '<<<' || written.startsWith('<(')) command.input = target;
    else if (operator.startsWith('<<')) {
      const end = written.replace(/['"\\]/g, '');
      hereDocuments.push({ reader: command, end, expands: end === written, indent: operator === '<<-' ? /^\t+/ : '' });
    }
  }

  function readHereDocument({ reader, end, expands, indent }) {
    const nextRow = () => line.slice(at).split('\n', 1)[0];
    reader.input = '';
    while (nextRow().replace(indent, '') !== end) {
      if (at >= line.length) fail(`the line ${end} that ends the here-document is missing`);
      reader.input += expands ? `${readUntil('\n')}\n` : take(/[^\n]*\n?/y)[0];
    }
    take(/[^\n]*\n?/y);
  }

  function readWord(isArithmetic) {
    if (take(/<\(/y)) return printedBy(readBracket({}));
    if (take(/>\(/y)) return readBracket({ source: command }) && UNKNOWN;
    // -{r,f} stands for -r -f.
    const [, start = '', choices = '', end = ''] = take(/([\w./=+-]*)\{([\w./=+-]*,[\w./=+,-]*)\}([\w./=+-]*)/y) ?? [];
    let word = start + choices.replaceAll(',', end + SPLIT + start) + end;
    for (let match; at < line.length && !/[ \t\n;&|)<>]/.test(line[at]);) {
      if (isPowerShell && (match = take(/@'\n(.*?)\n'@/sy))) word += match[1];
      else if (isPowerShell && take(/@"\n/y)) word += readUntil('\n"@');
      else if ((match = take(/\$'((?:\\.|[^'\\])*)'/sy))) word += unescaped(match[1]);
      else if (take(/'/y)) word += (take(/([^']*)'/y) ?? fail("' is missing"))[1];
      else if (take(/\$?"/y)) word += readUntil('"');
      else if (take(/\(/y)) word += UNKNOWN + printedBy(readBracket({ isArithmetic }));
      else if (take(/\{(?=\$[\w:]+ *=)/y)) return `${word}{`;
      else if (take(/\.DownloadString/iy)) word += UNKNOWN + DOWNLOAD;
      else if (command.words.length === 0 && /^\w+$/.test(word) && take(/\[(?=[^\n;&|]*\]\+?=)/y))
        word += `[${readUntil(']')}]`;
      else if ((match = take(isPowerShell ? /`(?:\n|(.))/sy : /\\(?:\n|(.))/sy))) word += match[1] ?? '';
      else word += readExpansion()?.replace(/\s+/g, SPLIT) ?? line[at++];
    }
    return word;
  }

  /** Text in which only expansions and escapes count, as between double quotes. */
  function readUntil(closer) {
    let text = '';
    for (let match; !line.startsWith(closer, at);) {
      if (at >= line.length) fail(`${JSON.stringify(closer)} is missing`);
      if ((match = take(isPowerShell ? /`(.)/sy : /\\(?:\n|([$`"\\}]))/y))) text += match[1] ?? '';
      else if (closer === '}' && (match = take(/['"]/y))) text += readUntil(match[0]);
      else if (closer === '}' && take(/[<>]\(/y)) text += printedBy(readBracket({}));
      else text += readExpansion() ?? line[at++];
    }
    at += closer.length;
    return text;
  }

  /** The value of the variable or the substitution that starts here, if one does. */
  function readExpansion() {
    let match;
    if (take(/\$\(/y)) return printedBy(readBracket({})).replace(/\n+$/, '');
    if (take(/\$\[/y)) return readUntil(']') && UNKNOWN;
    if (!isPowerShell && take(/`/y)) {
      const [, inner] = take(/((?:\\.|[^`\\])*)`/sy) ?? fail('` is missing');
      const commands = parse(inner.replace(/\\([$`\\])/g, '$1'), { ...context, input: inputOf(command) });
      found.push(...commands);
      return printedBy(commands).replace(/\n+$/, '');
    }
    if (take(/\$\{/y)) {
      const [, name, fallback] = /^([^\s|]\w*)(?::?[-=+](.*))?/s.exec(readUntil('}')) ?? fail('${ has no name');
      return [variables.get(name), fallback].filter(Boolean).join(' ') || UNKNOWN;
    }
    // $_ is the current item of a pipeline in PowerShell.
    if ((match = take(/\$(?!_\b)(\w+|[@*$])/y))) return variables.get(match[1]) ?? UNKNOWN;
  }

  readCommands({});
  if (hereDocuments.length > 0) fail('a here-document has no end');
  return found;
}

// ---- The hook itself.

let reason;
try {
  const { CommandLine } = JSON.parse(readFileSync(0, 'utf8')).toolCall.args;
  const danger = dangerIn(CommandLine.replace(/\r\n?/g, '\n'), {
    input: UNKNOWN,
    isPowerShell: process.platform === 'win32',
    variables: new Map(Object.entries({ SHELL: 'sh', BASH: 'bash', IFS: ' ' })),
  });
  reason = danger && `This project does not allow ${danger}. If it is needed, ask the user to run it.`;
} catch (error) {
  reason = `The command guard could not read this command (${error.message}). Write it more plainly.`;
}
// Silence leaves the call to Antigravity's own permissions. Printing {} would block it.
if (reason) console.log(JSON.stringify({ decision: 'deny', reason }));
