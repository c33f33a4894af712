-- CreateTable
CREATE TABLE "Experiment" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "design" JSONB NOT NULL,
    "training" JSONB NOT NULL,
    "layout" JSONB NOT NULL,
    "hash" TEXT NOT NULL,
    "jobId" TEXT,
    "recordedBy" TEXT NOT NULL,
    "recordedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Experiment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ExperimentImage" (
    "experimentId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "imageId" INTEGER NOT NULL,
    "hash" TEXT,
    "group" INTEGER NOT NULL,
    "positive" BOOLEAN NOT NULL,

    CONSTRAINT "ExperimentImage_pkey" PRIMARY KEY ("experimentId","number")
);

-- CreateTable
CREATE TABLE "ExperimentRun" (
    "experimentId" INTEGER NOT NULL,
    "seed" INTEGER NOT NULL,
    "arm" INTEGER NOT NULL,
    "train" INTEGER[],
    "validation" INTEGER[],
    "test" INTEGER[],
    "figures" JSONB,
    "details" JSONB,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "ExperimentRun_pkey" PRIMARY KEY ("experimentId","seed","arm")
);

-- CreateIndex
CREATE UNIQUE INDEX "Experiment_datasetId_name_key" ON "Experiment"("datasetId", "name");

-- CreateIndex
CREATE INDEX "ExperimentImage_imageId_idx" ON "ExperimentImage"("imageId");

-- AddForeignKey
ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ExperimentImage" ADD CONSTRAINT "ExperimentImage_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ExperimentImage" ADD CONSTRAINT "ExperimentImage_imageId_fkey" FOREIGN KEY ("imageId") REFERENCES "Image"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ExperimentRun" ADD CONSTRAINT "ExperimentRun_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment"("id") ON DELETE CASCADE ON UPDATE CASCADE;
