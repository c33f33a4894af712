-- CreateEnum
CREATE TYPE "AuditCategory" AS ENUM ('ADMINISTRATION', 'EXPORT', 'DELETION');

-- CreateTable
CREATE TABLE "AuditLogEntry" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "category" "AuditCategory" NOT NULL,
    "action" TEXT NOT NULL,
    "userId" TEXT,
    "actor" TEXT NOT NULL,
    "email" TEXT,
    "address" TEXT NOT NULL,
    "datasetId" INTEGER,
    "datasetSlug" TEXT,
    "target" TEXT,
    "detail" TEXT,

    CONSTRAINT "AuditLogEntry_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "AuditLogEntry_datasetId_id_idx" ON "AuditLogEntry"("datasetId", "id");

-- Append-only, whatever code runs above it.
CREATE FUNCTION "refuse_audit_log_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The audit log is append-only.';
END
$$;
CREATE TRIGGER "AuditLogEntry_append_only" BEFORE UPDATE OR DELETE ON "AuditLogEntry"
  FOR EACH ROW EXECUTE FUNCTION "refuse_audit_log_change"();
