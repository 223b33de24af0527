-- CreateTable
CREATE TABLE "Worker" (
    "id" UUID NOT NULL,
    "threads" INTEGER NOT NULL,
    "aliveUntil" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);
