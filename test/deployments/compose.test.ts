import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { readSettings, SETTINGS } from "../../src/server/settings.js";
import { scratchFolders } from "../embedded/scratch.js";

const newFolder = scratchFolders();
const REQUIRED = {
  POSTGRES_PASSWORD: "password",
  QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length",
};
/** These join up the file's own services. */
const FIXED = {
  DATABASE_URL: "postgresql://queenside:password@postgres/queenside",
  REDIS_URL: "redis://redis",
  HOST: "0.0.0.0",
};

function configWith({ shell, envFile }) {
  const cwd = newFolder();
  fs.copyFileSync("docker-compose.yml", `${cwd}/docker-compose.yml`);
  const lines = Object.entries(envFile ?? {}).map((entry) => `${entry.join("=")}\n`);
  if (envFile) fs.writeFileSync(`${cwd}/.env`, lines.join(""));
  const env = { PATH: process.env.PATH, ...shell };
  const config = execFileSync("docker-compose", ["config"], { cwd, env, encoding: "utf8" });
  const environmentOf = (service) => {
    const [block] = new RegExp(`^  ${service}:\\n( {4}.*\\n)+`, "m").exec(config);
    const variables = [...block.matchAll(/^ {6}([A-Z_]+): (['"]?)(.*)\2$/gm)];
    return Object.fromEntries(variables.map(([, name, , value]) => [name, value]));
  };
  return { config, api: environmentOf("api"), worker: environmentOf("worker") };
}

test.each(["envFile", "shell"])(
  "every setting of the %s reaches both services, as scripts/update-compose.js arranges",
  (source) => {
    const given = Object.fromEntries(
      Object.keys(SETTINGS.shape).map((name) => [name, name.toLowerCase()]),
    );
    const { config, api, worker } = configWith({
      [source]: { ...REQUIRED, ...given, PORT: "8080" },
    });
    expect(api).toEqual({ ...given, ...FIXED, PORT: "4000" });
    expect(worker).toEqual({ ...given, ...FIXED, PORT: "4001" });
    expect(config).toMatch(/published: "?8080/);
  },
);

test("with no .env, every other setting keeps its default", () => {
  const { api } = configWith({ shell: REQUIRED });
  expect(readSettings({}, api)).toEqual(
    readSettings({}, { ...REQUIRED, ...FIXED, PORT: "4000", QUEENSIDE_WORKER: "false" }),
  );
});
