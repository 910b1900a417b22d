import { CommanderError, Command as Program } from 'commander';
import { version } from '../../package.json';
import { stringifyJson } from '../../src-shared/change/json';
import { toFailure } from '../../src-shared/messages/failure';
import type { DocumentState } from '../../src-shared/project/api';
import { masterOf } from '../data/master';
import { type Command, type Invocation, usageFailure } from '../project/command';
import { Project } from '../project/project';

export interface CommandLine {
  readonly commands: readonly Command[];
  /** Left out of a bundle that is never given `--draft`, which then does without all the code that writes. */
  readonly readDraft?: (project: Project) => DocumentState;
}

let progress = '';

function drawProgress(text: string): void {
  if (text === progress) return;
  progress = text;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
}

async function invoke(command: Command, parsed: Program, { readDraft }: CommandLine): Promise<number> {
  let opened: Project | undefined;
  const raw = (name: string): unknown =>
    parsed.getOptionValue(name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()));
  const call: Invocation = {
    argument: (name) => parsed.args[parsed.registeredArguments.findIndex((argument) => argument.name() === name)] ?? '',
    rest: (name) => parsed.args.slice(parsed.registeredArguments.findIndex((argument) => argument.name() === name)),
    option: (name) => (typeof raw(name) === 'string' ? String(raw(name)) : undefined),
    list: (name) => (raw(name) === undefined ? undefined : [raw(name)].flat().map(String)),
    flag: (name) => raw(name) === true,
    number(name) {
      const text = call.option(name);
      if (text !== undefined && !/^\d+(\.\d+)?$/.test(text))
        throw usageFailure(`--${name} takes a number, not "${text}".`);
      return text === undefined ? undefined : Number(text);
    },
    project() {
      opened ??= Project.open(call.argument('dir'));
      return opened;
    },
    data() {
      const state = readDraft && call.flag('draft') ? readDraft(call.project()) : masterOf(call.project());
      if (state.locked) process.stderr.write(`${state.locked.en}\n`);
      return 'value' in state ? state.value : state.data;
    },
    progress: drawProgress,
  };
  try {
    const outcome = await command.run(call);
    drawProgress('');
    // Only the one that is printed is read, since a command may work its text out on demand.
    const printed = call.flag('json') ? stringifyJson(outcome.json, '  ') : outcome.text.replace(/\n$/, '');
    process.stdout.write(`${printed}\n`);
    return outcome.status ?? 0;
  } finally {
    await opened?.close();
  }
}

function register(program: Program, command: Command, run: (parsed: Program) => Promise<void>): void {
  const words = command.usage.split(' ');
  const names = words.filter((word) => /^\w/.test(word));
  const entry = names.reduce(
    (parent, name) => parent.commands.find((child) => child.name() === name) ?? parent.command(name),
    program,
  );
  if (entry.parent !== program)
    entry.parent?.description(entry.parent.commands.map((child) => child.name()).join(', '));
  entry.description(command.summary).option('--json', 'print one JSON value');
  for (const argument of words.slice(names.length)) entry.argument(argument);
  for (const [flags, help] of Object.entries(command.options ?? {})) entry.option(flags, help);
  if (!command.masterOnly) entry.option('--draft', 'read the draft, where the command reads the master');
  entry.action(() => run(entry));
}

/** Runs one command, and gives its exit status: 0 done, 1 the data falls short, 2 it could not run. */
export async function runCommandLine(line: CommandLine, args: readonly string[]): Promise<number> {
  // A reader that has had enough, such as `head`, is no error.
  process.stdout.on('error', () => process.exit());
  let status = 0;
  const program = new Program('hatchery')
    .description('A studio for data-driven Godot games: data, story and sound.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => undefined });
  for (const command of line.commands)
    register(program, command, async (parsed) => {
      status = await invoke(command, parsed, line);
    });
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const cause =
      error instanceof CommanderError &&
      (error.code === 'commander.help' ? 'no command was given' : error.message.replace(/^error: /, ''));
    const failure = cause ? usageFailure(`${cause.replace(/\.$/, '')}. See --help.`) : toFailure(error);
    drawProgress('');
    if (args.includes('--json'))
      process.stdout.write(
        `${stringifyJson({ error: { code: failure.code, message: failure.message, ...failure.details } }, '  ')}\n`,
      );
    process.stderr.write(`hatchery: ${failure.message}\n`);
    return failure.refusal ? 1 : 2;
  }
}
