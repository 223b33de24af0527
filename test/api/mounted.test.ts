// createQueenside inside an app's server. test/stacks runs the recipes for each framework.

import { EventEmitter, once } from "node:events";
import express from "express";
import { QueensideError } from "../../dist/index.js";
import { createQueenside, startServer } from "../../dist/server/index.js";
import { connect } from "../support/client.js";
import { knock } from "../support/raw-request.js";
import { createStorage } from "../support/server.js";

const TRANSPORTS = ["http", "sse", "ws"];
const TRUSTED = "https://app.example";
const sessionStore = new EventEmitter();
const SESSIONS = {
  async slow() {
    sessionStore.emit("asked");
    await once(sessionStore, "answered");
  },
  ada: () => "ada",
  "ada-as-row": () => ({ id: "ada", isAdmin: true }),
  seven: () => 7,
  "seven-as-text": async () => "7",
  nameless: () => ({ name: "ada" }),
  confused() {
    throw new QueensideError("UNAUTHENTICATED", "Sign in first.");
  },
  banned() {
    throw new QueensideError("FORBIDDEN", "Sign in first.");
  },
};

/** An Express app with a gateway's usual middleware, and the service at /api/queens. */
function useApp(env) {
  const app = { seen: [] };
  const stops = [];
  beforeAll(async () => {
    const storage = await createStorage();
    app.queenside = await createQueenside({
      basePath: "/api/queens/",
      threads: 1,
      env: { ...storage.env, QUEENSIDE_LOG_LEVEL: "silent", ...env },
      trustedOrigins: [`${TRUSTED}:443/`],
      authenticate(request, token) {
        app.seen.push([request.url, request.app?.locals.name]);
        return SESSIONS[token ?? request.headers.cookie]?.();
      },
    });
    const host = express().set("trust proxy", 1).use(express.json(), express.urlencoded());
    host.use((request, response, next) => {
      if (request.headers["x-lose-body"]) request.body = undefined;
      if (request.headers["x-policy"]) response.set("Cache-Control", request.headers["x-policy"]);
      // As session middleware does, it sets its cookie at the last moment.
      const { writeHead } = response;
      response.writeHead = (...parts) => {
        if (request.secure) response.setHeader("Set-Cookie", `session=${request.ip}; Secure`);
        return writeHead.apply(response, parts);
      };
      next();
    });
    host.locals.name = "the app";
    const server = host.use("/api", app.queenside.handler).listen(0, "127.0.0.1");
    await once(server.on("upgrade", app.queenside.upgrade), "listening");
    app.origin = `http://127.0.0.1:${server.address().port}`;
    app.url = `${app.origin}/api/queens`;
    stops.push(app.queenside.close, () => server.close().closeAllConnections(), storage.dispose);
    app.jobId = (await app.as({ cookie: "ada" }).solve({ n: 5 })).id;
  });
  afterAll(async () => {
    for (const stop of stops) await stop();
  });
  app.as = (headers, token) => {
    const client = connect(app.url, { headers, token });
    stops.unshift(client.close);
    return client;
  };
  /** Who the server takes the caller for, on each transport. */
  app.expectRole = async (role, headers, token) => {
    const query = `{ job(id: "${app.jobId}") { isMine viewerCanDelete } }`;
    for (const transport of TRANSPORTS) {
      const reply = await app
        .as(headers, token)
        .send(query, {}, transport)
        .catch(() => ({}));
      const { isMine, viewerCanDelete } = reply.data?.job ?? {};
      const found = viewerCanDelete
        ? "admin"
        : isMine
          ? "ada"
          : reply.data
            ? "stranger"
            : "refused";
      expect([transport, found]).toEqual([transport, role]);
    }
  };
  return app;
}

