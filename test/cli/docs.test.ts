import fs from "node:fs";
import { shell } from "./command.js";

/** In a `console` block, each line that begins with "$ " is a command, and its output follows. */
function examplesIn(page) {
  const blocks = fs.readFileSync(page, "utf8").matchAll(/^```console\n([^]*?)^```$/gm);
  return [...blocks]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((example) => [page, ...example.split(/\n([^]*)/, 2)]);
}

test.concurrent.each(["docs/checking.md", "docs/cli.md"].flatMap(examplesIn))(
  "%s: %s",
  async (_, command, output) => {
    const { stdout, stderr } = await shell(command);
    expect(stdout + stderr).toBe(output);
  },
);
