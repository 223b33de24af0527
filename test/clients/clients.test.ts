// The clients that people use, set up by the recipes of docs/clients.md as they are printed.

import { restart } from "../support/restart.js";
import { useServer } from "../support/server.js";
import { apolloTests } from "./apollo.js";
import { useRecipes } from "./recipes.js";
import { compileRelay, relayTests } from "./relay.js";

/** It gets its worker at the first restart, so that jobs wait until then. */
const server = useServer({}, ["--no-worker"]);
const recipes = useRecipes(server);
beforeAll(() => compileRelay(recipes));

test("Apollo Client, urql and Relay each follow a job through a restart", async () => {
  const runs = ["apollo", "urql", "relay"].map((name) => recipes.run(`${name}-follow.mjs`));
  for (const { firstLine } of runs) expect(await firstLine).toBe("QUEUED 0");
  await restart(server, { attempts: runs.length });
  for (const { output } of runs) expect((await output).at(-1)).toBe("COMPLETED 14200");
});

describe("Apollo Client", () => apolloTests(server, recipes));
describe("Relay", () => relayTests(server, recipes));

test("the script prints every board once and in order, through a restart", async () => {
  const { child, firstLine, output } = recipes.run("print-boards.mjs");
  await firstLine;
  // While it stands still, the stream cannot reach its end.
  child.kill("SIGSTOP");
  await restart(server, { attempts: 1, whileDown: () => child.kill("SIGCONT") });
  const boards = await output;
  expect(boards).toHaveLength(73_712);
  // "Q" sorts after ".", so ascending columns are descending text.
  expect(boards.findIndex((board, i) => i > 0 && board >= boards[i - 1])).toBe(-1);
});
