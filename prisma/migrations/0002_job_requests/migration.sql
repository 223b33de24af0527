-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "isAbandoned" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "JobRequest" (
    "jobId" UUID NOT NULL,
    "requester" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "JobRequest_pkey" PRIMARY KEY ("jobId","requester")
);

-- CreateIndex
CREATE INDEX "JobRequest_requester_idx" ON "JobRequest"("requester");

-- AddForeignKey
ALTER TABLE "JobRequest" ADD CONSTRAINT "JobRequest_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Until now, a job was asked for by the admin or by callers with no token.
INSERT INTO "JobRequest" ("jobId", "requester", "createdAt")
SELECT "id", CASE WHEN "isPublic" THEN 'anonymous' ELSE 'admin' END, "createdAt" FROM "Job";
