import { createHash } from "node:crypto";
import { limits } from "../../base/limits.ts";
import { unique } from "../../base/collections.ts";
import { ABSENT, readOfBytes, TOO_LARGE } from "../../snapshot/reads.ts";
import type { Read } from "../../snapshot/types.ts";
import type { GitHub } from "../client.ts";
import { incomplete } from "../errors.ts";

const TEXT = "{ __typename oid ... on Blob { byteSize text } }";

export const SELECTIONS = {
  presence: "{ oid }",
  entries: "{ oid ... on Tree { entries { name mode oid } } }",
  binary: "{ oid ... on Blob { isBinary } }",
  text: TEXT,
  contents: `{ oid ... on Tree { entries { name mode oid object ${TEXT} } } }`,
};

export interface GitObject {
  __typename?: string;
  oid: string;
  entries?: { name: string; mode: number; oid: string; object?: GitObject | null }[] | null;
  isBinary?: boolean | null;
  byteSize?: number;
  text?: string | null;
}

interface Ask {
  commit: string;
  field: string;
  resolve: (object: Promise<GitObject | null>) => void;
}

const BATCH_SIZE = 500;

function fieldOf(commit: string, path: string, want: keyof typeof SELECTIONS): string {
  return `object(expression: ${JSON.stringify(`${commit}:${path}`)}) ${SELECTIONS[want]}`;
}

/** Reads git objects through GraphQL. Whatever is asked for in one turn of the event loop goes out as one request. */
export class ObjectLoader {
  readonly #loaded = new Map<string, Promise<GitObject | null>>();
  readonly #waiting: Ask[] = [];

  constructor(private readonly github: GitHub) {}

  /** Null where the commit has nothing at that path. */
  load(commit: string, path: string, want: keyof typeof SELECTIONS): Promise<GitObject | null> {
    const field = fieldOf(commit, path, want);
    const object =
      this.#loaded.get(field) ??
      new Promise<GitObject | null>((resolve) => {
        if (this.#waiting.push({ commit, field, resolve }) === 1) setImmediate(() => this.#flush());
      });
    this.#loaded.set(field, object);
    return object;
  }

  /** A folder's files are nearly always read next, so they come along and save a round trip. */
  async loadFolder(commit: string, path: string): Promise<GitObject | null> {
    const folder = await this.load(commit, path, "contents");
    for (const { name, object } of folder?.entries ?? []) {
      if (object) this.#loaded.set(fieldOf(commit, `${path}/${name}`, "text"), Promise.resolve(object));
    }
    return folder;
  }

  #flush(): void {
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0, BATCH_SIZE);
      const objects = this.#query(batch);
      batch.forEach(({ resolve }, index) => resolve(objects.then((all) => all[index] ?? null)));
    }
  }

  async #query(batch: Ask[]): Promise<(GitObject | null)[]> {
    // A path in a commit that GitHub cannot find is null too, and must not pass for a file that is not there.
    const commits = unique(batch.map(({ commit }) => `object(oid: ${JSON.stringify(commit)}) { oid }`));
    const fields = [...batch.map(({ field }) => field), ...commits];
    const { repository } = await this.github.graphql<{ repository: Record<string, GitObject | null> | null }>(
      `query Objects($owner: String!, $repo: String!) {
        repository(owner: $owner, name: $repo) { ${fields.map((field, index) => `o${index}: ${field}`).join("\n")} }
      }`,
    );
    return fields.map((_, index) => {
      const object = repository?.[`o${index}`];
      if (object === undefined || (object === null && index >= batch.length)) throw incomplete("some files");
      return object;
    });
  }
}

export function blobId(bytes: Uint8Array, like: string): string {
  return createHash(like.length === 64 ? "sha256" : "sha1")
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest("hex");
}

/**
 * The file as git would give it, or undefined if GraphQL's text is not the file's bytes: GitHub cuts text at 512,000
 * bytes, converts other encodings and withholds what it takes for binary.
 */
export function readOfObject(object: GitObject | null): Read | undefined {
  if (object === null || object.__typename === "Tree" || object.__typename === "Commit") return ABSENT;
  if ((object.byteSize ?? 0) > limits.fileBytes) return TOO_LARGE;
  const bytes = Buffer.from(object.text ?? "");
  return blobId(bytes, object.oid) === object.oid ? readOfBytes(bytes) : undefined;
}

export async function downloadBlob(github: GitHub, oid: string): Promise<Read> {
  const { data } = await github.octokit.rest.git.getBlob({ ...github.where, file_sha: oid });
  const bytes = Buffer.from(data.content, "base64");
  if (blobId(bytes, oid) !== oid) throw incomplete("a file");
  return readOfBytes(bytes);
}
