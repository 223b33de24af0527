import fs from "node:fs";
import { checksumOf } from "../../src/service/store/checksum.js";
import { migrate } from "../../src/service/store/migrate.js";
import { withDatabase } from "../support/database.js";
import { createStorage } from "../support/server.js";

/** The dump's chunks all stand at index 0. A large job also has later ones, and some that wait. */
const MORE_CHUNKS = `
  INSERT INTO public."Chunk"
  SELECT "jobId", start || suffix, place, "boardCount" * 3000000, encoding, data
  FROM public."Chunk", (VALUES ('\\x01'::bytea, 39029188884), ('\\x02', NULL)) AS more (suffix, place)`;

test("the migration gives released chunks the checksums that a reader expects", async () => {
  const storage = await createStorage();
  await withDatabase(storage.env, async ({ config, sql }) => {
    const chunks = async () => (await sql(`SELECT * FROM public."Chunk" ORDER BY 1, 2`)).rows;
    await sql(fs.readFileSync("test/store/releases/0.1.0.sql", "utf8"));
    await sql(MORE_CHUNKS);
    const released = await chunks();
    await sql("RESET ALL");
    await migrate(config);

    expect(released).toHaveLength(15);
    expect(await chunks()).toEqual(
      released.map((chunk) => {
        const checksum = checksumOf(chunk.jobId, chunk, BigInt(chunk.firstIndex ?? 0));
        return { ...chunk, checksum: String(checksum), tally: null, tallyChecksum: null };
      }),
    );
  }).finally(storage.dispose);
});
