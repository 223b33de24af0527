CREATE TYPE public."JobKind" AS ENUM (
    'BOARDS',
    'INDEX',
    'COUNT',
    'ONE'
);
CREATE TYPE public."JobStatus" AS ENUM (
    'QUEUED',
    'RUNNING',
    'COMPLETED',
    'FAILED',
    'CANCELLED'
);
CREATE FUNCTION public.checksum_of(bytes bytea) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$
  SELECT ('x' || left(encode(sha256(bytes), 'hex'), 16))::bit(64)::bigint
$$;
CREATE TABLE public."Job" (
    id uuid NOT NULL,
    serial bigint NOT NULL,
    problem text NOT NULL,
    "problemKey" text NOT NULL,
    n integer NOT NULL,
    kind public."JobKind" NOT NULL,
    status public."JobStatus" DEFAULT 'QUEUED'::public."JobStatus" NOT NULL,
    error text,
    revision integer DEFAULT 0 NOT NULL,
    "planVersion" integer NOT NULL,
    mirrored boolean NOT NULL,
    "partsPerSolution" integer NOT NULL,
    parts bigint DEFAULT 0 NOT NULL,
    progress double precision DEFAULT 0 NOT NULL,
    readable bigint DEFAULT 0 NOT NULL,
    tallies bigint[] DEFAULT ARRAY[]::bigint[],
    board integer[] DEFAULT ARRAY[]::integer[],
    "isPublic" boolean NOT NULL,
    "storedBytes" bigint NOT NULL,
    "reservedBytes" bigint NOT NULL,
    "secondsLeft" double precision,
    "runStartedAt" timestamp(3) with time zone,
    "runStartProgress" double precision DEFAULT 0 NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    "startedAt" timestamp(3) with time zone,
    "finishedAt" timestamp(3) with time zone,
    "isAbandoned" boolean DEFAULT false NOT NULL,
    "isDamaged" boolean DEFAULT false NOT NULL,
    "lastCommitAt" timestamp(3) with time zone,
    sponsor text DEFAULT ''::text NOT NULL,
    "runStartRevision" integer DEFAULT 0 NOT NULL,
    "traceContext" text,
    "rowChecksum" bigint DEFAULT 0 NOT NULL,
    "shardsChecksum" bigint DEFAULT 0 NOT NULL,
    "isListed" boolean DEFAULT false NOT NULL,
    repairs integer DEFAULT 0 NOT NULL,
    "repairedAt" timestamp(3) with time zone,
    "estimatedSeconds" double precision DEFAULT 0 NOT NULL
);
CREATE FUNCTION public.commit_shard(job_id uuid, shard_start bytea, shard_scope bytea, weight_done double precision, seconds double precision, scaled_count bigint, new_tallies bigint[], new_board integer[], rest_starts bytea[], rest_scopes bytea[], rest_weights double precision[], chunk_starts bytea[], chunk_counts bigint[], chunk_encodings smallint[], chunk_checksums bigint[], chunk_sizes integer[], chunk_data bytea, chunk_tallies bytea DEFAULT '\x'::bytea) RETURNS SETOF public."Job"
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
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
CREATE FUNCTION public.job_checksum(job public."Job") RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
  RETURN checksum_of(convert_to(format('%s %s %s %s %s %s %s %s %s %s %s %s',
    job.id, job.kind, job."problemKey", job.n, job.mirrored::text, job."partsPerSolution",
    job.parts, (job.progress = 1)::text, job.readable, array_to_string(job.tallies, ','),
    array_to_string(job.board, ','), job.problem
  ), 'UTF8'));
END $$;
CREATE FUNCTION public.newer_migration() RETURNS text
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN (
    SELECT min(migration_name) FROM _prisma_migrations
    WHERE migration_name ~ '^[0-9]{4}_' AND finished_at IS NOT NULL AND rolled_back_at IS NULL
      AND migration_name COLLATE "C" > nullif(current_setting('queenside.newest_migration', true), ''));
