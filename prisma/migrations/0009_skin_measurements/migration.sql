-- CreateEnum
CREATE TYPE "SkinMask" AS ENUM ('CIRCLE', 'CHEEKS_AND_FOREHEAD', 'CLOSE_UP');

-- CreateTable
CREATE TABLE "SkinMeasurement" (
    "datasetId" INTEGER NOT NULL,
    "mask" "SkinMask" NOT NULL,
    "hash" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "region" JSONB,
    "failure" TEXT,
    "result" JSONB NOT NULL,
    "device" TEXT,
    "time" TIMESTAMP(3),

    CONSTRAINT "SkinMeasurement_pkey" PRIMARY KEY ("datasetId","mask","hash")
);

-- AddForeignKey
ALTER TABLE "SkinMeasurement" ADD CONSTRAINT "SkinMeasurement_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;
