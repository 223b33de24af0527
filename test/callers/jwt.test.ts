// Sign-in providers, as a key set on loopback. The clock moves only when a test moves it.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { jest } from "@jest/globals";
import { exportJWK, generateKeyPair } from "jose";
import { jwtVerifierOf } from "../../src/server/policy.js";
import { readSettings } from "../../src/server/settings.js";
import { eventually } from "../support/eventually.js";
import { signJwt } from "../support/tokens.js";

const [SECOND, MINUTE, HOUR] = [1_000, 60_000, 3_600_000];

async function newKey(kid) {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const sign = (claims) => signJwt({ sub: "ada", ...claims }, privateKey, { alg: "ES256", kid });
  return { sign, token: await sign(), jwk: { ...(await exportJWK(publicKey)), kid } };
}
const [old, next] = await Promise.all(["old", "next"].map(newKey));

let now, answer, fetches, logged, origin;
const serving = (...keys) => ({ body: { keys: keys.map(({ jwk }) => jwk) } });
const provider = http.createServer((_, response) => {
  fetches++;
  const { status = 200, headers, body = "", isSilent } = answer;
  if (isSilent) return;
  response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
});

beforeAll(async () => {
  await once(provider.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${provider.address().port}`;
  jest.spyOn(Date, "now").mockImplementation(() => now);
});
beforeEach(() => {
  [now, answer, fetches, logged] = [Date.UTC(2026, 0), serving(old), 0, []];
});
afterAll(() => provider.close().closeAllConnections());

/** Resolves to the user's name, or to the error. */
function verifierWith(environment) {
  const any = { QUEENSIDE_JWT_ISSUER: "*", QUEENSIDE_JWT_AUDIENCE: "*" };
  const settings = readSettings(
    {},
    { ...any, ...environment, QUEENSIDE_JWKS_URL: `${origin}/keys` },
  );
  const verifier = jwtVerifierOf(settings, ({ message }) => logged.push(message));
  return (token) =>
    verifier.userOf(token).then(
      ({ name }) => name,
      (error) => error,
    );
}

describe("a key set that fails", () => {
  test("is asked again after pauses that double, however many requests come", async () => {
    answer = { status: 429 };
    const verify = verifierWith();
    for (const [before, retrySeconds] of [1, 2, 4, 8, 16, 32, 60, 60].entries()) {
      const errors = await Promise.all(Array.from({ length: 20 }, () => verify(old.token)));
      for (const error of errors)
        expect(error).toMatchObject({ code: "UNAVAILABLE", retrySeconds });
      now += retrySeconds * SECOND - 1;
      await verify(old.token);
      expect(fetches).toBe(before + 1);
      now += 1;
    }
    answer = serving(old);
    expect(await verify(old.token)).toBe("ada");
  });

  test.each([
    ["120", 120],
    ["Thu, 01 Jan 2026 00:05:00 GMT", 300],
    ["999999", 3600],
    ["soon", 1],
  ])("with Retry-After: %s is left alone for %i s", async (header, retrySeconds) => {
    answer = { status: 429, headers: { "retry-after": header } };
    const verify = verifierWith();
    expect(await verify(old.token)).toMatchObject({ retrySeconds });
    answer = serving(old);
    now += retrySeconds * SECOND - 1;
    expect(await verify(old.token)).toMatchObject({ code: "UNAVAILABLE" });
    now += 1;
    expect(await verify(old.token)).toBe("ada");
  });

  test("leaves its last keys in use for 24 hours, and an unknown key in doubt", async () => {
    const verify = verifierWith();
    await verify(old.token);
    answer = { status: 500 };
    now += 24 * HOUR;
    expect(await verify(old.token)).toBe("ada");
    expect(logged).toEqual(["The address answers 500."]);
    expect(await verify(next.token)).toMatchObject({ code: "UNAVAILABLE" });
    now += 1;
    expect(await verify(old.token)).toMatchObject({ code: "UNAVAILABLE" });
  });

  test("keeps nobody waiting while its last keys serve", async () => {
    const verify = verifierWith();
    await verify(old.token);
    answer = { status: 500 };
    now += HOUR;
    await verify(old.token);
    answer = { isSilent: true };
    now += MINUTE;
    expect(await verify(old.token)).toBe("ada");
    await eventually(() => fetches === 3);
    expect(logged).toHaveLength(1);
  });
});

test("a withdrawn key stops working after ten minutes", async () => {
  const verify = verifierWith();
  await verify(old.token);
  answer = serving(next);
  now += 10 * MINUTE;
  expect(await verify(old.token)).toBe("ada");
  now += 1;
  expect(await verify(old.token)).toMatchObject({ reason: "TOKEN_INVALID" });
  expect(fetches).toBe(2);
});

test.each([
  ["a redirect", { status: 301, headers: { location: "/new" } }, /redirect.*URL=http:.*\d\/new$/],
  ["discovery", { body: { jwks_uri: "https://id.example/k" } }, /OIDC.*URL=https:..id.example.k$/],
  ["certificates", { body: { a1: "-----BEGIN CERTIFICATE-----" } }, /Firebase.*URL=.*\/v1\/jwk\//],
  ["a web page", { body: "<html>" }, /no key set.*jwks_uri/],
  ["nothing", { status: 404 }, /404.*jwks_uri/],
])("an address that leads to %s is named as the mistake", async (_, given, line) => {
  answer = given;
  const error = await verifierWith()(old.token);
  expect(error).toMatchObject({ code: "UNAVAILABLE", message: expect.stringMatching("Its log") });
  expect([fetches, logged]).toEqual([1, [expect.stringMatching(line)]]);
});

describe("the settings in docs/users.md", () => {
  const docs = fs.readFileSync("docs/users.md", "utf8");
  function settingsOf(name) {
    const cells = RegExp(`^\\| ${name} .*`, "m").exec(docs)[0].replaceAll("`", "").split("|");
    return {
      QUEENSIDE_JWT_ISSUER: cells[3],
      QUEENSIDE_JWT_AUDIENCE: cells[4],
      QUEENSIDE_JWT_AUDIENCE_CLAIM: cells[5],
    };
  }
  const POOL = "https://cognito-idp.REGION.amazonaws.com/POOL_ID";

  test.each([
    ["Auth0", "https://DOMAIN/", "aud", ["API_IDENTIFIER", "https://DOMAIN/userinfo"]],
    ["Clerk", "https://FRONTEND_API", "azp", "https://YOUR_SITE"],
    ["Cognito", POOL, "client_id", "CLIENT_ID"],
    ["Cognito", POOL, "aud", "CLIENT_ID"],
    ["Firebase", "https://securetoken.google.com/PROJECT_ID", "aud", "PROJECT_ID"],
    ["Keycloak", "https://HOST/realms/REALM", "azp", "CLIENT_ID"],
    ["Supabase", "https://PROJECT_REF.supabase.co/auth/v1", "aud", "authenticated"],
  ])("accept %s's tokens from %s by %s, and no other app's", async (name, iss, claim, value) => {
    const verify = verifierWith(settingsOf(name));
    const claims = { aud: "account", iss, [claim]: value };
    expect(await verify(await old.sign(claims))).toBe("ada");
    for (const change of [{ iss: "other" }, { [claim]: "other" }, { [claim]: undefined, exp: 1 }]) {
      const error = await verify(await old.sign({ ...claims, ...change }));
      expect(error).toMatchObject({ reason: "TOKEN_INVALID" });
    }
  });
});

