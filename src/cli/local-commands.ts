import type { Command } from "commander";
import { wholeNumber } from "./arguments.js";
import type { CheckOptions } from "./check.js";

const CHECK_HELP = `
It reads grids, column lists, digit strings, FEN and algebraic squares, as JSON, CSV or plain text.
The status is 0 for a complete and correct set, 1 for any other, and 2 for text that it cannot read.

Examples:
  queenside check answer.json
  python queens.py | queenside check -
  queenside check --n 3 --json answer.txt`;

export function addLocalCommands(program: Command): void {
  program
    .command("check")
    .description("say which boards in a file are wrong, repeated or missing")
    .argument("<file>", 'the file, or "-" for standard input')
    .option("-n, --n <n>", "the board's size, where the text does not show it", wholeNumber(1))
    .option("--json", "print the report as JSON")
    .addHelpText("after", CHECK_HELP)
    .action(async (file: string, options: CheckOptions) => {
      const { check } = await import("./check.js");
      await check(file, options);
    });
}
