-- CreateEnum
CREATE TYPE "ScoreDirection" AS ENUM ('SIMILARITY', 'DISTANCE');

-- CreateEnum
CREATE TYPE "ScoreVector" AS ENUM ('SIMILARITY', 'PROBE', 'REFERENCE');

-- CreateTable
CREATE TABLE "ScoreSet" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "algorithm" TEXT,
    "direction" "ScoreDirection" NOT NULL,
    "mated" INTEGER NOT NULL,
    "nonMated" INTEGER NOT NULL,
    "samples" INTEGER NOT NULL,
    "selfComparisons" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "repeatsDropped" INTEGER NOT NULL,
    "repeated" INTEGER NOT NULL,
    "matedRule" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "note" TEXT,
    "fileName" TEXT,
    "recordedBy" TEXT NOT NULL,
    "recordedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ScoreSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScoreSetSample" (
    "setId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "imageId" INTEGER,
    "subjectId" INTEGER,

    CONSTRAINT "ScoreSetSample_pkey" PRIMARY KEY ("setId","position")
);

-- CreateTable
CREATE TABLE "ScoreBlock" (
    "setId" INTEGER NOT NULL,
    "mated" BOOLEAN NOT NULL,
    "vector" "ScoreVector" NOT NULL,
    "number" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "ScoreBlock_pkey" PRIMARY KEY ("setId","mated","vector","number")
);

-- CreateIndex
CREATE UNIQUE INDEX "ScoreSet_datasetId_name_revision_key" ON "ScoreSet"("datasetId", "name", "revision");

-- CreateIndex
CREATE INDEX "ScoreSetSample_imageId_idx" ON "ScoreSetSample"("imageId");

-- CreateIndex
CREATE INDEX "ScoreSetSample_subjectId_idx" ON "ScoreSetSample"("subjectId");

-- AddForeignKey
ALTER TABLE "ScoreSet" ADD CONSTRAINT "ScoreSet_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScoreSetSample" ADD CONSTRAINT "ScoreSetSample_setId_fkey" FOREIGN KEY ("setId") REFERENCES "ScoreSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScoreSetSample" ADD CONSTRAINT "ScoreSetSample_imageId_fkey" FOREIGN KEY ("imageId") REFERENCES "Image"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScoreSetSample" ADD CONSTRAINT "ScoreSetSample_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Subject"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScoreBlock" ADD CONSTRAINT "ScoreBlock_setId_fkey" FOREIGN KEY ("setId") REFERENCES "ScoreSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Scores hardly compress, and an uncompressed value can be read in part.
ALTER TABLE "ScoreBlock" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;