test.each([
  ["web, mobile", { aud: "mobile" }, true],
  ["web, mobile", { aud: "mob" }, false],
  ["web", { azp: "web" }, false],
  ["CN=web,O=app", { aud: "CN=web,O=app" }, false],
  ["*", { iss: "anyone" }, true],
])("the audience %j and the claims %j match: %s", async (audience, claims, isMatch) => {
  const result = await verifierWith({ QUEENSIDE_JWT_AUDIENCE: audience })(await old.sign(claims));
  expect(result).toEqual(isMatch ? "ada" : expect.objectContaining({ reason: "TOKEN_INVALID" }));
});

test.each([
  [{}, /JWKS_URL needs QUEENSIDE_JWT_ISSUER/],
  [{ QUEENSIDE_JWT_AUDIENCE: "web" }, /JWKS_URL needs QUEENSIDE_JWT_ISSUER/],
  [{ QUEENSIDE_JWT_ISSUER: "https://id.example" }, /JWKS_URL needs QUEENSIDE_JWT_AUDIENCE.*\* to/],
  [{ QUEENSIDE_JWT_ISSUER: "*", QUEENSIDE_JWT_AUDIENCE: "," }, /must name audiences/],
])("a key set with %j is refused", (more, words) => {
  expect(() => readSettings({}, { QUEENSIDE_JWKS_URL: `${origin}/keys`, ...more })).toThrow(words);
});
