// What one shard costs Postgres and Redis, from which docs/performance.md works out their capacity.

import { Redis } from "ioredis";
import pg from "pg";
import { cpuMs, postgresPids, redisPid } from "../support/processor-time.js";
import { solveMs } from "../support/requests.js";
import { withPostgresAndRedis, withServer } from "../support/servers.js";

const JOBS = {
  BOARDS: [{ n: 17 }, { storage: "BOARDS" }],
  INDEX: [{ n: 17 }, { storage: "INDEX" }],
  COUNT: [{ n: 19 }, { goal: "COUNT" }],
};

async function readTotals(server, postgres, redis) {
  const {
    rows: [{ wal }],
  } = await postgres.query("SELECT (pg_current_wal_lsn() - '0/0')::float8 AS wal");
  return {
    shards: await server.metric("queenside_shard_commit_seconds_count"),
    solve: 1000 * (await server.metric("queenside_shard_solve_seconds_sum")),
    commit: 1000 * (await server.metric("queenside_shard_commit_seconds_sum")),
    postgres: (await postgresPids(postgres)).reduce((sum, pid) => sum + cpuMs(pid), 0),
    redis: cpuMs(await redisPid(redis)),
    log: wal / 1000,
  };
}

export async function run({ report }) {
  await withPostgresAndRedis(async (setup) => {
    const postgres = new pg.Client(setup.databaseUrl);
    const redis = new Redis(setup.redisUrl);
    await postgres.connect();
    await withServer(setup, async (server) => {
      await solveMs(server, { n: 16 });
      for (const [kind, [problem, input]] of Object.entries(JOBS)) {
        const before = await readTotals(server, postgres, redis);
        await solveMs(server, problem, input, { keep: true });
        const after = await readTotals(server, postgres, redis);
        const each = (cost) =>
          ((after[cost] - before[cost]) / (after.shards - before.shards)).toFixed(1);
        report({
          measure: `A ${kind} shard's search, to its commit`,
          value: each("solve") / each("commit"),
          detail:
            `search ${each("solve")} ms, commit ${each("commit")} ms, Postgres CPU ${each("postgres")} ms, ` +
            `Redis CPU ${each("redis")} ms, log ${each("log")} kB`,
        });
      }
    }).finally(() => Promise.all([postgres.end(), redis.quit()]));
  });
}
