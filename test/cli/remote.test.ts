import { useServer } from "../support/server.js";
import { printed, queenside } from "./command.js";

const TOKEN = "a-token-for-the-command-line-tests";
const server = useServer({ QUEENSIDE_ADMIN_TOKEN: TOKEN }, ["--threads", "1"]);

test.each([
  "solve 11 --queen 3,3 --block 0,4",
  "solve 3 --format json",
  "solve 50 --limit 1 --format csv",
  "count 9 --fundamental",
  "solve 13 --symmetry quarter-turn",
])("%s prints the same through a server", async (args) => {
  const [local, remote] = await Promise.all([
    queenside(args),
    queenside(`${args} --url ${server.url}`),
  ]);
  expect(remote).toEqual(printed(local.stdout));
});

test("a job beyond the public budget needs the token, and --limit does not wait for its end", async () => {
  const args = "solve 16 --limit 1500 --format json";
  const remote = `${args} --url ${server.url}/graphql`;
  const refused = await queenside(remote);
  expect(refused).toMatchObject({
    stdout: "",
    stderr: expect.stringMatching(/^queenside: .*token/),
  });
  expect(refused.status).not.toBe(0);

  const env = { QUEENSIDE_ADMIN_TOKEN: TOKEN };
  const [local, allowed] = await Promise.all([queenside(args), queenside(remote, { env })]);
  expect(allowed).toEqual(printed(local.stdout));
});

test("a server that is down is named", async () => {
  await server.stop();
  expect(await queenside(`count 8 --url ${server.url}`)).toEqual({
    stdout: "",
    stderr: expect.stringMatching(/^queenside: Cannot reach http:.*ECONNREFUSED.*\n$/),
    status: 1,
  });
});