END $$;
CREATE FUNCTION public.number_chunks(job_id uuid, until bytea, next_index bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN
  WITH waiting AS (
    SELECT ctid, "boardCount",
      (next_index + sum("boardCount") OVER (ORDER BY start) - "boardCount")::bigint AS place
    FROM "Chunk"
    WHERE "jobId" = job_id AND "firstIndex" IS NULL AND (start < until) IS NOT FALSE
  ), numbered AS (
    UPDATE "Chunk" SET "firstIndex" = place, checksum = checksum # place
    FROM waiting WHERE "Chunk".ctid = waiting.ctid
  )
  SELECT next_index + coalesce(sum("boardCount"), 0) INTO next_index FROM waiting;
  RETURN next_index;
END $$;
CREATE FUNCTION public.record_webhook_event() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog'
    AS $$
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
CREATE FUNCTION public.refuse_older_release() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF newer_migration() IS NOT NULL THEN
    RAISE 'A newer release has migrated this database' USING ERRCODE = 'QS001';
  END IF;
  RETURN NULL;
END $$;
CREATE FUNCTION public.shard_checksum(start bytea, scope bytea) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$
  SELECT checksum_of(int2send(length(start)::smallint) || start || scope) >> 32
$$;
CREATE TABLE public."Chunk" (
    "jobId" uuid NOT NULL,
    start bytea NOT NULL,
    "firstIndex" bigint,
    "boardCount" bigint NOT NULL,
    encoding smallint NOT NULL,
    data bytea NOT NULL,
    checksum bigint NOT NULL,
    tally bytea,
    "tallyChecksum" bigint
);
ALTER TABLE ONLY public."Chunk" ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public."JobRequest" (
    "jobId" uuid NOT NULL,
    requester text NOT NULL,
    "createdAt" timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public."Job_serial_seq"
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public."Job_serial_seq" OWNED BY public."Job".serial;
CREATE TABLE public."Shard" (
    "jobId" uuid NOT NULL,
    start bytea NOT NULL,
    scope bytea NOT NULL,
    weight double precision NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    "notBefore" timestamp(3) with time zone
);
CREATE TABLE public."WebhookEvent" (
    id uuid NOT NULL,
    "jobId" uuid NOT NULL,
    problem text NOT NULL,
    kind public."JobKind" NOT NULL,
    status public."JobStatus" NOT NULL,
    "solutionCount" bigint NOT NULL,
    error text,
    "traceContext" text,
    "endedAt" timestamp(3) with time zone NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    "notBefore" timestamp(3) with time zone NOT NULL
);
CREATE TABLE public."WebhookRecording" (
    id integer DEFAULT 1 NOT NULL,
    "maxBacklog" integer NOT NULL,
    "pausedUntil" timestamp(3) with time zone,
    "eventsGivenUp" bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public."Worker" (
    id uuid NOT NULL,
    threads integer NOT NULL,
    "aliveUntil" timestamp(3) with time zone NOT NULL,
    "tableMb" integer DEFAULT 0 NOT NULL
);
CREATE TABLE public._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY public."Job" ALTER COLUMN serial SET DEFAULT nextval('public."Job_serial_seq"'::regclass);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('a540f85a-fa67-4e8f-92ca-8b72dde154da', '\x0004070502060103', 0, 46, 1, '\x2a0090058b4a029004b98134516506002d501690011d0a4f814318270114031379944620a56160921881d502', 1772971173818121631, '\x04000800100012000000000000000000030006000000010007000e000a00050005000700020004000800020007000b0006000400080002000600040004000c000c000400040004000400080004000600090006000200070005000200080007000400060007000300050007000a00040003000500070007000b00090003000100', 6713074235817862642);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('6a1e1902-6bb6-4c35-8519-81d975e4fe44', '\x00', 0, 46, 3, '\x202e', -6172114185668213676, NULL, NULL);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('d6d5f92d-d21b-4f7a-979e-cc0730d18ffe', '\x0002040103', 0, 7, 2, '\x000002040103000104020003000200030104020401030104010300000301040002000401030002', 4396652074605711909, '\x0100010003000100010002000200010000000200000001000100020003000300030000000100000001000000020003000100', 6633976001876252031);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('09b28c65-811f-4ef1-a1dc-9d360cbf5741', '\x00020406010305', 0, 14, 1, '\x0e0000050551800888e3000d132440e1', 644894083662009472, '\x0400040004000200000000000000020001000100020003000300020001000200010002000300020003000200030002000200020001000200020002000300020001000200020002000200020002000200020002000100000001000200030004000300', -2106845744850490907);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('401d627e-5762-455d-98a9-b224354ec737', '\x02050800030609010407', 0, 2, 1, '\x0500a201004901', 2218020352896928985, '\x0000000001000100000000000000000000000000000000000000000000000100000001000000000001000000000000000000000000000000010000000100000000000000010000000000000000000000000000000000010000000000000000000100000000000100000000000000000001000000000000000000000000000000000001000000000000000100000001000000000000000000000000000000010000000000010000000100000000000000000000000000000000000000000000000100010000000000', -7600670614663032068);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('58123521-7d52-4bb2-b097-dd014e5a2af2', '\x00020406010305', 0, 16, 1, '\x100000050551000a21e33840c20409400907', -1196793939966149608, '\x0400050004000300000000000000030001000100030003000300020001000200030002000300020003000300040002000000020002000300020002000300020003000200020002000200020003000200020003000100000001000300030005000300', 1045651561022330163);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('b02e00a6-b757-479e-be43-f3f29fbc6a06', '\x010305090d0a04070c0206080b00', 0, 1988, 1, '\xea030141541728b38374c7d505f4ed3079d355a9a0463a6229d0aa87259d962b2c419c6e379537919344ed31cb0244524ed28bd3634098a7d825b4a5d6b206e90211f52068136f24f7903b1595b602d17c92f690b975d10b34c465433c92e9fb21e043c2095d2237153b965f6a6b424dc82badaa0c8d6c56215b0fd43bd4f5205d2266aaf3106a087ab99634b589d332d6874e1320992c617b34b223ce142b0a2b6094aea8e9506ec10491d821645364d2c8879ca96d6363935721c31e9868f23d546743678430b37469e395d22e5c2f1029ff205929f3238e9347875305132569f3187509a582c425db0eb44af328a96fa9c4a18ab80a123b991a211d852c9d28f330fb234a2356cb1622bc0979d0563a1f323555a694a8cc8759a4c40537195392724fba94f5361ca649d971c98681102d4f7a51d0b09654a9a6e68662a51754ab47daa9c2342dc84c0f44f9d0f26b5252502a299534ab7a489e38bd589d9264814cdca508ee20f6c683de922475a29e554bc60e329daaa9b48190ca43faaa0992b6079c95469a599f412994ef219d29b93ca22e916e05d3b0650b423449ba880fc246994ba51ee426f1f01bad860837fc2ca1204e072523c109b564e2484d9482102392071b6f1d896ba239b0602c25bc1d5451ae63a9510ac922815d5f04ee41c60fcaaf40241cd6eca1fa52e41251199438f3d191252a13a683784fc47590d621f791eb280f4442f580d2aa69d0d4a92b05da1b494fa41a9238e14a274fd22f9a5a7d9b310ba2733257990d961e42f2498e446f9a57a420723658f241460f27f3a6d00a89a925815d1ac295c84db6cd4eb4299571922c227149e142049fa4146a4d104aec036a29a902452d9198e296447c18eba1642a756aab8264568234029b6a454e0fb227884d1617799002657893dcb084aaba76624b46cd3e949430276b8e934514e8290de2390ab7b009c9ca0721a7683d649c4c7758d433c10b89f6e0a12af221dc21da120d52563d11eb084529b17a92d6f2743e23b45093464907c1885da0ccd3ab4316a76827aa0edcaa40993ed81d969d743bab0a12ed14dbb0a6839a93a5429292984688560fd2ada8942cc90e5a48c70e5ab588cc0e227b39139c839622c94d5226e851c49ba06a279b922c7fa05302971b40c0e22c2099499729ce845f10f12eb6359fad3d423de14af208d4b213fd18654ff41444f684e67ba91fa47d98bbc434fa1b927c4ed097f4d4de1059c260945ad1d7acb0589365d3e63095b6a6d18c549596640b37a1630ae720f4824e54976ce895ac23ce644c799ef40088d507cb4cea03d17492694154f6c1d893fa0ab63141c47cda47928772280b2d1e0f835e1692a640e90f7424458b4db43a691bc55aaa5d34ca1cc9276a1d8bb978024569aa0dde0322a40da779078a37487a48eacc2b4516c4ee41c1b4514358132122c67a69bbf21d2a6d185e6b3adf5c92681e263d2c60f2cca1b9a4d0a23a00acf5205a176b4af4d1d26389abb620e11e083ab975306a8fa2bb7c42fd445941da1fe8909a8d9d1279ad54a5c6846168216949ee84ead7cb19d19e6aa2802dca58416026c63c889cb439284e354ec24977089b88b65c52774436c14b8493e067de34f0655c21509b909ce83e684c2c4dfe69e76ac7ec0ed92f8b089ad4b988c6c71a66b2ab2849a60979427643d2364bc49a090a47107cacba128eaf61421149fda03956bb1a06b09ccca72a02edc8f4fac068cb72f19a022e2573b6b020d35bc5033295303c0833d5758e74227d3a5b5e10b03a99b845ec49f612cc245d925dc5c098834299523ac292a06c46950e150a0a70528bd28b726d47a158116143db48d54953345329946d30ea54b620333988442ab2724bb2ea3b686249cbe7483f84b3a8f407243b008499b60e62f5806a87c99d445f20423d0ce4462f79223f30f110ec82ccf0db01f53a50244571102724b82d76caec49f2534120b98869297193d53c608ea4e520e87227ad48c29ee2ac742271ad96443cc43562f14965e2e351909cf090ec83aa25523d1429a15a2989daa00da7c5390ab58a14d6f0506b226a0053527c9a5d10991d4c95989f3a48f38949277a725390b43e49dbbaae213e25b64f728cd19ad84ea905918aca48d407a3922c0fd24dd66ef8c3b418f69e4c37059d4a424247fa7610aaa69774bac290ed74e865369f96d6a2334b2aa1a0a94bdaa3415213219fcbe110d87251d23e169dc89334d580b20e5b4892a71907a0d68e99be0ab6cad8a683d9c51324ca1e50f87ca02a455eee219c12e724f9524efe46da12163361f4c43861dc428261aa2c08dd0791f924969a8965151d12b9867691c391e6c45d08a2a5eb0709d774d2e881a10eca975834147ca31b554e445651217ac520f4e9549b1e4635053b8802c18652f0304276d25868a60f5ccc436c14b3638c134a2b13f31065c28863520d40ed16685a87c12e323d39c4352aab2d81963f34f2414a659b0ada194905ea78a53c047a527d5b94ef207189c74956414c3fac42824a74885c82d235521b564c540f41bc9036be81884b87a4ba4a912a0fd21c418dc1b207e9148c510d7aa6b5c6490a467d481f751544ab0ea958d0660d340f4b4dc6046a23619406351ab2d0ce464a0608d0d207bc3c6abd404c3dc8fc3a133c2a35a53a69a660ba24d34f7b73685b6d0244ef2c6489d594f67057a095bf0b6179926109eb90984b93bc89b385db352022968998676f73a2f92a80b2a6e407cacc44b8554f2c4f38825549aa26ad8974fbb14581ad29aba6c8492b7294820c2b0178032393e592a4d59bd007b1a7b489b247a7f72940d7658276d934e0cad7e288f57528e662d799000bd58160a9d448d6216b535a92ded4aa5e8654d452254fc84e0b522f095db08c6d24ec92d5a8c46cc2530a76546f7601996921a7d41ca43f1923f821e8153d44c884464430050986c2ed56f035826a81ae6c8445592d93dca35aab2505355a42a41fb07a504df583f289d4249c247a28eed224c4d6231a56c2b207bd1f443f4c3eb51508f07966a8cbbc32b1b478a03cb9f36c59929d00d1f4244893c241182fb3854c8936caa4dc5a223a53798437697e26a66201e698d4836dc5a4aeb252370a3ca13479cc11529b75196c36420d7391ed346509264905c03aade8927dc05b02f8da50b3ac070c1c623c042e4137554dac46405bc70952a58d884504be9642276a49e1c8685bc9a402d2da1ec82d45b5ba34c461426299bf49e51a0e894a48ba582a371d1c9a8d2a236213ae992e4840eaa613bda9c983791b824f452f43f475d23dc8f529a55a450c231125586936d1d95a33b55c513a5010e9a2a9e9834c8db49f44df94b04d1dc46095527208ab5dd5068d51e949bca264ae70b21a08d0ee03a0272ca594626a7e4af500f1a985cdce82b9e85731955d002a3de866aa3c182b56699c729e0eda78f516daee883d45eb3c0b0a806422ad6ca594a495577d1cc874b27aad871409d7c4e9a94813e934a499209b086d329564155a7e2403919e52322a959c64a59c54450a883483586b324ddaa6fc52578a43d8d1120f6bd194fcf14318842c88dcc252d348bd44b689ba96aaa409f2da24244b4b9610be0715b6585b026ccad2612a1112aae2d2914c5264d442946651cd4b50a24c22234d6b486d93ad26dd43488b51cd19cc621226adce34a16d5bb18160a907b226e33ac0f9a963a4a12fad87ba88bdc2078a258ca55b1e85f4223655f4d674014a9d5093963b187a8527d60f229b1a3ae39272c315dfb807c550307bc215a421b38da5e30d3b5a9f865ae52799d2b2b86071019c452d1e6c9dc679d02429bc540705d1e4ae7a879415258369a878218af491698950976bba50034e528b25215f649a75112e0501533759aa761a6608aa12ddca30e18134feaa94c841d916844847173fc247a9828ae228562244555422312c61ba83e45fc4933987e826144dc44eeb2175527211d7f810ed04c328d7255400d924b507d9262c3b88356135915d03153d44179dacad85b41f24b489845ac915ae93061f03536fe4ad3c219a08bdacb9e2685022e8820c04a4fd44ba12c3e7274c6a4219b12e4078268aaf668368a77689e92188cdb8ae119ea8370aafc255939e82b5c52b8ea85f475a6af1469e9988d8d86430950aa07f99bc1e04fd94d28a5279cbc256779058d5a65293788bbe5d4a1ad6855a4e128fa740974aa934cba493a8254d98099d85669d044bba20005b3b88e74e31add504b9423388ba2c2caa6a7d1dc8f895705115914405d48921a924cc9aca44b42968ab855a8c4827c3a43425fea20633a5800c244879a91e6833397d0874a26ceba9f041eb0b75500341fb069a47aa658952d5aa4fb1a46292ea116d2ad66289862088648b34a11cb575b0e94374a7ec1fe20ba135318fc84c052f40863e48da4163c5902a5da8d43aa8b6a8868ace4972c93c951580acafecc1b02ed2a9d6819252c8ab7c08cab66089a09768114c4d1423d95eb55c532af509db7249a52e235d4000a6c4074137a1849663ef525c97aaa63ea1ea36de572c331a445353c27855cc29362451c3ef176951430a35e72069122c12cdbba843e814198712cad8441446bcab4c64345162f12b1003064cd8526216ba00a82e6e82c9e7d57e0fa2b0d54e2496877b6a2f2a5ae910546225151c62799de032965a453938429694f409f28589246981689312375831a97d58f0212cd3cb4357894c475d294316954872a111310e2256439213ca4b4d4a1e82fca06190487f58dca24c522e760260f983a4a7500f649b14be2e55a50e0aa7c2a8442426d524fb54ec5c686301106f52a683415f9907096f72ed74b5350cca492c35118a866a6551d27aa693f813a5cb2c005a2ed744d8945aed0d9ab2e58344594d450be130d9cac08cdb54902a48f40a48e38d51540fb29358b5d321ee08a19a9f272d1d646c723517ba40aa359ddc79207984e921a5096113a51865318475623922521271a8aa522912e346c1826c09aa83ea4da42cb53a0516493186482b50f491260eeb6c08f2f68869c6d3d5024c6dc485876c936b67d228a900593d58ccc4a5dd603ac42db14b34d173a07122ed945648a2243a536592fac0f0a15185e88de838c4ab720961174ba9382435b538143f5458a47a13ae4e0a5cd8275a', 5235666333091222748, '\x0000a6012102fd03000000000000000000000000000000000000000000001d00000014006c00d9002101e9002301f6002c01b30000004c0000001d005c003000bb008000e900ee00ca00f600e7000000c100a10000007e00cf007800bd0073005600aa00ad00b3000000d000fc00a3000000de0083008100ba00ae007c00490087000000a900dd00b400f4000000be00c2006100c500b6006b006900000085009400dd00c900d5000000f20083006500b800b500950000006a004100a100b100c70024010000d900ce006400aa00a7000000930064006f004c00b3001501ee000000cd00a4007300bd000000b7008d00a800840082005800d000090100009c00a50073000000a100ba00b800e400be00b7008e00800096000000660078000000cb00c800c900be00ab00b100c800ce008a0050000000300000004800ef00d900d100d600c600c300df00b50086003a0000000000210032008800f600dd002501d8003a01a700ba004e003000c4070000000000000000000000000000000000000000000000000000', 4766587172577502801);
INSERT INTO public."Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data, checksum, tally, "tallyChecksum") VALUES ('527db0e6-946b-4ed7-b640-40b1bec6e0d8', '\x0002', 0, 3504, 3, '\x0022dc0323960624b007258e0a', -4349724633540209172, NULL, NULL);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('a540f85a-fa67-4e8f-92ca-8b72dde154da', 1, '8', 'LGJCMs3SIXcSlN-7MQrKAA', 8, 'BOARDS', 'COMPLETED', NULL, 2, 1, true, 1, 92, 1, 46, '{4,8,16,18,0,0,0,0,3,6,0,1,7,14,10,5,5,7,2,4,8,2,7,11,6,4,8,2,6,4,4,12,12,4,4,4,4,8,4,6,9,6,2,7,5,2,8,7,4,6,7,3,5,7,10,4,3,5,7,7,11,9,3,1}', '{}', false, 4269, 104097, NULL, '2026-12-31 06:38:58.319+00', 0, '2026-12-31 06:38:58.288+00', '2026-12-31 06:38:58.319+00', '2026-12-31 06:38:58.331+00', false, false, '2026-12-31 06:38:58.331+00', '', 1, NULL, -6018634344899464346, 0, true, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('6a1e1902-6bb6-4c35-8519-81d975e4fe44', 2, '9;fundamental=1', '8C_v4KvsmfVYDKR_DRDXz3', 9, 'INDEX', 'COMPLETED', NULL, 2, 1, false, 1, 46, 1, 46, '{14,22,9,1,0,0,0,0,0,0,1,3,10,13,10,5,4,0,5,2,1,2,2,5,9,12,8,7,4,8,2,1,5,5,5,9,3,3,9,5,7,0,3,3,13,5,6,4,4,4,7,3,6,7,9,3,3,7,5,6,1,6,6,3,5,5,7,3,4,10,6,3,0,0,4,8,11,9,10,4,0}', '{}', false, 4113, 104111, NULL, '2026-12-31 06:38:58.349+00', 0, '2026-12-31 06:38:58.341+00', '2026-12-31 06:38:58.349+00', '2026-12-31 06:38:58.355+00', false, false, '2026-12-31 06:38:58.355+00', '', 1, NULL, -7898017834053713093, 0, true, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('d6d5f92d-d21b-4f7a-979e-cc0730d18ffe', 3, '5;regions=AABBB,AABCC,DDBCC,DDEEC,ADEEE;rules=NO_TOUCH', '0USkmlwj-h0I2Q7-8l-dKc', 5, 'BOARDS', 'COMPLETED', NULL, 2, 1, false, 1, 7, 1, 7, '{1,1,3,1,1,2,2,1,0,2,0,1,1,2,3,3,3,0,1,0,1,0,2,3,1}', '{}', false, 4239, 104150, NULL, '2026-12-31 06:38:58.37+00', 0, '2026-12-31 06:38:58.362+00', '2026-12-31 06:38:58.37+00', '2026-12-31 06:38:58.374+00', false, false, '2026-12-31 06:38:58.374+00', '', 1, NULL, -3546931763567573552, 0, false, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('09b28c65-811f-4ef1-a1dc-9d360cbf5741', 4, '7;rules=TOROIDAL', 'jLUvvA8LRTPYogsDGk547A', 7, 'BOARDS', 'COMPLETED', NULL, 2, 1, true, 1, 28, 1, 14, '{4,4,4,2,0,0,0,2,1,1,2,3,3,2,1,2,1,2,3,2,3,2,3,2,2,2,1,2,2,2,3,2,1,2,2,2,2,2,2,2,2,2,1,0,1,2,3,4,3}', '{}', false, 4226, 104112, NULL, '2026-12-31 06:38:58.385+00', 0, '2026-12-31 06:38:58.378+00', '2026-12-31 06:38:58.385+00', '2026-12-31 06:38:58.389+00', false, false, '2026-12-31 06:38:58.389+00', '', 1, NULL, 6961902285843236946, 0, true, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('401d627e-5762-455d-98a9-b224354ec737', 5, '10;rules=SUPERQUEEN', 'C3W3sNbR5rxFqKeEeV37x5', 10, 'BOARDS', 'COMPLETED', NULL, 2, 1, true, 1, 4, 1, 2, '{0,0,1,1,0,0,0,0,0,0,0,0,0,0,0,1,0,1,0,0,1,0,0,0,0,0,0,0,1,0,1,0,0,0,1,0,0,0,0,0,0,0,0,1,0,0,0,0,1,0,0,1,0,0,0,0,1,0,0,0,0,0,0,0,0,1,0,0,0,1,0,1,0,0,0,0,0,0,0,1,0,0,1,0,1,0,0,0,0,0,0,0,0,0,0,0,1,1,0,0}', '{}', false, 4322, 104115, NULL, '2026-12-31 06:38:58.404+00', 0, '2026-12-31 06:38:58.393+00', '2026-12-31 06:38:58.404+00', '2026-12-31 06:38:58.407+00', false, false, '2026-12-31 06:38:58.407+00', '', 1, NULL, 8967186817406581783, 0, true, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('58123521-7d52-4bb2-b097-dd014e5a2af2', 6, '7;b=3.3', 'DM2I6W1G5H_tkykOiSNq2L', 7, 'BOARDS', 'COMPLETED', NULL, 2, 1, true, 1, 32, 1, 16, '{4,5,4,3,0,0,0,3,1,1,3,3,3,2,1,2,3,2,3,2,3,3,4,2,0,2,2,3,2,2,3,2,3,2,2,2,2,2,3,2,2,3,1,0,1,3,3,5,3}', '{}', false, 4219, 104103, NULL, '2026-12-31 06:38:58.424+00', 0, '2026-12-31 06:38:58.414+00', '2026-12-31 06:38:58.424+00', '2026-12-31 06:38:58.427+00', false, false, '2026-12-31 06:38:58.427+00', '', 1, NULL, 1529824566078691840, 0, false, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('2ef4652a-f5a1-4123-9174-684cea4bc8e9', 7, '40;q=3.3', '1MNi963IROS5lISbNsA9ax', 40, 'ONE', 'COMPLETED', NULL, 2, 1, false, 1, 1, 1, 0, '{}', '{26,2,15,3,32,13,23,1,31,5,0,20,36,19,21,18,7,37,33,6,22,25,38,4,34,39,8,11,17,12,35,28,24,10,29,14,16,30,9,27}', false, 4104, 104104, 'Infinity', '2026-12-31 06:38:58.453+00', 0, '2026-12-31 06:38:58.441+00', '2026-12-31 06:38:58.453+00', '2026-12-31 06:38:58.472+00', false, false, '2026-12-31 06:38:58.472+00', '', 1, NULL, 4569175110907852132, 0, false, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('b02e00a6-b757-479e-be43-f3f29fbc6a06', 8, '14;q=13.0', 'Sz9XKiiWYXIpEvBtr80E5W', 14, 'BOARDS', 'RUNNING', NULL, 2, 1, false, 1, 1988, 0.21820881924887825, 1988, '{0,422,545,1021,0,0,0,0,0,0,0,0,0,0,0,29,0,20,108,217,289,233,291,246,300,179,0,76,0,29,92,48,187,128,233,238,202,246,231,0,193,161,0,126,207,120,189,115,86,170,173,179,0,208,252,163,0,222,131,129,186,174,124,73,135,0,169,221,180,244,0,190,194,97,197,182,107,105,0,133,148,221,201,213,0,242,131,101,184,181,149,0,106,65,161,177,199,292,0,217,206,100,170,167,0,147,100,111,76,179,277,238,0,205,164,115,189,0,183,141,168,132,130,88,208,265,0,156,165,115,0,161,186,184,228,190,183,142,128,150,0,102,120,0,203,200,201,190,171,177,200,206,138,80,0,48,0,72,239,217,209,214,198,195,223,181,134,58,0,0,33,50,136,246,221,293,216,314,167,186,78,48,1988,0,0,0,0,0,0,0,0,0,0,0,0,0}', '{}', false, 8184, 104105, NULL, '2026-12-31 06:38:58.489+00', 0, '2026-12-31 06:38:58.482+00', '2026-12-31 06:38:58.489+00', NULL, false, false, '2026-12-31 06:38:58.499+00', '', 1, NULL, -9085818533173074785, -1142474374, false, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('527db0e6-946b-4ed7-b640-40b1bec6e0d8', 9, '14', 'hSeokeIkE2lQ_zLKIStFvJ', 14, 'INDEX', 'RUNNING', NULL, 2, 1, true, 1, 7008, 0.03154562534734806, 3504, '{3504,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,476,790,944,1294,0,0,0,0,0,0,0,0,0,62,0,94,39,148,276,496,589,455,491,354,326,174,0,119,128,0,225,204,317,265,382,401,374,445,307,337,0,186,173,353,0,198,322,250,221,365,310,352,419,355,0,235,366,284,230,0,265,231,220,188,351,347,337,450,0,419,426,250,234,214,0,227,186,198,191,310,408,441,0,519,318,234,246,175,285,0,226,190,216,219,383,493,0,473,338,260,298,183,291,253,0,242,268,240,240,418,0,532,304,259,267,185,281,274,273,0,241,309,290,289,0,315,334,252,232,190,347,325,331,291,0,321,328,238,0,371,244,286,268,197,321,339,314,350,310,0,303,201,0,155,269,223,328,233,419,355,330,334,413,337,0,108,0,118,128,219,193,283,380,489,432,490,339,270,163,0}', '{}', false, 4111, 104098, NULL, '2026-12-31 06:38:58.523+00', 0, '2026-12-31 06:38:58.51+00', '2026-12-31 06:38:58.523+00', NULL, false, false, '2026-12-31 06:38:58.53+00', '', 1, NULL, 5888459173479974079, -915036218, true, 0, NULL, 0);
INSERT INTO public."Job" (id, serial, problem, "problemKey", n, kind, status, error, revision, "planVersion", mirrored, "partsPerSolution", parts, progress, readable, tallies, board, "isPublic", "storedBytes", "reservedBytes", "secondsLeft", "runStartedAt", "runStartProgress", "createdAt", "startedAt", "finishedAt", "isAbandoned", "isDamaged", "lastCommitAt", sponsor, "runStartRevision", "traceContext", "rowChecksum", "shardsChecksum", "isListed", repairs, "repairedAt", "estimatedSeconds") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', 10, '17', 'RSNUDxUEzRcQDEg16Ft-79', 17, 'COUNT', 'RUNNING', NULL, 2, 1, false, 12, 65339840, 0.058823529411764705, 0, '{}', '{}', false, 4098, 104098, NULL, '2026-12-31 06:38:58.56+00', 0, '2026-12-31 06:38:58.542+00', '2026-12-31 06:38:58.56+00', NULL, false, false, '2026-12-31 06:38:58.616+00', '', 1, NULL, 641068908505423591, -8496194175, true, 0, NULL, 0);
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('a540f85a-fa67-4e8f-92ca-8b72dde154da', 'admin', '2026-12-31 06:38:58.302+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('6a1e1902-6bb6-4c35-8519-81d975e4fe44', 'admin', '2026-12-31 06:38:58.345+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('d6d5f92d-d21b-4f7a-979e-cc0730d18ffe', 'admin', '2026-12-31 06:38:58.365+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('09b28c65-811f-4ef1-a1dc-9d360cbf5741', 'admin', '2026-12-31 06:38:58.381+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('401d627e-5762-455d-98a9-b224354ec737', 'admin', '2026-12-31 06:38:58.4+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('58123521-7d52-4bb2-b097-dd014e5a2af2', 'admin', '2026-12-31 06:38:58.419+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('2ef4652a-f5a1-4123-9174-684cea4bc8e9', 'admin', '2026-12-31 06:38:58.449+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('b02e00a6-b757-479e-be43-f3f29fbc6a06', 'admin', '2026-12-31 06:38:58.485+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('527db0e6-946b-4ed7-b640-40b1bec6e0d8', 'admin', '2026-12-31 06:38:58.513+00');
INSERT INTO public."JobRequest" ("jobId", requester, "createdAt") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', 'admin', '2026-12-31 06:38:58.555+00');
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('b02e00a6-b757-479e-be43-f3f29fbc6a06', '\x04', '\x0e', 0.7817911807511218, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('527db0e6-946b-4ed7-b640-40b1bec6e0d8', '\x0006', '\x07', 0.9684543746526519, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000001', '\x000000010000000200000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000002', '\x000000020000000300000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000003', '\x000000030000000400000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000004', '\x000000040000000500000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000005', '\x000000050000000600000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000006', '\x000000060000000700000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000007', '\x000000070000000800000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000008', '\x000000080000000900000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000009', '\x000000090000000a00000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x0000000a', '\x0000000a0000000b00000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x0000000b', '\x0000000b0000000c00000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x0000000c', '\x0000000c0000000d00000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x0000000d', '\x0000000d0000000e00000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x0000000e', '\x0000000e0000000f00000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x0000000f', '\x0000000f0000001000000011', 0.058823529411764705, 0, NULL);
INSERT INTO public."Shard" ("jobId", start, scope, weight, attempts, "notBefore") VALUES ('4e69f074-cfb4-4206-a45d-dde313f1ef42', '\x00000010', '\x000000100000001100000011', 0.058823529411764705, 0, NULL);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('ff8cdae5-dee7-4dff-9fc3-c3774d4bd9aa', 'b82b14861b4146ed81a27f3a660d8251fad1c775b02e4afca33c1f4b1e29e793', '2026-12-31 06:38:58.07688+00', '0001_init', NULL, NULL, '2026-12-31 06:38:58.07688+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('5345d7f8-0f5d-47bf-bba3-302575025056', 'e24836a5736b1b59be5d12cbc6cff417d1050d143ec98aeda9c50226547083e9', '2026-12-31 06:38:58.094106+00', '0002_job_requests', NULL, NULL, '2026-12-31 06:38:58.094106+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('aee0a0b2-cc9a-4b0c-9480-082cf91b750e', 'ed8033e51be6a184a19529d1d0d5443b3b926857c52c32b605644aef341f20d6', '2026-12-31 06:38:58.09898+00', '0003_add_workers', NULL, NULL, '2026-12-31 06:38:58.09898+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('2db7f349-33ec-4b7f-8499-5decb3f6ae09', '7cd5e73a3dd936e8e333a3c89ef61c38e7e91f52c78f8ef3ad61730abbe7fcb9', '2026-12-31 06:38:58.101627+00', '0004_correct_times', NULL, NULL, '2026-12-31 06:38:58.101627+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('d76f0b4b-b9a6-4b7e-bb0e-885812fe9dd9', '5953a4db090d771e54f3ec9318c1afb54f2aeaef8708b7f49d419d11c85f6d75', '2026-12-31 06:38:58.104339+00', '0005_refuse_older_releases', NULL, NULL, '2026-12-31 06:38:58.104339+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('f1326dc5-9a65-4439-9c1c-88d4af74d033', '98ba4342c25aa99be5536bf7bf47d151d947f9cb2dd3c636b7d1e214c5d241a2', '2026-12-31 06:38:58.107821+00', '0006_checksums_and_short_commits', NULL, NULL, '2026-12-31 06:38:58.107821+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('1504724a-2689-4b27-9562-9479ffb6b061', '6bfdab41b94b82efaaa8ecf7ec4172dd983ebd2aa9b0069e704b642b24d7240a', '2026-12-31 06:38:58.111557+00', '0007_job_sponsors', NULL, NULL, '2026-12-31 06:38:58.111557+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('7dee69bc-9c43-471d-ba5d-f598b434ad3c', '6cc9e1c3534eeae1482f79f945ac1dbbc654891fe69c891415e9bb87bc323028', '2026-12-31 06:38:58.113736+00', '0008_webhooks_and_traces', NULL, NULL, '2026-12-31 06:38:58.113736+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('e22f91f4-55ca-4261-83ae-6aae09ecf7a0', '2ad5b34b1640101aa36d58f0423b05c1d8fbd56808d83bce1b24ef028862fc49', '2026-12-31 06:38:58.12137+00', '0009_chunk_tallies', NULL, NULL, '2026-12-31 06:38:58.12137+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('0a504b48-1f25-47ce-bd20-c5772d22fa52', 'c07fb8508b3c28c1a563c88f536a3ece213cf30c1f274117cf02e16fc556dc91', '2026-12-31 06:38:58.124407+00', '0010_safe_defaults', NULL, NULL, '2026-12-31 06:38:58.124407+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('3222856a-55ef-4239-ac4e-ec3e9e14caf9', '3a7eca78ef1549021051f2b9b364e32164eef783d0c873794c5961a39c6fb207', '2026-12-31 06:38:58.131756+00', '0011_estimated_seconds', NULL, NULL, '2026-12-31 06:38:58.131756+00', 1);
INSERT INTO public._prisma_migrations (id, checksum, finished_at, migration_name, logs, rolled_back_at, started_at, applied_steps_count) VALUES ('4e526c5c-ae42-4e08-9d52-305fce494f53', '8cbd21e3a38158de735c1e8ed6e50a431bda0b0d2b75f63dc1135f6fa953e4ed', '2026-12-31 06:38:58.134219+00', '0012_worker_memory', NULL, NULL, '2026-12-31 06:38:58.134219+00', 1);
SELECT pg_catalog.setval('public."Job_serial_seq"', 10, true);
ALTER TABLE ONLY public."Chunk"
    ADD CONSTRAINT "Chunk_pkey" PRIMARY KEY ("jobId", start);
ALTER TABLE ONLY public."JobRequest"
    ADD CONSTRAINT "JobRequest_pkey" PRIMARY KEY ("jobId", requester);
ALTER TABLE ONLY public."Job"
    ADD CONSTRAINT "Job_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Shard"
    ADD CONSTRAINT "Shard_pkey" PRIMARY KEY ("jobId", start);
ALTER TABLE ONLY public."WebhookEvent"
    ADD CONSTRAINT "WebhookEvent_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."WebhookRecording"
    ADD CONSTRAINT "WebhookRecording_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Worker"
    ADD CONSTRAINT "Worker_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
CREATE INDEX "Chunk_jobId_firstIndex_idx" ON public."Chunk" USING btree ("jobId", "firstIndex");
CREATE INDEX "JobRequest_requester_idx" ON public."JobRequest" USING btree (requester);
CREATE INDEX "Job_isDamaged_idx" ON public."Job" USING btree ("isDamaged");
CREATE UNIQUE INDEX "Job_problemKey_kind_key" ON public."Job" USING btree ("problemKey", kind);
CREATE UNIQUE INDEX "Job_serial_key" ON public."Job" USING btree (serial);
CREATE INDEX "Job_status_idx" ON public."Job" USING btree (status);
CREATE INDEX "WebhookEvent_endedAt_idx" ON public."WebhookEvent" USING btree ("endedAt");
CREATE INDEX "WebhookEvent_notBefore_idx" ON public."WebhookEvent" USING btree ("notBefore");
CREATE TRIGGER record_deletion AFTER DELETE ON public."Job" FOR EACH ROW WHEN ((old.status = ANY (ARRAY['QUEUED'::public."JobStatus", 'RUNNING'::public."JobStatus"]))) EXECUTE FUNCTION public.record_webhook_event();
CREATE TRIGGER record_end AFTER UPDATE OF status ON public."Job" FOR EACH ROW WHEN (((new.status <> old.status) AND (new.status <> ALL (ARRAY['QUEUED'::public."JobStatus", 'RUNNING'::public."JobStatus"])))) EXECUTE FUNCTION public.record_webhook_event();
CREATE TRIGGER refuse_older_release BEFORE INSERT OR DELETE OR UPDATE ON public."Chunk" FOR EACH STATEMENT WHEN ((current_setting('queenside.newest_migration'::text, true) <> ''::text)) EXECUTE FUNCTION public.refuse_older_release();
CREATE TRIGGER refuse_older_release BEFORE INSERT OR DELETE OR UPDATE ON public."Job" FOR EACH STATEMENT WHEN ((current_setting('queenside.newest_migration'::text, true) <> ''::text)) EXECUTE FUNCTION public.refuse_older_release();
CREATE TRIGGER refuse_older_release BEFORE INSERT OR DELETE OR UPDATE ON public."JobRequest" FOR EACH STATEMENT WHEN ((current_setting('queenside.newest_migration'::text, true) <> ''::text)) EXECUTE FUNCTION public.refuse_older_release();
CREATE TRIGGER refuse_older_release BEFORE INSERT OR DELETE OR UPDATE ON public."Shard" FOR EACH STATEMENT WHEN ((current_setting('queenside.newest_migration'::text, true) <> ''::text)) EXECUTE FUNCTION public.refuse_older_release();
CREATE TRIGGER refuse_older_release BEFORE INSERT OR DELETE OR UPDATE ON public."WebhookEvent" FOR EACH STATEMENT WHEN ((current_setting('queenside.newest_migration'::text, true) <> ''::text)) EXECUTE FUNCTION public.refuse_older_release();
CREATE TRIGGER refuse_older_release BEFORE INSERT OR DELETE OR UPDATE ON public."WebhookRecording" FOR EACH STATEMENT WHEN ((current_setting('queenside.newest_migration'::text, true) <> ''::text)) EXECUTE FUNCTION public.refuse_older_release();
ALTER TABLE ONLY public."Chunk"
    ADD CONSTRAINT "Chunk_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES public."Job"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."JobRequest"
    ADD CONSTRAINT "JobRequest_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES public."Job"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Shard"
    ADD CONSTRAINT "Shard_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES public."Job"(id) ON UPDATE CASCADE ON DELETE CASCADE;
