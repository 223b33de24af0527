import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMAT_NAMES } from "../engine/queens/check-formats.js";
import type { CheckOptions } from "./check.js";
import {
  addProblemOptions,
  FORMATS,
  type ProblemOptions,
  sizeOrRange,
  type SizeRange,
  wholeNumber,
} from "./problem-options.js";
import type { SolveOptions } from "./solve.js";

const SOLVE_HELP = `
Boards come in ascending order. Rows and columns count from 0 at the top left.

Examples:
  queenside solve 4 --format json
  queenside solve 20 --limit 3
  queenside solve 500 --random --format csv
  queenside solve 16 --symmetry quarter-turn
  queenside solve 8 --queen 3,3 --queen 4,1
  queenside solve 15 --format csv --url http://localhost:4000 > boards.csv`;

const COUNT_HELP = `
Examples:
  queenside count 16
  queenside count 1..18
  queenside count 12 --fundamental
  queenside count 10 --block 0,0 --block 9,9
  queenside count 18 --url http://localhost:4000`;

const CHECK_HELP = `
It reads grids, column lists, pairs, FEN and algebraic squares, as JSON, CSV or plain text.
After "--", it runs a program for each size. {n} stands for the size, which also goes to its input.
The status is 0 if every answer is correct and complete, 2 if one cannot be read, and otherwise 1.

Examples:
  queenside check answer.json
  queenside check --n 8 *.txt
  python3 queens.py | queenside check -
  queenside check --n 1..9 -- python3 queens.py {n}`;

function seconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds above 0, and at most 86400.");
}

export function addLocalCommands(program: Command): void {
  addProblemOptions(program.command("solve"))
    .description("print every board of a size")
    .argument("<n>", "the board's size", wholeNumber(1))
    .addOption(
      new Option("--format <format>", "how to print them").choices(FORMATS).default("board"),
    )
    .option("--limit <count>", "stop after this many boards", wholeNumber(0))
    .addOption(new Option("--random", "print one board, chosen at random").conflicts("limit"))
    .option("--seed <text>", "with --random: the same seed gives the same board")
    .addHelpText("after", SOLVE_HELP)
    .action(async (n: number, options: SolveOptions) => {
      const { solve } = await import("./solve.js");
      await solve(n, options);
    });

  addProblemOptions(program.command("count"))
    .description("print how many boards of a size there are")
    .argument("<n>", "the board's size, or a range such as 1..18 for a table", sizeOrRange)
    .addHelpText("after", COUNT_HELP)
    .action(async (sizes: number | SizeRange, options: ProblemOptions) => {
      const { count } = await import("./count.js");
      await count(sizes, options);
    });

  program
    .command("check")
    .description("say which boards in a file or a program's output are wrong, repeated or missing")
    .usage("[options] <files...>\n       queenside check [options] --n <sizes> -- <program...>")
    .argument("[files...]", 'the files, or "-" for standard input')
    .option("-n, --n <n>", "the board's size, or for a program a range such as 1..9", sizeOrRange)
    .addOption(
      new Option("--format <format>", "the notation, where the text leaves it in doubt").choices(
        FORMAT_NAMES.map((name) => name.toLowerCase()),
      ),
    )
    .option("--timeout <seconds>", "how long a program may run for one size (default: 10)", seconds)
    .option("--all", "list every finding, and not only the first few")
    .option("--valid-only", "ask only whether each board is a solution")
    .option("--json", "print the report as JSON")
    .addHelpText("after", CHECK_HELP)
    .action(async (words: string[], options: CheckOptions) => {
      // Commander does not say where "--" stood.
      const dashes = process.argv.indexOf("--");
      const solver = dashes < 0 ? [] : process.argv.slice(dashes + 1);
      const { check } = await import("./check.js");
      await check(words.slice(0, words.length - solver.length), solver, options);
    });
}
