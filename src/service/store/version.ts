import type pg from "pg";
import { badInput } from "../../engine/queens/errors.js";

/** The first release with `NOT MATERIALIZED`. */
export const LEAST_POSTGRES = 12;

/** Refuses a server that is older than the major version `least`, which `user` needs. */
export async function requirePostgres(
  client: pg.Client,
  { least, user, alternative }: { least: number; user: string; alternative?: string },
): Promise<void> {
  const { rows } = await client.query<{ major: number }>(
    "SELECT current_setting('server_version_num')::int / 10000 AS major",
  );
  if (rows[0].major >= least) return;
  throw badInput(
    `DATABASE_URL leads to Postgres ${rows[0].major}, and ${user} needs ${least} or later. Upgrade Postgres${alternative ? `, or ${alternative}` : ""}.`,
  );
}
