-- AlterTable
ALTER TABLE "Job" ADD COLUMN "rowChecksum" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN "shardsChecksum" BIGINT NOT NULL DEFAULT 0,
ADD COLUMN "isListed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN "repairs" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN "repairedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Chunk" ADD COLUMN "tallyChecksum" BIGINT;

-- CreateIndex
CREATE INDEX "Job_isDamaged_idx" ON "Job"("isDamaged");

-- The same checksums as checksum.ts gives.
CREATE OR REPLACE FUNCTION checksum_of(bytes bytea) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT ('x' || left(encode(sha256(bytes), 'hex'), 16))::bit(64)::bigint
$$;

CREATE OR REPLACE FUNCTION shard_checksum(start bytea, scope bytea)
RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT checksum_of(int2send(length(start)::smallint) || start || scope) >> 32
$$;

CREATE OR REPLACE FUNCTION job_checksum(job "Job") RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN checksum_of(convert_to(format('%s %s %s %s %s %s %s %s %s %s %s %s',
    job.id, job.kind, job."problemKey", job.n, job.mirrored::text, job."partsPerSolution",
    job.parts, (job.progress = 1)::text, job.readable, array_to_string(job.tallies, ','),
    array_to_string(job.board, ','), job.problem
  ), 'UTF8'));
END $$;

-- Stores a shard's result, and returns its job; or stores and returns nothing, if the result is not
-- wanted. commit-shard.ts calls it, and says why it is a function.
CREATE OR REPLACE FUNCTION commit_shard(
  job_id uuid, shard_start bytea, shard_scope bytea,
  weight_done float8, seconds float8, scaled_count bigint, new_tallies bigint[], new_board int[],
  rest_starts bytea[], rest_scopes bytea[], rest_weights float8[],
  chunk_starts bytea[], chunk_counts bigint[], chunk_encodings smallint[],
  chunk_checksums bigint[], chunk_sizes int[], chunk_data bytea,
  -- The chunks' tallies, which are all of one size. Empty for an index.
  chunk_tallies bytea DEFAULT ''
) RETURNS SETOF "Job" LANGUAGE plpgsql
-- A plan is kept, and one that was made for a nearly empty table would go on scanning all of it.
SET enable_seqscan = off AS $$
DECLARE
  job "Job";
  -- Known only to the job's first unfinished shard, which alone may number chunks. That takes far
  -- longer than the rest of a commit, so it is done before the job's row is locked.
  next_index bigint;
  is_last boolean;
  shards_change bigint := (
    SELECT coalesce(sum(shard_checksum(start, scope)), 0)
    FROM unnest(rest_starts, rest_scopes) AS rest (start, scope)
  ) - shard_checksum(shard_start, shard_scope);
  tally_size int := length(chunk_tallies) / greatest(cardinality(chunk_starts), 1);
  new_bytes int := length(chunk_data) + length(chunk_tallies);
BEGIN
  -- 1. Side by side with the job's other commits. These locks keep out only a second commit of the
  -- same shard, and the job's deletion or repair.
  PERFORM pg_advisory_xact_lock(hashtext(job_id::text), hashtext(encode(shard_start, 'hex')));
  PERFORM FROM "Job" WHERE id = job_id FOR KEY SHARE;
  SELECT CASE WHEN NOT EXISTS (
    SELECT FROM "Shard" WHERE "jobId" = job_id AND start < shard_start
  ) THEN readable END INTO STRICT next_index
  FROM "Job" WHERE id = job_id AND status IN ('QUEUED', 'RUNNING') AND EXISTS (
    SELECT FROM "Shard" WHERE "jobId" = job_id AND start = shard_start AND scope = shard_scope
  );

  INSERT INTO "Shard" ("jobId", start, scope, weight)
  SELECT job_id, * FROM unnest(rest_starts, rest_scopes, rest_weights);

  -- Earlier shards leave their chunks waiting if they commit at the same time as one before them.
  IF next_index IS NOT NULL THEN next_index := number_chunks(job_id, shard_start, next_index); END IF;

  INSERT INTO "Chunk" (
    "jobId", start, "firstIndex", "boardCount", encoding, checksum, data, tally, "tallyChecksum"
  )
  SELECT job_id, start, place, boards, encoding, checksum # coalesce(place, 0),
    substring(chunk_data FROM bytes_before + 1 FOR size),
    tally, checksum_of(uuid_send(job_id) || start || tally)
  FROM (
    SELECT *, (next_index + sum(boards) OVER so_far - boards)::bigint AS place,
      (sum(size) OVER so_far - size)::int AS bytes_before,
      nullif(substring(chunk_tallies FROM (ordinal::int - 1) * tally_size + 1 FOR tally_size), '')
        AS tally
    FROM unnest(chunk_starts, chunk_counts, chunk_encodings, chunk_checksums, chunk_sizes)
      WITH ORDINALITY AS chunk (start, boards, encoding, checksum, size, ordinal)
    WINDOW so_far AS (ORDER BY ordinal)
  ) AS chunk;

  IF next_index IS NOT NULL THEN
    next_index := next_index + (SELECT coalesce(sum(boards), 0) FROM unnest(chunk_counts) AS boards);
    next_index := number_chunks(job_id, (
      SELECT start FROM "Shard" WHERE "jobId" = job_id AND start > shard_start ORDER BY start LIMIT 1
    ), next_index);
  END IF;

  -- 2. In turn, at the job's row.
  SELECT * INTO STRICT job FROM "Job"
  WHERE id = job_id AND status IN ('QUEUED', 'RUNNING') FOR NO KEY UPDATE;
  DELETE FROM "Shard" WHERE "jobId" = job_id AND start = shard_start;
  IF NOT FOUND THEN RAISE no_data_found; END IF;
  IF cardinality(new_board) > 0 THEN DELETE FROM "Shard" WHERE "jobId" = job_id; END IF;
  is_last := NOT EXISTS (SELECT FROM "Shard" WHERE "jobId" = job_id);
  job."shardsChecksum" :=
    CASE WHEN cardinality(new_board) > 0 THEN 0 ELSE job."shardsChecksum" + shards_change END;

  -- A new checksum must not vouch for a sum that was wrong before. The repair undoes step 1.
  IF job."isDamaged" OR job."rowChecksum" <> job_checksum(job)
    OR (is_last AND job."shardsChecksum" <> 0)
  THEN
    RETURN QUERY UPDATE "Job" SET "isDamaged" = true, revision = revision + 1
    WHERE id = job_id RETURNING *;
    RETURN;
  END IF;

  job.readable := coalesce(next_index, job.readable);
  IF is_last THEN job.readable := number_chunks(job_id, NULL, job.readable); END IF;
  -- Weights are estimates, and their sum is inexact: only the last commit may bring progress to 1.
  job.progress := CASE WHEN is_last THEN 1 ELSE least(job.progress + weight_done, 0.9999) END;
  job.parts := job.parts + scaled_count;
  job.tallies := ARRAY(
    SELECT coalesce(so_far, 0) + coalesce(added, 0)
    FROM unnest(job.tallies, new_tallies) AS tally (so_far, added)
  );
  job.board := new_board;

  -- A crash may undo the latest commits, each as a whole, and their shards then run again. So only
  -- the last waits for the disk, and no other holds the row for that long.
  IF NOT is_last THEN PERFORM set_config('synchronous_commit', 'off', true); END IF;

  RETURN QUERY UPDATE "Job" SET
    revision = revision + 1,
    "lastCommitAt" = clock_timestamp(),
    status = CASE WHEN is_last THEN 'COMPLETED' ELSE status END,
    "finishedAt" = CASE WHEN is_last THEN clock_timestamp() END,
    progress = job.progress,
    parts = job.parts,
    readable = job.readable,
    tallies = job.tallies,
    board = job.board,
    "rowChecksum" = job_checksum(job),
    "shardsChecksum" = job."shardsChecksum",
    "storedBytes" = "storedBytes" + new_bytes,
    "reservedBytes" = greatest("reservedBytes", "storedBytes" + new_bytes),
    "secondsLeft" = "secondsLeft" - seconds
  WHERE id = job_id RETURNING *;
