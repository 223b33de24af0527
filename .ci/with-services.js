// `node .ci/with-services.js postgres,redis COMMAND…` runs a command beside private servers, whose
// addresses it finds in its environment. The servers end with this process, however that ends.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres, startRedis } from "../test/support/services.js";

const SERVICES = {
  postgres: { variable: "TEST_DATABASE_URL", start: startPostgres },
  redis: { variable: "TEST_REDIS_URL", start: startRedis },
};

const [names, command, ...args] = process.argv.slice(2);
const env = { ...process.env };
const servers = [];
try {
  for (const { variable, start } of names.split(",").map((name) => SERVICES[name])) {
    const server = await start();
    servers.push(server);
    env[variable] = server.url;
  }
  const [status] = await once(spawn(command, args, { env, stdio: "inherit" }), "exit");
  process.exitCode = status ?? 1;
} finally {
  await Promise.all(servers.map((server) => server.dispose()));
}
