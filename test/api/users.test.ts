// Who is calling, and which jobs are theirs. The server has no worker, so that jobs stay live.

import { once } from "node:events";
import http from "node:http";
import { exportJWK, generateKeyPair, UnsecuredJWT } from "jose";
import { readSettings } from "../../src/server/settings.js";
import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { knock } from "../support/raw-request.js";
import { createStorage, startApi, useServer } from "../support/server.js";
import { JWT_SECRET, newGuestToken, signJwt } from "../support/tokens.js";

const ADMIN = { QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length" };
const admin = useServer(
  {
    ...ADMIN,
    QUEENSIDE_JWT_SECRET: JWT_SECRET,
    QUEENSIDE_JWT_ISSUER: "https://app.example",
    QUEENSIDE_JWT_AUDIENCE: "queens",
    QUEENSIDE_PROXY_HOPS: "1",
    QUEENSIDE_REQUESTS_PER_MINUTE: "60",
    QUEENSIDE_MAX_LIVE_JOBS: "3",
  },
  ["--no-worker"],
);

const clients = [];
let callers = 0;
const newAddress = () => ({ "x-forwarded-for": `192.0.2.${++callers}` });
function clientOf(token, { url = admin.url, headers = newAddress() } = {}) {
  clients.push(connect(url, { token, headers }));
  return clients.at(-1);
}
const jwt = (claims, ...signing) =>
  signJwt(
    { sub: `user-${++callers}`, iss: "https://app.example", aud: "queens", ...claims },
    ...signing,
  );
const newUser = async () => clientOf(await jwt());
const newGuest = async () => clientOf(await newGuestToken(clientOf()));
const secondsFromNow = (seconds) => Date.now() / 1000 + seconds;

afterEach(async () => {
  await Promise.all(clients.splice(0).map((client) => client.close()));
  for (const { id } of (await admin.get("{ jobs { nodes { id } } }")).nodes) await admin.remove(id);
});

const VIEW = "status isMine viewerCanCancel viewerCanDelete";
const MINE = "{ jobs(filter: { mine: true }) { totalCount nodes { id } } }";
const idsOf = async (client) => (await client.get(MINE)).nodes.map(({ id }) => id);
const codeOf = ({ userErrors }) => userErrors[0]?.code;

describe("tokens", () => {
  test.each(["http", "ws", "sse"])("a JWT and a guest token work over %s", async (transport) => {
    for (const [n, client] of [await newUser(), await newGuest()].entries()) {
      const { id } = await client.start({ n: n + 4 });
      expect((await client.send(MINE, {}, transport)).data.jobs).toEqual({
        totalCount: 1,
        nodes: [{ id }],
      });
      expect(await client.get("{ limits { maxN } }")).toEqual({ maxN: 15 });
    }
  });

  test.each([
    ["expired", () => jwt({ exp: secondsFromNow(-3600) }), "TOKEN_EXPIRED", /expired at 2/],
    ["just expired", () => jwt({ exp: secondsFromNow(-1) }), "TOKEN_EXPIRED", /expired at 2/],
    ["wrongly signed", () => jwt({}, Buffer.from("other")), "TOKEN_INVALID", /signature/],
    ["unsigned", () => new UnsecuredJWT({ sub: "a" }).encode(), "TOKEN_INVALID", /algorithm/],
    ["early", () => jwt({ nbf: secondsFromNow(3600) }), "TOKEN_INVALID", /not valid yet/],
    ["another issuer's", () => jwt({ iss: "other" }), "TOKEN_INVALID", /"iss"/],
    ["another app's", () => jwt({ aud: "other" }), "TOKEN_INVALID", /"aud"/],
    ["nobody's", () => jwt({ sub: undefined }), "TOKEN_INVALID", /"sub"/],
    ["garbled", () => "a.b.c", "TOKEN_INVALID", /well-formed/],
    ["mistyped", () => "a-token-of-a-good-lengtH", "TOKEN_INVALID", /token is wrong/],
    ["cut", async () => (await newGuestToken(admin)).slice(0, -1), "TOKEN_INVALID", /cut short/],
  ])("one that is %s is refused with a reason everywhere", async (_, make, reason, cause) => {
    const token = await make();
    for (const transport of ["http", "sse", "ws"]) {
      const headers = { ...newAddress(), authorization: `Bearer ${token}` };
      const { status, body } = await knock(admin.url, transport, headers);
      expect([status, JSON.parse(body).errors]).toEqual([
        403,
        [{ message: expect.stringMatching(cause), extensions: { code: "FORBIDDEN", reason } }],
      ]);
    }
    await expect(clientOf(token).send("{ __typename }", {}, "ws")).rejects.toMatchObject({
      code: 4403,
      reason: expect.stringMatching(`^${reason}: `),
    });
    expect(JSON.stringify(admin.logs)).not.toContain(JWT_SECRET);
  });

  test("a stream ends when its token expires, and not before", async () => {
    const list = "subscription { jobList { totalCount } }";
    const lasting = clientOf(await jwt({ exp: secondsFromNow(1e8) })).subscribe(list);
    await lasting.next();
    const client = clientOf(await jwt({ exp: secondsFromNow(2) }));
    const [ws, sse] = await Promise.allSettled(
      ["ws", "sse"].map((transport) => client.collect(list, {}, transport)),
    );
    expect(ws.reason).toMatchObject({ code: 4403, reason: expect.stringMatching(/^TOKEN_EXP/) });
    expect(sse.value).toMatchObject([
      { data: { jobList: { totalCount: 0 } } },
      { errors: [{ extensions: { code: "FORBIDDEN", reason: "TOKEN_EXPIRED" } }] },
    ]);
    await eventually(async () => (await admin.metric("queenside_subscribers")) === 1);
    await admin.start({ n: 4 });
    expect((await lasting.next()).value.data.jobList.totalCount).toBe(1);
  });

  test("a user's rate follows the user, and a guest's the address", async () => {
    const isIn = async (token, address) =>
      (await knock(admin.url, "http", { ...address, authorization: `Bearer ${token}` })).isIn;
    const [office, user] = [newAddress(), await jwt()];
    while (await isIn(user, office));
    expect(await isIn(user, newAddress())).toBe(false);
    expect(await isIn(await jwt(), office)).toBe(true);

    const guest = await newGuestToken(admin);
    expect(await isIn(guest, office)).toBe(true);
    while (await isIn(guest, office));
    expect(await isIn(await newGuestToken(admin), office)).toBe(false);
    expect(await isIn(guest, newAddress())).toBe(true);
  });

  test.each([
    [
      { QUEENSIDE_JWT_SECRET: JWT_SECRET, QUEENSIDE_JWKS_URL: "https://app.example/keys" },
      /not both/,
    ],
    [{ QUEENSIDE_JWT_AUDIENCE: "queens" }, /AUDIENCE needs QUEENSIDE_JWT_SECRET/],
    [{ QUEENSIDE_JWT_SECRET: `-----BEGIN PUBLIC KEY-----${JWT_SECRET}` }, /set QUEENSIDE_JWKS_URL/],
    [
      { QUEENSIDE_JWT_SECRET: JWT_SECRET, QUEENSIDE_JWT_AUDIENCE_CLAIM: "azp" },
      /needs .*AUDIENCE,/,
    ],
    [
      { QUEENSIDE_JWT_SECRET: "s".repeat(31) },
      /^QUEENSIDE_JWT_SECRET must have 32 .* makes one\.$/,
    ],
    [
      { QUEENSIDE_ADMIN_TOKEN: "t".repeat(15) },
      /^QUEENSIDE_ADMIN_TOKEN must have 16 .* makes one\.$/,
    ],
  ])("the settings %j are refused", (environment, message) => {
    expect(() => readSettings({}, environment)).toThrow(message);
  });

  test("keys from a key set rotate with no restart, and a guest outlives one", async () => {
    let keys = null;
    const issuer = http.createServer((_, response) => {
      response.writeHead(keys ? 200 : 500).end(JSON.stringify({ keys }));
    });
    await once(issuer.listen(0, "127.0.0.1"), "listening");
    const [old, next] = await Promise.all(
      ["RS256", "ES256"].map(async (alg) => {
        const { publicKey, privateKey } = await generateKeyPair(alg);
        const token = await jwt({ sub: 7 }, privateKey, { alg, kid: alg });
        return { token, key: { ...(await exportJWK(publicKey)), kid: alg } };
      }),
    );
    const storage = await createStorage();
    let server = await startApi(storage.env, ["--no-worker"]);
    try {
      // With no admin token, a guest loses no right, and a token that nothing checks is ignored.
      const token = await newGuestToken(server);
      const direct = { url: server.url, headers: {} };
      const job = await clientOf(token, direct).start({ n: 17 }, {}, `id ${VIEW}`);
      expect(job).toMatchObject({ isMine: true, viewerCanDelete: true });
      expect(await idsOf(clientOf(old.token, direct))).toEqual([]);

      await server.stop();
      const QUEENSIDE_JWKS_URL = `http://127.0.0.1:${issuer.address().port}/keys`;
      const keySet = {
        QUEENSIDE_JWKS_URL,
        QUEENSIDE_JWT_ISSUER: "https://app.example",
        QUEENSIDE_JWT_AUDIENCE: "queens",
      };
      server = await startApi({ ...storage.env, ...ADMIN, ...keySet }, ["--no-worker"]);
      expect(await idsOf(clientOf(token, server))).toEqual([job.id]);

      const errorOf = async (token) => (await clientOf(token, server).send(MINE)).errors?.[0];
      expect((await errorOf(old.token)).extensions).toEqual({ code: "UNAVAILABLE" });
      const { status, headers } = await clientOf(old.token, server).post({ query: MINE });
      expect([status, headers.get("retry-after")]).toEqual([503, expect.stringMatching(/^\d+$/)]);
      await server.logged(({ msg }) => msg.includes("QUEENSIDE_JWKS_URL cannot be fetched"));
      keys = [old.key];
      await eventually(async () => !(await errorOf(old.token)));
      const { id } = await clientOf(old.token, server).start({ n: 4 });
      expect((await errorOf(next.token)).message).toMatch(/not in this server's key set/);
      expect((await errorOf(await jwt())).message).toMatch(/algorithm/);

      keys = [next.key];
      await eventually(async () => !(await errorOf(next.token)));
      expect(await idsOf(clientOf(next.token, server))).toEqual([id]);
      expect((await errorOf(old.token)).extensions.reason).toBe("TOKEN_INVALID");
    } finally {
      issuer.close();
      await server.stop().then(storage.dispose);
    }
  });
});

describe("jobs", () => {
  test("a shared job stops when the last who wants it withdraws, and anyone may resume it", async () => {
    const [user, guest, stranger] = [await newUser(), await newGuest(), await newUser()];
    const { id } = await user.start({ n: 8 });
    expect((await guest.start({ n: 8 })).id).toBe(id);
    const view = (status, isMine, viewerCanCancel, viewerCanDelete = false) => ({
      ...{ status, isMine, viewerCanCancel, viewerCanDelete },
    });
    expect(await guest.job(id, VIEW)).toEqual(view("QUEUED", true, true));
    expect(await stranger.job(id, VIEW)).toEqual(view("QUEUED", false, false));
    expect(await admin.job(id, VIEW)).toEqual(view("QUEUED", false, true, true));
    expect(codeOf(await stranger.cancel(id))).toBe("FORBIDDEN");
    expect(codeOf(await stranger.cancel("nothing"))).toBe("NOT_FOUND");
    expect(codeOf(await user.remove(id))).toBe("FORBIDDEN");

    expect((await user.cancel(id)).job.status).toBe("QUEUED");
    expect(await user.job(id, VIEW)).toEqual(view("QUEUED", false, false));
    expect([await idsOf(user), await idsOf(guest)]).toEqual([[], [id]]);
    expect((await guest.cancel(id)).job.status).toBe("CANCELLED");
    const canResume = async (client) => (await client.job(id, "viewerCanResume")).viewerCanResume;
    expect(await canResume(stranger)).toBe(true);

    expect(await clientOf().start({ n: 8 }, {}, VIEW)).toEqual(view("QUEUED", false, false));
    expect(await idsOf(clientOf())).toEqual([]);
    expect(await canResume(admin)).toBe(false);
    await admin.cancel(id);
    expect([await canResume(stranger), await canResume(admin)]).toEqual([false, true]);
  });

  test.each([
    ["a caller with no token", () => clientOf()],
    ["the admin", () => admin],
  ])("%s keeps a job going, having asked first or second", async (_, other) => {
    const user = await newUser();
    for (const [n, askers] of [
      [4, [user, other()]],
      [5, [other(), user]],
    ]) {
      await askers[0].start({ n });
      const { id } = await askers[1].start({ n });
      expect((await user.cancel(id)).job.status).toBe("QUEUED");
    }
  });

  test("what the admin has cancelled stays so, also if its users had left", async () => {
    const user = await newUser();
    const [wanted, left] = [await user.start({ n: 4 }), await user.start({ n: 5 })];
    await user.cancel(left.id);
    for (const { id } of [wanted, left]) await admin.cancel(id);
    for (const n of [4, 5]) {
      expect(codeOf(await user.trySolve({ problem: { n } }))).toBe("FORBIDDEN");
    }
    expect(await idsOf(user)).toEqual([wanted.id]);
  });

  test("a request that meets the last withdrawal always gets a live job", async () => {
    for (let round = 0; round < 10; round++) {
      const [leaving, coming] = [await newUser(), await newUser()];
      const { id } = await leaving.start({ n: 6 });
      await Promise.all([coming.start({ n: 6 }), leaving.cancel(id)]);
      expect(await coming.job(id, "status isMine")).toEqual({ status: "QUEUED", isMine: true });
      expect((await coming.cancel(id)).job.status).toBe("CANCELLED");
    }
  });

  test("a resume that is refused leaves the job with the public", async () => {
    const user = await newUser();
    const { id } = await user.start({ n: 8 });
    await user.cancel(id);
    const others = await Promise.all([4, 5, 6].map((n) => admin.start({ n })));
    expect(codeOf(await admin.trySolve({ problem: { n: 8 } }))).toBe("LIMIT_EXCEEDED");
    expect(await admin.job(id, "isMine")).toEqual({ isMine: false });

    await admin.remove(others[0].id);
    expect(await user.start({ n: 8 })).toMatchObject({ id, status: "QUEUED" });
    expect((await user.cancel(id)).job.status).toBe("CANCELLED");
  });

  test("jobs(filter:) narrows by every field", async () => {
    const user = await newUser();
    const all = await user.start({ n: 4 });
    const count = await user.start({ n: 5 }, { goal: "COUNT" });
    const one = await admin.start({ n: 5 }, { goal: "ONE" });
    await admin.cancel(one.id);
    for (const [args, jobs] of [
      ["filter: {}", [one, count, all]],
      ["filter: { mine: false, n: null }", [one, count, all]],
      ["filter: { mine: true }", [count, all]],
      ["filter: { mine: true, n: 5 }", [count]],
      ["filter: { goal: ALL }", [all]],
      ["filter: { problem: { n: 5, queens: [] } }", [one, count]],
      ["filter: { problem: { n: 5, fundamental: true } }", []],
      ["filter: { statuses: [CANCELLED, FAILED] }", [one]],
      ["filter: { statuses: [] }", []],
      ["filter: { statuses: [FAILED, QUEUED], n: 5 }", [count]],
    ]) {
      const page = { totalCount: jobs.length, nodes: jobs.map(({ id }) => ({ id })) };
      expect(await user.get(`{ jobs(${args}) { totalCount nodes { id } } }`)).toEqual(page);
      const live = user.subscribe(`subscription { jobList(${args}) { totalCount nodes { id } } }`);
      expect((await live.next()).value).toEqual({ data: { jobList: page } });
    }
  });
});
