-- AlterTable
ALTER TABLE "Reading" ADD COLUMN     "lost" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "IrisMeasurement" (
    "datasetId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "framing" TEXT NOT NULL,
    "edits" JSONB NOT NULL,
    "failure" TEXT,
    "result" JSONB NOT NULL,
    "pixels" BYTEA NOT NULL,
    "device" TEXT,
    "time" TIMESTAMP(3),

    CONSTRAINT "IrisMeasurement_pkey" PRIMARY KEY ("datasetId","hash")
);

-- CreateTable
CREATE TABLE "IrisModel" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "jobId" TEXT,
    "fit" JSONB NOT NULL,
    "scale" JSONB NOT NULL,
    "training" JSONB NOT NULL,
    "evaluations" JSONB NOT NULL,
    "recordedBy" TEXT NOT NULL,
    "recordedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "IrisModel_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "IrisModel_jobId_key" ON "IrisModel"("jobId");

-- CreateIndex
CREATE UNIQUE INDEX "IrisModel_datasetId_name_version_key" ON "IrisModel"("datasetId", "name", "version");

-- AddForeignKey
ALTER TABLE "IrisMeasurement" ADD CONSTRAINT "IrisMeasurement_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IrisModel" ADD CONSTRAINT "IrisModel_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;