EXCEPTION WHEN no_data_found THEN
  -- The shard is finished, or its job is not live. Catching this undoes step 1.
  RETURN;
END $$;

UPDATE "Job" SET "rowChecksum" = job_checksum("Job"), "shardsChecksum" = (
  SELECT coalesce(sum(shard_checksum(start, scope)), 0) FROM "Shard" WHERE "jobId" = id
), "isListed" = problem !~ ';(q|b|regions)=';

UPDATE "Chunk" SET "tallyChecksum" = checksum_of(uuid_send("jobId") || start || tally)
WHERE tally IS NOT NULL;

-- CreateTable
CREATE TABLE "WebhookRecording" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "maxBacklog" INTEGER NOT NULL,
    "pausedUntil" TIMESTAMPTZ(3),
    "eventsGivenUp" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "WebhookRecording_pkey" PRIMARY KEY ("id")
);

CREATE TRIGGER refuse_older_release BEFORE INSERT OR UPDATE OR DELETE ON "WebhookRecording"
WHEN (current_setting('queenside.newest_migration', true) <> '') EXECUTE FUNCTION refuse_older_release();

-- AlterTable
ALTER TABLE "Worker" DROP COLUMN "recordsWebhooks";

-- It now runs in every session, also in one whose search_path does not lead to these tables. The SET
-- clause gives the session its own path back.
CREATE OR REPLACE FUNCTION record_webhook_event() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog AS $$
DECLARE
  job record;
BEGIN
  PERFORM set_config('search_path', quote_ident(TG_TABLE_SCHEMA), true);
  IF NOT EXISTS (SELECT FROM "WebhookRecording") THEN RETURN NULL; END IF;
  IF TG_OP = 'DELETE' THEN job := OLD; job.status := 'CANCELLED'; ELSE job := NEW; END IF;
  INSERT INTO "WebhookEvent" (
    id, "jobId", problem, kind, status, "solutionCount", error, "traceContext", "endedAt", "notBefore"
  ) VALUES (
    -- Postgres 12 has no gen_random_uuid.
    left(encode(sha256(concat_ws(' ', OLD.id, OLD.revision, clock_timestamp())::bytea), 'hex'), 32)::uuid,
    job.id, job.problem, job.kind, job.status,
    -- A damaged job shows no results.
    CASE WHEN job."isDamaged" OR job."rowChecksum" <> job_checksum(job) THEN 0
      ELSE job.parts / job."partsPerSolution" END,
    job.error, job."traceContext", coalesce(job."finishedAt", clock_timestamp()),
    -- The column would round, and perhaps into the future.
    date_trunc('milliseconds', now())
  );
  RETURN NULL;
END $$;

DROP TRIGGER record_end ON "Job";
CREATE TRIGGER record_end AFTER UPDATE OF status ON "Job" FOR EACH ROW
WHEN (NEW.status <> OLD.status AND NEW.status NOT IN ('QUEUED', 'RUNNING'))
EXECUTE FUNCTION record_webhook_event();

DROP TRIGGER record_deletion ON "Job";
CREATE TRIGGER record_deletion AFTER DELETE ON "Job" FOR EACH ROW
WHEN (OLD.status IN ('QUEUED', 'RUNNING')) EXECUTE FUNCTION record_webhook_event();
