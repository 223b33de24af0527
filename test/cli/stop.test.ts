import { connect } from "../support/client.js";
import { npmStart } from "../support/fresh-clone.js";
import { createStorage, startApi } from "../support/server.js";

let storage;
beforeAll(async () => void (storage = await createStorage({ databaseUrl: null })));
afterAll(() => storage.dispose());

const CLEAN_EXIT = { code: 0, signal: null, stderr: "" };
const DRAIN_MS = 5_000;

test("SIGTERM to npm start stops the server, which frees its port and its data", async () => {
  // The build is there already.
  const env = { ...storage.env, QUEENSIDE_THREADS: "1", npm_config_ignore_scripts: "true" };
  const { url, stop } = await npmStart(".", env);
  expect(await stop()).toEqual([0, null]);
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
  expect(await (await startApi(storage.env, ["--no-worker"])).stop()).toEqual(CLEAN_EXIT);
});

describe("behind a proxy", () => {
  async function signalled(signal) {
    const env = { ...storage.env, QUEENSIDE_PROXY_HOPS: "1" };
    const server = await startApi(env, ["--threads", "1"]);
    const since = performance.now();
    process.kill(server.pid, signal);
    await server.logged(({ msg }) => msg === "Stopping");
    async function stopTime() {
      expect(await server.exited).toEqual(CLEAN_EXIT);
      return performance.now() - since;
    }
    return { ...server, stopTime };
  }

  test("SIGTERM fails /readyz, and requests are served for some seconds more", async () => {
    const { url, stopTime } = await signalled("SIGTERM");
    const ready = await fetch(`${url}/readyz`);
    expect([ready.status, await ready.json()]).toEqual([503, { status: "stopping" }]);
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
    expect(await connect(url).get("{ count(problem: { n: 8 }) }")).toBe("92");
    const ms = await stopTime();
    expect(ms).toBeGreaterThan(DRAIN_MS - 100);
    expect(ms).toBeLessThan(10_000);
  });

  test.each(["SIGINT", "SIGTERM"])("Ctrl-C does not wait, also after %s", async (signal) => {
    const { stop, stopTime } = await signalled(signal);
    if (signal === "SIGTERM") await stop("SIGINT");
    expect(await stopTime()).toBeLessThan(DRAIN_MS);
  });
});
