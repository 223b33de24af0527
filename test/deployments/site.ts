// What every test of a set-up starts from: a Postgres, and the real program on its databases.

import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import { jest } from "@jest/globals";
import { hashOfExport, N13 } from "../faults/known-boards.js";
import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { createStorage, launch, MAIN } from "../support/server.js";
import { createDatabase, runSql, startPostgres } from "../support/services.js";

export const rowsOf = async (url, sql) => (await runSql(url, sql)).rows;

/** `options` gives those of `startPostgres`. */
export function useSite(options = () => ({})) {
  jest.setTimeout(120_000);
  const cleanUps = [];
  const site = {
    afterTest: (cleanUp) => void cleanUps.push(cleanUp),
    /** Disposes of a service when the test ends. */
    async using(starting) {
      const service = await starting;
      site.afterTest(service.dispose);
      return service;
    },
    database: async () => (await createDatabase(site.postgres.url)).url,
    /** A new role with no rights, and its address for the database at `url`. */
    async role(url) {
      const name = `role_${randomBytes(4).toString("hex")}`;
      await runSql(url, `CREATE ROLE ${name} LOGIN`);
      return { name, url: url.replace("postgres@", `${name}@`) };
    },
    launch(env, args = ["serve"], how) {
      const process = launch(args, { PORT: "0", QUEENSIDE_THREADS: "1", ...env }, how);
      site.afterTest(process.kill);
      return process;
    },
    /** A ready process, with a client. */
    async start(env, args, how) {
      const process = site.launch(env, args, how);
      const url = await process.ready;
      const client = connect(url, { token: env.QUEENSIDE_ADMIN_TOKEN });
      site.afterTest(client.close);
      async function readiness() {
        const response = await fetch(`${url}/readyz`);
        return { code: response.status, ...(await response.json()) };
      }
      return { ...process, ...client, url, readiness };
    },
    /** Solves n=8 on an embedded database, copies that with `env`, and returns the job. */
    async copyFromEmbedded(env, embeddedEnv) {
      const storage = await site.using(createStorage({ databaseUrl: "" }));
      const server = await site.start({ ...storage.env, ...embeddedEnv });
      const job = await server.solve({ n: 8 }, {}, "id createdAt finishedAt");
      await server.stop();
      execFileSync(process.execPath, [MAIN, "copy-to-postgres"], {
        env: { ...storage.env, ...env },
      });
      return job;
    },
    /** The one line with which the process refuses to start. */
    async refusal(env, args, how) {
      const process = site.launch(env, args, how);
      const started = process.ready.then(process.kill, () => {});
      const [{ code, stderr }] = await Promise.all([process.exited, started]);
      expect(stderr).toMatch(/^queenside: .+\n$/);
      expect([1, 2]).toContain(code);
      return stderr.trim();
    },
  };
  beforeAll(async () => void (site.postgres = await startPostgres(options())));
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });
  afterAll(() => site.postgres.dispose());
  return site;
}

/** Solves n=13, hears of it in the feed, which only notifications fill, and checks every board. */
export async function expectToSolve(server, { problem, sha256 } = N13) {
  const before = await server.metric("queenside_subscribers");
  const feed = server.subscribe("subscription { jobCompleted { id status } }");
  const announced = feed.next();
  await eventually(async () => (await server.metric("queenside_subscribers")) > before);
  const { id } = await server.start(problem);
  expect((await announced).value.data.jobCompleted).toEqual({ id, status: "COMPLETED" });
  await feed.return();
  expect(await hashOfExport(server.url, id)).toBe(sha256);
  return id;
}

export const complaintsOf = ({ logs }) => logs.filter(({ level }) => level >= 40);

/** A private authority, and the certificate that it has signed for `localhost`. */
export function createCertificates() {
  const cwd = fs.mkdtempSync(`${os.tmpdir()}/queenside-tls-`);
  afterAll(() => fs.rmSync(cwd, { recursive: true }));
  const request = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
  const make = (name, rest) =>
    execFileSync("openssl", `${request} -keyout ${name}.key -out ${name}.pem ${rest}`.split(" "), {
      cwd,
      stdio: "pipe",
    });
  make("ca", "-subj /CN=authority");
  make("db", "-subj /CN=localhost -addext subjectAltName=DNS:localhost -CA ca.pem -CAkey ca.key");
  const [cert, key] = ["db.pem", "db.key"].map((name) => fs.readFileSync(`${cwd}/${name}`));
  return {
    authority: `${cwd}/ca.pem`,
    certFile: `${cwd}/db.pem`,
    keyFile: `${cwd}/db.key`,
    cert,
    key,
  };
}
