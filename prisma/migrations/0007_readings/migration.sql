-- CreateEnum
CREATE TYPE "ReadingOrigin" AS ENUM ('COLORIMETER', 'IMAGE');

-- CreateEnum
CREATE TYPE "BodySide" AS ENUM ('LEFT', 'RIGHT');

-- CreateTable
CREATE TABLE "ReadingSet" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "origin" "ReadingOrigin" NOT NULL,
    "method" TEXT,
    "revision" INTEGER NOT NULL,
    "note" TEXT,
    "fileName" TEXT,
    "recordedBy" TEXT NOT NULL,
    "recordedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ReadingSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Reading" (
    "setId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "imageId" INTEGER,
    "subjectId" INTEGER,
    "site" TEXT,
    "side" "BodySide",
    "repeat" INTEGER NOT NULL,
    "device" TEXT,
    "environment" TEXT,
    "time" TIMESTAMP(3),
    "l" DOUBLE PRECISION NOT NULL,
    "a" DOUBLE PRECISION NOT NULL,
    "b" DOUBLE PRECISION NOT NULL,
    "red" DOUBLE PRECISION,
    "green" DOUBLE PRECISION,
    "blue" DOUBLE PRECISION,
    "melanin" DOUBLE PRECISION,
    "erythema" DOUBLE PRECISION,
    "background" DOUBLE PRECISION,
    "clipping" DOUBLE PRECISION,
    "withdrawn" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Reading_pkey" PRIMARY KEY ("setId","number","revision")
);

-- CreateIndex
CREATE UNIQUE INDEX "ReadingSet_datasetId_name_key" ON "ReadingSet"("datasetId", "name");

-- CreateIndex
CREATE INDEX "Reading_imageId_idx" ON "Reading"("imageId");

-- CreateIndex
CREATE INDEX "Reading_subjectId_idx" ON "Reading"("subjectId");

-- AddForeignKey
ALTER TABLE "ReadingSet" ADD CONSTRAINT "ReadingSet_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reading" ADD CONSTRAINT "Reading_setId_fkey" FOREIGN KEY ("setId") REFERENCES "ReadingSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reading" ADD CONSTRAINT "Reading_imageId_fkey" FOREIGN KEY ("imageId") REFERENCES "Image"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reading" ADD CONSTRAINT "Reading_subjectId_fkey" FOREIGN KEY ("subjectId") REFERENCES "Subject"("id") ON DELETE CASCADE ON UPDATE CASCADE;
