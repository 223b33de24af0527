// Which Postgres schema holds a deployment's tables.

import pg from "pg";
import { QueensideError, quote } from "../../engine/queens/errors.js";

/** The schemas that have Queenside's tables, each with the comment on its table of jobs. */
const DEPLOYMENTS = `
  SELECT nspname AS schema, obj_description(pg_class.oid, 'pg_class') AS comment,
    pg_has_role(relowner, 'USAGE') AS "isOwned"
  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    JOIN pg_attribute ON attrelid = pg_class.oid
  WHERE relname = 'Job' AND attname = 'problemKey'`;

const LATER_MIGRATIONS = `
  SELECT FROM public._prisma_migrations
  WHERE migration_name ~ '^[0-9]{4}_' AND migration_name <> '0001_init'`;

interface Deployment {
  schema: string;
  comment: string | null;
  isOwned: boolean;
}

/**
 * Release 0.1.0 ignored `?schema=`, and put its tables in `public`. If the first later release to
 * meet them has such an address, it keeps them, and says so in a comment for every later start.
 * Moving them would take them from any process whose address has no schema.
 */
async function inheritsPublic(client: pg.Client, schema: string): Promise<boolean> {
  const { rows } = await client.query<Deployment>(DEPLOYMENTS);
  const inPublic = rows.find((row) => row.schema === "public");
  if (!inPublic || rows.some((row) => row.schema === schema)) return false;
  const comment = `Queenside also uses these tables for ?schema=${schema}`;
  if (inPublic.comment === comment) return true;
  if (!inPublic.isOwned || (await client.query(LATER_MIGRATIONS)).rowCount) return false;
  await client.query(`COMMENT ON TABLE public."Job" IS ${pg.escapeLiteral(comment)}`);
  return true;
}

async function currentSchema(client: pg.Client): Promise<string | null> {
  return (await client.query<{ name: string }>("SELECT current_schema() AS name")).rows[0].name;
}

/** Points the session at the schema that was asked for, or else at the first on its search_path. */
export async function enterSchema(client: pg.Client, wanted?: string): Promise<string> {
  const schema =
    wanted && (await inheritsPublic(client, wanted))
      ? "public"
      : (wanted ?? (await currentSchema(client)));
  if (!schema) {
    throw new QueensideError(
      "UNAVAILABLE",
      "The role's search_path has no schema that it may use. Add ?schema=queenside to DATABASE_URL.",
    );
  }
  const name = pg.escapeIdentifier(schema);
  // IF NOT EXISTS would ask for the right to create it even where it exists.
  const { rowCount } = await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [schema]);
  if (!rowCount) await client.query(`CREATE SCHEMA ${name}`);
  await client.query(`SET search_path = ${name}`);
  if ((await currentSchema(client)) === schema) return schema;
  throw new QueensideError(
    "UNAVAILABLE",
    `The role may not use the schema ${quote(schema)}. Run: GRANT USAGE, CREATE ON SCHEMA ${name} TO ${pg.escapeIdentifier(client.user ?? "")}`,
  );
}
