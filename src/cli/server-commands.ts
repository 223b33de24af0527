import type { Command } from "commander";
import { withCommas } from "../engine/queens/wording.js";
import type { Flags } from "../server/settings.js";
import type { runUntilStopped } from "./run-server.js";

const SETTINGS_HELP = `
Settings:
  DATABASE_URL            Postgres, in place of the embedded database
  REDIS_URL               Redis for the queue, beside DATABASE_URL
  QUEENSIDE_ADMIN_TOKEN   needed to listen on any address but loopback
Each flag has a setting too. docs/settings.md lists them all.`;

const run: typeof runUntilStopped = async (flags, start) =>
  (await import("./run-server.js")).runUntilStopped(flags, start);

export function addServerCommands(program: Command): void {
  const addServerCommand = (name: string, description: string, port: string): Command =>
    program
      .command(name)
      .description(description)
      .option("--port <port>", port)
      .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
      .option("--threads <count>", "solver threads (default: one for each core)")
      .addHelpText("after", SETTINGS_HELP)
      // graphql-js reads it as it loads, and otherwise checks every value more slowly.
      .hook("preAction", () => void (process.env.NODE_ENV ??= "production"));

  addServerCommand("serve", "start the API, with a worker inside", "the port (default: 4000)")
    .option("--data-dir <dir>", "where the embedded database lives (default: .queenside)")
    .option("--no-worker", "leave the solving to other processes")
    .action(async (flags: Flags) => run(flags, (await import("../server/serve.js")).serve));

  addServerCommand(
    "worker",
    "solve the jobs of the database at DATABASE_URL",
    "serve /healthz, /readyz and /metrics on this port",
  ).action(async (flags: Flags) => run(flags, (await import("../server/worker.js")).work));

  program
    .command("copy-to-postgres")
    .description("copy the embedded database's jobs to DATABASE_URL")
    .option("--data-dir <dir>", "where the embedded database lives (default: .queenside)")
    .action(async (flags: Flags) => {
      const { copyToPostgres } = await import("../server/copy-to-postgres.js");
      const counts = await copyToPostgres(flags, process.env);
      const [jobs, shards, chunks] = [counts.Job, counts.Shard, counts.Chunk].map(withCommas);
      console.log(
        `Copied. Jobs: ${jobs}. Chunks of boards: ${chunks}. Unfinished shards: ${shards}.`,
      );
    });
}
