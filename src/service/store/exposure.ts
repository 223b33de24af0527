// Supabase, Neon and PostgREST can serve a schema's tables over HTTP, to anyone who has an app's
// public key. Default grants then let those callers read and write any table that is made there.

import type pg from "pg";
import { QueensideError } from "../../engine/queens/errors.js";
import { Prisma } from "./generated/client.js";

/** The roles that such an API takes for its callers, signed in or not. */
const API_ROLES = ["anon", "anonymous", "authenticated", "web_anon"];
const TABLES = [...Object.values(Prisma.ModelName), "_prisma_migrations"];

/** A table with row security and no policy is closed to them already. */
const EXPOSURE = `
  SELECT string_agg(DISTINCT quote_ident(rolname), ', ') AS roles,
    string_agg(DISTINCT format('%I.%I', nspname, relname), ', ') AS tables,
    bool_and(pg_has_role(relowner, 'USAGE')) AS "isOwned"
  FROM pg_roles, pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE rolname = ANY($1) AND rolname <> current_user
    AND nspname = current_schema() AND relname = ANY($2)
    AND (NOT $3 OR age(pg_class.xmin) = 0)
    AND (NOT relrowsecurity OR EXISTS (SELECT FROM pg_policy WHERE polrelid = pg_class.oid))
    AND has_schema_privilege(pg_roles.oid, relnamespace, 'USAGE')
    AND (has_table_privilege(pg_roles.oid, pg_class.oid, 'DELETE')
      OR has_any_column_privilege(pg_roles.oid, pg_class.oid, 'SELECT, INSERT, UPDATE'))
  HAVING count(*) > 0`;

interface Exposure {
  roles: string;
  tables: string;
  isOwned: boolean;
}

async function findExposure(client: pg.Client, onlyNew = false): Promise<Exposure | undefined> {
  return (await client.query<Exposure>(EXPOSURE, [API_ROLES, TABLES, onlyNew])).rows[0];
}

const revokeOf = ({ tables, roles }: Exposure): string =>
  `REVOKE ALL ON ${tables} FROM PUBLIC, ${roles} CASCADE`;

/**
 * Takes those roles' rights away, if this role may. `onlyNew` keeps to the tables that the present
 * transaction has made: until all migrations have run, one of our names may be another app's table.
 */
export async function revokeApiRights(client: pg.Client, { onlyNew = false } = {}): Promise<void> {
  const exposure = await findExposure(client, onlyNew);
  if (exposure?.isOwned) await client.query(revokeOf(exposure));
}

export async function requireNoApiRights(client: pg.Client): Promise<void> {
  await revokeApiRights(client);
  const exposure = await findExposure(client);
  if (!exposure) return;
  const remedy = exposure.isOwned
    ? "The rights come through another role: take that role away from them, or its rights on these tables."
    : `As the tables' owner, run: ${revokeOf(exposure)}`;
  throw new QueensideError(
    "UNAVAILABLE",
    `A data API, such as Supabase's, could let its callers use Queenside's tables as ${exposure.roles}. ${remedy}`,
  );
}
