// The command line of `npm run bench`.
import { Command, InvalidArgumentError, Option } from 'commander';
import { BROWSER_ENGINES, OPERATIONS, type Operation } from '../names.ts';
import { HEADLINE, SUITES, type Suite } from '../plan.ts';
import { findCommit } from './commit.ts';

type Browser = keyof typeof BROWSER_ENGINES;

export interface Options {
  suites: Suite[];
  /** None stands for all. */
  operations: Operation[];
  browsers: Browser[];
  rounds: number;
  starts: number;
  patience: number;
  /** A commit's short hash. */
  against?: string;
  record: boolean;
}

interface Flags extends Pick<Options, 'rounds' | 'starts' | 'patience' | 'against'> {
  only?: string[];
  browsers?: true | Browser[];
  native?: true;
  rustWasm?: true;
  all?: true;
  record?: true;
}

const ALL_SUITES = Object.keys(SUITES) as Suite[];
const ALL_BROWSERS = Object.keys(BROWSER_ENGINES) as Browser[];
/** What another commit can be raced in, besides Saber's single calls and its bare core. */
const AGAINST_SUITES: Suite[] = ['sets', 'modes', 'revectorizer', 'start'];

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It takes a whole number from 1 up.');
  return Number(text);
}

function times(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It takes a whole number from 0 up.');
  return Number(text);
}

function listOf(choices: string[]): (text: string, earlier?: unknown) => string[] {
  return (text, earlier) => {
    const names = text.split(',');
    if (!names.every((name) => choices.includes(name))) {
      throw new InvalidArgumentError(`Choose among ${choices.join(', ')}.`);
    }
    return Array.isArray(earlier) ? [...earlier, ...names] : names;
  };
}

function commit(name: string): string {
  const hash = findCommit(name);
  if (!hash) throw new InvalidArgumentError('Git knows no such commit here.');
  return hash;
}

const NAMES_HELP = `
Names for --only, with commas between them:
${Object.entries(SUITES)
  .map(([name, what]) => `  ${name.padEnd(13)}${what}`)
  .join('\n')}
  ${OPERATIONS.join(', ')}: leaves the other operations out

With none, it runs ${HEADLINE.join(', ')}.
--against races Saber's single calls and its bare core, and takes ${AGAINST_SUITES.join(', ')}.
In browsers and with the revectorizer, it races single calls and Saber's batches.`;

/** Prints the help or one line of error, and exits, if the arguments call for that. */
export function parseOptions(args: string[]): Options {
  const program = new Command('npm run bench --')
    .description('Times saber-wasm against its rivals, in turns, and prints ratios with their intervals.')
    .option('--only <names>', 'measure these, from the list below', listOf([...ALL_SUITES, ...OPERATIONS]))
    .option('--against <commit>', 'race this checkout against that commit, and not against rivals', commit)
    .option('--browsers [names]', `also in ${ALL_BROWSERS.join(', ')}, or those named`, listOf(ALL_BROWSERS))
    .option('--native', 'add native')
    .option('--rust-wasm', 'add rust-wasm')
    .addOption(new Option('--all', 'everything, in every browser').conflicts('only'))
    .option('--rounds <count>', 'rounds, in each of which every case is timed', wholeNumber, 61)
    .option('--starts <count>', 'cold starts of each engine, and samples of each large box', wholeNumber, 11)
    .option(
      '--patience <times>',
      'wait for a quiet machine up to this many times as long as the rounds took; 0 turns the gate off',
      times,
      1,
    )
    .addOption(
      new Option('--record', 'rewrite bench/results.json and the docs; needs --all').conflicts('against'),
    )
    .addHelpText('after', NAMES_HELP)
    .showSuggestionAfterError(false)
    .parse(args, { from: 'user' });
  const {
    only = [],
    all,
    against,
    browsers = all ?? [],
    record,
    rounds,
    starts,
    patience,
    ...more
  } = program.opts<Flags>();

  const [available, usual] = against ? [AGAINST_SUITES, []] : [ALL_SUITES, HEADLINE];
  const picked = ALL_SUITES.filter((suite) => only.includes(suite));
  const suites = new Set(all ? available : picked.length > 0 ? picked : usual);
  if (more.native) suites.add('native');
  if (more.rustWasm) suites.add('rust-wasm');

  const stranger = [...suites].find((suite) => !available.includes(suite));
  if (stranger) program.error(`error: --against takes ${available.join(', ')}, and not ${stranger}`);
  const engines = browsers === true ? ALL_BROWSERS : [...new Set(browsers)];
  if (record && !(all && engines.length === ALL_BROWSERS.length)) {
    program.error('error: --record needs --all and every browser, as the docs and the demo show every row');
  }
  return {
    suites: [...suites],
    operations: OPERATIONS.filter((operation) => only.includes(operation)),
    browsers: engines,
    rounds,
    starts,
    patience,
    against,
    record: record ?? false,
  };
}
