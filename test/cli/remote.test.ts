import { once } from "node:events";
import http from "node:http";
import { useServer } from "../support/server.js";
import { printed, queenside } from "./command.js";

const TOKEN = "a-token-for-the-command-line-tests";
const server = useServer({ QUEENSIDE_ADMIN_TOKEN: TOKEN }, ["--threads", "1"]);

async function expectSameThrough(url, args, env) {
  const [local, remote] = await Promise.all([
    queenside(args),
    queenside(args.replace(" ", ` --url ${url} `), { env }),
  ]);
  expect(local).toEqual(printed(expect.stringMatching(/./)));
  expect(remote).toEqual(local);
}

test.each([
  "solve 11 --queen 3,3 --block 0,4",
  "solve 3 --format json",
  "solve 50 --limit 1 --format csv",
  "count 9 --fundamental",
  "solve 11 --rules superqueen --fundamental --block 0,2",
  "solve 13 --symmetry quarter-turn",
  "solve 6 --limit 9",
  "solve 200 --random --seed today --format fen",
  "count 4..6",
])("%s prints the same through a server", (args) => expectSameThrough(server.url, args));

test("--limit needs no job, and a list beyond the public budget says so", async () => {
  const jobCount = async () => (await server.get("{ jobs { totalCount } }")).totalCount;
  const before = await jobCount();
  await expectSameThrough(server.url, "solve 24 --limit 1500 --format csv");
  expect(await jobCount()).toBe(before);
  expect(await queenside(`solve 16 --url ${server.url}/graphql`)).toEqual({
    stdout: "",
    stderr: expect.stringMatching(/^queenside: .*token.*--limit/),
    status: 2,
  });
});

test("a long list is searched for too, where its job is refused", () =>
  expectSameThrough(server.url, "solve 18 --limit 200000 --format csv | head -n 1200"));

test("a long list is paged from a job, with the token, and does not wait for its end", () =>
  expectSameThrough(server.url, "solve 17 --limit 100500 --format csv | tail -n 1200", {
    QUEENSIDE_ADMIN_TOKEN: TOKEN,
  }));

describe("a server that refuses the job", () => {
  const strict = useServer({
    QUEENSIDE_ADMIN_TOKEN: TOKEN,
    QUEENSIDE_PUBLIC_MAX_N: "8",
    QUEENSIDE_PUBLIC_MAX_COUNTED_N: "8",
  });

  test("answers from a filter of a stored list", async () => {
    await strict.solve({ n: 16 });
    await expectSameThrough(strict.url, "count 16 --block 7,3");
    await expectSameThrough(strict.url, "solve 16 --queen 8,8 --format csv");
    expect(await strict.get("{ jobs { totalCount } }")).toEqual({ totalCount: 1 });
  });
});

test("a request past the rate limit is sent again after the wait", async () => {
  const replies = [
    [429, { errors: [{ message: "Too many.", extensions: { code: "RATE_LIMITED" } }] }],
    [200, { data: { board: { columns: [1, 3, 0, 2] } } }],
  ];
  const limited = http.createServer((_, response) => {
    const [status, reply] = replies.shift();
    response.writeHead(status, { "Retry-After": "1" }).end(JSON.stringify(reply));
  });
  await once(limited.listen(0, "127.0.0.1"), "listening");
  const address = `127.0.0.1:${limited.address().port}`;
  const result = await queenside(`solve 4 --random --format csv --url ${address}`);
  limited.close();
  const stderr = expect.stringMatching(/rate limit.*Waiting 1 s/);
  expect(result).toEqual({ stdout: "1,3,0,2\n", stderr, status: 0 });
});

test("a server that is down is named", async () => {
  await server.stop();
  expect(await queenside(`count 8 --url ${server.url}`)).toEqual({
    stdout: "",
    stderr: expect.stringMatching(/^queenside: Cannot reach http:.*ECONNREFUSED.*\n$/),
    status: 1,
  });
});
