#!/usr/bin/env node
// Commands are declared here and in light modules. Each imports its implementation when it runs,
// so that the local ones load nothing of the server.

import { readFileSync } from "node:fs";
import { Command } from "commander";
import { addLocalCommands } from "./local-commands.js";
import { fail, failureLine } from "./output.js";
import { addServerCommands } from "./server-commands.js";

const EXAMPLES = `
Examples:
  queenside solve 8                  draw all 92 boards of 8 queens
  queenside solve 4 --format json    print LeetCode's answer
  queenside count 16                 count the solutions, on every core
  queenside check answer.txt         say which boards are wrong, repeated or missing
  queenside serve                    start the GraphQL API and the explorer

Run "queenside COMMAND --help" for a command's options.`;

const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
const { version } = JSON.parse(manifest) as { version: string };

const program = new Command("queenside")
  .description("Every way to place n queens: solve, count, check and serve.")
  .version(version)
  .addHelpText("after", EXAMPLES)
  .configureOutput({
    outputError: (text, write) => write(failureLine(text.replace("error: ", ""))),
  })
  .exitOverride();

addLocalCommands(program);
addServerCommands(program);

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure.
  if (error.code !== "EPIPE") fail(error);
  process.exit();
});

await program.parseAsync().catch(fail);
