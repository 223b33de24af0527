// Supabase, Neon and PostgREST can serve a schema's tables over HTTP, to anyone who has an app's
// public key. Default grants then let those callers write any table that is made there.

import type { Database } from "./database.js";
import { Prisma } from "./generated/client.js";

/** The roles that such an API takes for its callers, signed in or not. */
const API_ROLES = ["anon", "anonymous", "authenticated", "web_anon"];
const TABLES = [...Object.values(Prisma.ModelName), "_prisma_migrations"];

interface Exposure {
  roles: string;
  tables: string;
}

/** A warning with its remedy, if the callers of such an API may write our tables. */
export async function exposureWarning(database: Database): Promise<string | undefined> {
  const [exposure] = await database.sql<Exposure>`
    SELECT string_agg(DISTINCT quote_ident(rolname), ', ') AS roles,
      string_agg(DISTINCT format('%I.%I', nspname, relname), ', ') AS tables
    FROM pg_roles, pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE rolname = ANY(${API_ROLES}::text[]) AND rolname <> current_user
      AND nspname = current_schema() AND relname = ANY(${TABLES}::text[]) AND NOT relrowsecurity
      AND has_schema_privilege(pg_roles.oid, relnamespace, 'USAGE')
      AND has_table_privilege(pg_roles.oid, pg_class.oid, 'INSERT, UPDATE, DELETE')
    HAVING count(*) > 0`;
  return (
    exposure &&
    `A data API, such as Supabase's, lets its callers write Queenside's tables as ${exposure.roles}. If there are no jobs to keep, add ?schema=queenside to DATABASE_URL. Otherwise run: REVOKE ALL ON ${exposure.tables} FROM PUBLIC, ${exposure.roles}`
  );
}
