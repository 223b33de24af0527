// The clients that people use, set up by the recipes of docs/clients.md as they are printed.

import { restart } from "../support/restart.js";
import { useServer } from "../support/server.js";
import { JWT_SECRET, signJwt } from "../support/tokens.js";
import { apolloTests } from "./apollo.js";
import { useRecipes } from "./recipes.js";
import { compileRelay, relayTests } from "./relay.js";

const settings = { QUEENSIDE_JWT_SECRET: JWT_SECRET };
/** It gets its worker at the first restart, so that jobs wait until then. */
const server = useServer(settings, ["--no-worker"]);
const recipes = useRecipes(server);
beforeAll(() => compileRelay(recipes));

test("Apollo Client, urql and Relay each follow a job through a restart", async () => {
  const runs = ["apollo", "urql", "relay"].map((name) => recipes.run(`${name}-follow.mjs`));
  for (const { firstLine } of runs) expect(await firstLine).toBe("QUEUED 0");
  await restart(server, { settings, attempts: runs.length });
  for (const { output } of runs) expect((await output).at(-1)).toBe("COMPLETED 14200");
});

test("the socket renews a token that expires, and gives up on a wrong one", async () => {
  const { createSocket } = await recipes.load("socket.mjs");
  const query = "subscription { jobList(filter: { mine: true }) { totalCount } }";
  const lifetimes = [2, 3600];
  const getToken = () => signJwt({ sub: "a", exp: Date.now() / 1000 + lifetimes.shift() });
  const events = createSocket(getToken).iterate({ query });
  const page = { data: { jobList: { totalCount: 0 } } };
  expect([(await events.next()).value, (await events.next()).value]).toEqual([page, page]);
  expect(lifetimes).toEqual([]);
  await events.return();

  const refused = createSocket(() => "wrong").iterate({ query });
  await expect(refused.next()).rejects.toMatchObject({ code: 4403 });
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