describe("with no admin token", () => {
  const app = useApp({});

  test("nobody is the admin, on loopback or with any token", async () => {
    await app.expectRole("stranger");
    const { token } = await app.as().get("mutation { createGuestToken { token } }");
    await app.expectRole("stranger", {}, token);
    await app.expectRole("refused", {}, "any-token");
    expect((await fetch(`${app.url}/metrics`)).status).toBe(403);
    expect((await app.as().trySolve({ problem: { n: 17 } })).job).toBeNull();
  });

  test("a session names its user, by cookie or by token, also beside a guest token", async () => {
    await app.expectRole("ada", { cookie: "ada-as-row" });
    await app.expectRole("ada", {}, "ada");
    const { token } = await app.as().get("mutation { createGuestToken { token } }");
    await app.expectRole("ada", { cookie: "ada" }, token);
    const { id } = await app.as({ cookie: "seven" }).solve({ n: 4 });
    expect(await app.as({ cookie: "seven-as-text" }).job(id, "isMine")).toEqual({ isMine: true });
  });

  test("authenticate sees the request as the app gave it", async () => {
    await app.as().get("{ __typename }");
    expect(app.seen.at(-1)).toEqual(["/api/queens/graphql", "the app"]);
  });

  test.each(TRANSPORTS)(
    "%s: authenticate can refuse, and its mistakes let nobody in",
    async (transport) => {
      const statusOf = async (headers) => {
        if (transport !== "ws") return (await knock(app.url, transport, headers)).status;
        const sending = app.as(headers).send("{ __typename }", {}, transport);
        return sending.catch(({ code }) => code - 4000);
      };
      expect(await statusOf({ cookie: "banned" })).toBe(403);
      expect(await statusOf({ cookie: "banned", "sec-fetch-site": "cross-site" })).toBe(403);
      expect(await statusOf({ cookie: "nameless" })).toBe(500);
      expect(await statusOf({ cookie: "confused" })).toBe(500);
    },
  );

  test("a token gets past a required sign-in, also among a socket's parameters", async () => {
    await app.expectRole("ada", { cookie: "banned" }, "ada");
  });

  describe.each([
    ["/graphql?query={solveNQueens(n:1)}", 604800, ""],
    ["/export/JOB.csv", 604800, ", no-transform"],
    ["/", 0, ""],
    ["/graphql", 0, ""],
  ])("%s", (path, maxAge, rest) => {
    async function headersOf(headers) {
      const accept = maxAge ? "*/*" : "text/html";
      const response = await fetch(app.url + path.replace("JOB", app.jobId), {
        headers: { accept, ...headers },
      });
      await response.body.cancel();
      expect(response.status).toBe(200);
      return response.headers;
    }

    test.each([
      ["", `private, max-age=${maxAge}`],
      ["public, s-maxage=60", `private, max-age=${maxAge}`],
      ["no-store", "no-store"],
      ["No-Cache", `private, max-age=${maxAge}, no-cache`],
      ["max-age=5, must-revalidate", `private, max-age=${Math.min(5, maxAge)}, must-revalidate`],
    ])("is never public, and no looser than the app's %j", async (policy, expected) => {
      expect((await headersOf({ "x-policy": policy })).get("cache-control")).toBe(expected + rest);
    });

    test("leaves the app's trust proxy in force for its later hooks", async () => {
      const proxied = { "x-forwarded-proto": "https", "x-forwarded-for": "192.0.2.7" };
      expect((await headersOf(proxied)).get("set-cookie")).toBe("session=192.0.2.7; Secure");
    });
  });

  test("any Host is served, but no page of another site", async () => {
    for (const transport of TRANSPORTS) {
      expect((await knock(app.url, transport, { host: "shop.example" })).isIn).toBe(true);
    }
    for (const origin of ["https://other.example", "http://localhost:5173", "null"]) {
      await app.expectRole("refused", { cookie: "ada", origin });
    }
    const { errors } = await app.as({ origin: "https://other.example" }).send("{ __typename }");
    expect(errors[0].message).toMatch(/trustedOrigins/);
  });

  test("a form or a link cannot mutate, though the app has parsed the form", async () => {
    const body = new URLSearchParams({ query: "mutation { createGuestToken { token } }" });
    expect((await fetch(`${app.url}/graphql`, { method: "POST", body })).status).toBe(415);
    expect((await fetch(`${app.url}/graphql?${body}`)).status).toBe(405);
  });

  test("a body that the app has parsed is held to the limits", async () => {
    const nested = "[".repeat(20_000) + "]".repeat(20_000);
    const body = `{ "query": "{ __typename }", "variables": { "deep": ${nested} } }`;
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${app.url}/graphql`, { method: "POST", headers, body });
    expect([response.status, await response.text()]).toEqual([
      413,
      expect.stringMatching(/nesting/),
    ]);
  });

  test("a body that the app has read and not kept is named as the cause", async () => {
    const { errors } = await app.as({ "x-lose-body": "yes" }).send("{ __typename }");
    expect(errors[0].message).toMatch(/The app has read the body/);
  });

  test("what is not below the path is left alone", () => {
    const untouchable = new Proxy({}, { get: () => expect("touched").toBeNull() });
    for (const url of ["/", "/api", "/api/queensland/graphql", "/graphql?/api/queens/"]) {
      expect(app.queenside.handler({ url }, untouchable)).toBe(false);
      expect(app.queenside.upgrade({ url }, untouchable)).toBe(false);
    }
  });

  test("close ends streams, answers the requests in hand, and gives later ones a 503", async () => {
    const client = app.as();
    const stream = client.subscribe("subscription { jobList { totalCount } }");
    await stream.next();
    const ended = stream.next().catch(({ code }) => code);
    const asked = once(sessionStore, "asked");
    const inHand = app.as({ cookie: "slow" }).get("{ __typename }");
    await asked;
    const askedAgain = once(sessionStore, "asked");
    const upgrade = knock(app.url, "ws", { authorization: "Bearer slow" }).catch(
      ({ code }) => code,
    );
    await askedAgain;
    const closed = app.queenside.close();
    expect(await upgrade).toBe("ECONNRESET");
    expect(await ended).toBe(1001);
    sessionStore.emit("answered");
    expect(await inHand).toBe("Query");
    await closed;
    for (const transport of TRANSPORTS) expect((await knock(app.url, transport)).status).toBe(503);
  });
});

describe("with an admin token, and any page let in", () => {
  const ADMIN = "the-mounted-tests-token";
  const app = useApp({
    QUEENSIDE_ADMIN_TOKEN: ADMIN,
    QUEENSIDE_CORS_ORIGINS: "*,https://partner.example",
    QUEENSIDE_PUBLIC_URL: "https://shop.example",
    QUEENSIDE_PROXY_HOPS: "1",
  });

  test("the token outranks a session, and a wrong one meant for Queenside is refused", async () => {
    await app.expectRole("admin", { cookie: "ada" }, ADMIN);
    await app.expectRole("refused", { cookie: "ada", "queenside-authorization": "Bearer ada" });
  });

  test("a session counts only for the app's own pages", async () => {
    for (const origin of [app.origin, TRUSTED, "https://shop.example"]) {
      await app.expectRole("ada", { cookie: "ada", origin });
    }
    for (const headers of [
      { origin: "https://other.example" },
      { origin: "https://partner.example" },
      { origin: "null" },
      { origin: app.origin, "x-forwarded-proto": "https" },
      { "sec-fetch-site": "cross-site" },
      { "sec-fetch-site": "same-site" },
    ]) {
      await app.expectRole("stranger", { cookie: "ada", ...headers });
    }
  });

  test("only a trusted page may read replies to requests with cookies", async () => {
    const allowed = async (origin) => {
      const headers = { origin, "access-control-request-method": "POST" };
      const response = await fetch(`${app.url}/graphql`, { method: "OPTIONS", headers });
      return response.headers.get("access-control-allow-credentials");
    };
    expect([await allowed(TRUSTED), await allowed("https://partner.example")]).toEqual([
      "true",
      null,
    ]);
  });

  test("a public address with no path gets the base path", async () => {
    const { exportUrl } = await app.as().job(app.jobId, "exportUrl(format: CSV)");
    expect(exportUrl).toMatch(/^https:\/\/shop\.example\/api\/queens\/export\//);
  });
});

test.each([
  [null, /options/],
  [{ basepath: "/queens" }, /no option "basepath". Did you mean "basePath"/],
  [{ port: 4000 }, /app's server decides/],
  [{ adminToken: "a" }, /env: { QUEENSIDE_ADMIN_TOKEN }/],
  [{ env: { QUEENSIDE_PROXY_HOPS: -1 } }, /QUEENSIDE_PROXY_HOPS/],
  [{ dataDir: new URL("file:///data") }, /QUEENSIDE_DATA_DIR must be text/],
  [{ basePath: "queens" }, /basePath/],
  [{ basePath: "/queens/*" }, /basePath/],
  [{ basePath: "/a/../b" }, /basePath/],
  [{ authenticate: true }, /authenticate/],
  [{ trustedOrigins: ["*"] }, /trustedOrigins/],
  [{ trustedOrigins: "https://app.example" }, /trustedOrigins/],
])("the options %j are refused", async (options, words) => {
  const refusal = { code: "BAD_USER_INPUT", message: expect.stringMatching(words) };
  await expect(createQueenside(options)).rejects.toMatchObject(refusal);
});

test("startServer refuses an unknown option too", () =>
  expect(startServer({ adminToken: "a" })).rejects.toThrow("env: { QUEENSIDE_ADMIN_TOKEN }"));
