import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Checklist, Report } from "../gate/verdict.ts";
import { snapshotText } from "../snapshot/digest.ts";
import type { Snapshot } from "../snapshot/types.ts";

/** Few enough that an answer from GitHub never waits long for its turn. */
const BATCH_BYTES = 2 ** 18;

/** The files that the outputs `snapshot` and `report` name. A large snapshot is written while GitHub answers. */
export class OutputFiles {
  #folder: string | undefined;
  #latest: { snapshot: Snapshot; hash: Promise<string> } | undefined;

  /** Takes the place of any other snapshot, and gives this one's hash. */
  save(snapshot: Snapshot): Promise<string> {
    if (this.#latest?.snapshot === snapshot) return this.#latest.hash;
    const hash = this.#rest().then(() => writeSnapshot(this.#pathOf("snapshot"), snapshot));
    // A failure is told by `finish`.
    hash.catch(() => {});
    this.#latest = { snapshot, hash };
    return hash;
  }

  async finish(snapshot: Snapshot, checklist: Checklist): Promise<Record<"report" | "snapshot", string>> {
    const report: Report = { ...checklist, snapshot_hash: await this.save(snapshot) };
    await writeFile(this.#pathOf("report"), `${JSON.stringify(report, null, 2)}\n`);
    return { report: this.#pathOf("report"), snapshot: this.#pathOf("snapshot") };
  }

  async discard(): Promise<void> {
    await this.#rest();
    if (this.#folder !== undefined) rmSync(this.#folder, { recursive: true, force: true });
  }

  async #rest(): Promise<void> {
    await this.#latest?.hash.catch(() => {});
  }

  #pathOf(name: string): string {
    this.#folder ??= mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), "review-gate-"));
    return join(this.#folder, `${name}.json`);
  }
}

async function writeSnapshot(path: string, snapshot: Snapshot): Promise<string> {
  const hash = createHash("sha256");
  function* batches(): Generator<Buffer> {
    const batch: Buffer[] = [];
    let size = 0;
    for (const piece of snapshotText(snapshot)) {
      const bytes = Buffer.from(piece);
      hash.update(bytes);
      batch.push(bytes);
      if ((size += bytes.length) < BATCH_BYTES) continue;
      yield Buffer.concat(batch.splice(0));
      size = 0;
    }
    yield Buffer.concat(batch);
  }
  await writeFile(path, batches());
  return `sha256:${hash.digest("hex")}`;
}
