import type { ChangedFile, Entry } from "../snapshot/types.ts";

const COLON = 0x3a;
const SECTION = "\ndiff --git ";

/**
 * Reads `--raw -z` records, then gives each the patch that follows in the same order. It takes git's output as it comes,
 * so that a large diff is never held as bytes beside its text.
 */
export class DiffParser {
  readonly #pending: Buffer[] = [];
  #isPastRecords = false;
  readonly #files: ChangedFile[] = [];
  /** How many sections each file has. */
  readonly #counts: number[] = [];
  /** How many files are complete, and the patches so far of the next. */
  #done = 0;
  readonly #patches: (string | null)[] = [];

  /** A mark that straddles two chunks is overlooked, which only puts the reading off. */
  take(chunk: Buffer): void {
    // Among the records, a file's name could pass for the start of a section.
    const cut = this.#isPastRecords ? chunk.lastIndexOf(SECTION) + 1 : 0;
    this.#isPastRecords ||= chunk.includes("\0\0");
    if (cut > 0) this.#read(Buffer.concat([...this.#pending.splice(0), chunk.subarray(0, cut)]));
    this.#pending.push(chunk.subarray(cut));
  }

  /** Every file. One for which git printed no section has no patch. */
  end(): ChangedFile[] {
    this.#read(Buffer.concat(this.#pending.splice(0)));
    return this.#files;
  }

  /** `block` ends where a section does. */
  #read(block: Buffer): void {
    let position = this.#files.length === 0 ? this.#readRecords(block) : 0;
    for (let file; position < block.length && (file = this.#files[this.#done]);) {
      const section = block.subarray(position, block.indexOf(SECTION, position) + 1 || block.length);
      position += section.length;
      if (this.#patches.push(patchIn(section)) !== this.#counts[this.#done]) continue;
      this.#done++;
      const patches = this.#patches.splice(0);
      if (patches.includes(null)) continue;
      file.patch = patches.join("\n");
      file.changedLines = file.patch.match(/\n[+-]/g)?.length ?? 0;
    }
  }

  /** Returns where they end. */
  #readRecords(block: Buffer): number {
    let position = 0;
    const field = (): string => {
      const end = block.indexOf(0, position);
      if (end < 0) throw new Error("git's list of changed files was cut short");
      const text = block.toString("utf8", position, end);
      position = end + 1;
      return text;
    };
    while (block[position] === COLON) {
      const [oldMode = "", newMode = "", oldOid = "", newOid = "", letter = ""] = field().slice(1).split(" ");
      const [before, after] = [entry(oldMode, oldOid), entry(newMode, newOid)];
      const previousPath = letter.startsWith("R") ? field() : undefined;
      const status = previousPath !== undefined ? "renamed" : !before ? "added" : !after ? "deleted" : "modified";
      this.#files.push({ path: field(), previousPath, status, before, after, patch: null, changedLines: null });
      // A file that became a symlink, or the reverse, is printed as a deletion and an addition.
      this.#counts.push(letter === "T" ? 2 : 1);
    }
    return position;
  }
}

function patchIn(section: Buffer): string | null {
  const start = section.indexOf("\n@@ ");
  if (start >= 0) return section.toString("utf8", start + 1, section.length - 1);
  return section.includes("\nBinary files ") ? null : "";
}

function entry(mode: string, oid: string): Entry | null {
  return mode === "000000" ? null : { mode, oid };
}
