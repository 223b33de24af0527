import fs from "node:fs";
import { useStore } from "./store.js";

const store = useStore();

const FUNCTIONS = "checksum_of, shard_checksum, job_checksum, number_chunks, commit_shard";

const definitions = () =>
  store.sql(`
    SELECT proname AS name, pg_get_functiondef(oid) AS definition FROM pg_proc
    WHERE pronamespace = current_schema()::regnamespace
      AND proname = ANY('{${FUNCTIONS}}')
    ORDER BY proname`);

test("the migrations leave the functions that src/service/store/commit-shard.sql has", async () => {
  const migrated = await definitions();
  await store.sql(`DROP FUNCTION ${FUNCTIONS}`);
  await store.sql(fs.readFileSync("src/service/store/commit-shard.sql", "utf8"));
  expect(migrated).toEqual(await definitions());
});
