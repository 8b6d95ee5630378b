import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildBundle } from "../../scripts/build.ts";

// Tests run a bundle of the current source, built away from dist/, and keep their files in one folder.
export default async function setup() {
  const scratch = mkdtempSync(join(tmpdir(), "review-gate-test-"));
  await buildBundle(join(scratch, "dist"));
  Object.assign(process.env, {
    REVIEW_GATE_TEST_SCRATCH: scratch,
    GIT_CONFIG_GLOBAL: join(scratch, "no-config"),
    GIT_CONFIG_NOSYSTEM: "1",
  });
  return () => rmSync(scratch, { recursive: true, force: true });
}
