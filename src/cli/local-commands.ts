import { type Command, Option } from "commander";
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
The status is 0 for a complete and correct set, 1 for any other, and 2 for text that it cannot read.

Examples:
  queenside check answer.json
  python queens.py | queenside check -
  queenside check --n 3 --json answer.txt`;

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
    .description("say which boards in a file are wrong, repeated or missing")
    .argument("<file>", 'the file, or "-" for standard input')
    .option("-n, --n <n>", "the board's size, where the text does not show it", wholeNumber(1))
    .option("--all", "list every finding, and not only the first few")
    .option("--valid-only", "ask only whether each board is a solution")
    .option("--json", "print the report as JSON")
    .addHelpText("after", CHECK_HELP)
    .action(async (file: string, options: CheckOptions) => {
      const { check } = await import("./check.js");
      await check(file, options);
    });
}
