import { memoize } from "../base/collections.ts";
import { formatOf, type Format, type Located, type Parsed } from "../base/document.ts";
import { quote } from "../base/text.ts";
import { finding, problemFindings, unreadableFinding, type Finding, type FindingCode } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import type { RegistryFile } from "../policy/parse.ts";
import { placesOf, type EvidencePlace } from "../policy/places.ts";
import { isRegular } from "../snapshot/diff.ts";
import { changeDigest, pathChanges } from "../snapshot/digest.ts";
import type { ChangedFile, Read, Side } from "../snapshot/types.ts";
import { withoutHistory } from "./merged.ts";

export interface Attachment extends EvidencePlace {
  file: ChangedFile;
}

export interface Attachments {
  /** The assignments that the PR adds or changes, and the evidence that was written for it. */
  all: Attachment[];
  /** The reviews, receipts and assessments among them that are regular files. */
  evidencePaths: Set<string>;
  /** Every other changed file. */
  work: ChangedFile[];
  digest: string;
}

const findAttachments = memoize((registry: RegistryFile) =>
  memoize((files: readonly ChangedFile[]) => {
    const placeOf = placesOf(registry);
    const placed = files.flatMap((file) => {
      const place = file.after && placeOf(file.path);
      return place ? [{ ...place, file }] : [];
    });
    // An edit to merged evidence is left out too. It cannot change a result, and stored digests never held one.
    const outside = pathsOfEvidence(placed);
    const digest = changeDigest(pathChanges(files).filter(({ path }) => !outside.has(path)));
    return { placed, digest, byBranch: new Map<string | null, Attachments>() };
  }),
);

function pathsOfEvidence(attachments: readonly Attachment[]): Set<string> {
  return new Set(
    attachments.filter(({ kind, file }) => kind !== "assignment" && isRegular(file.after)).map(({ file }) => file.path),
  );
}

export function attachmentsOf({
  registry,
  files,
  snapshot,
}: Pick<Change, "registry" | "files"> & Partial<Pick<Change, "snapshot">>): Attachments {
  const { placed, digest, byBranch } = findAttachments(registry)(files);
  const branch = snapshot?.head.ref ?? null;
  const known = byBranch.get(branch);
  if (known) return known;
  const all = withoutHistory(placed, registry, branch);
  const evidencePaths = pathsOfEvidence(all);
  const attachments = { all, evidencePaths, work: files.filter(({ path }) => !evidencePaths.has(path)), digest };
  byBranch.set(branch, attachments);
  return attachments;
}

/** A document that was read and is valid. Its path is undefined in the PR's description. */
export interface Loaded<T> extends Located<T> {
  path: string | undefined;
}

export interface Loading<T> {
  loaded: Loaded<T>[];
  findings: Finding[];
}

export function combine<T>(loadings: readonly Loading<T>[]): Loading<T> {
  return { loaded: loadings.flatMap(({ loaded }) => loaded), findings: loadings.flatMap(({ findings }) => findings) };
}

export function loadingOf<T>(parsed: Parsed<T>, path: string | undefined, invalid: FindingCode): Loading<T> {
  return parsed.ok
    ? { loaded: [{ ...parsed, path }], findings: [] }
    : { loaded: [], findings: problemFindings(invalid, path, parsed.problems) };
}

export interface DocumentLoader<T> {
  fromText: (text: string, path: string) => Loading<T>;
  fromPath: (change: Change, side: Side, path: string) => Loading<T>;
  fromAttachment: (change: Change, attachment: Attachment) => Loading<T>;
}

/** Makes the loader for one kind of document. What is wrong with a file becomes findings with the code `invalid`. */
export function documentLoader<T>(
  invalid: FindingCode,
  parse: (text: string, format: Format) => Parsed<T>,
): DocumentLoader<T> {
  const fromText = (text: string, path: string): Loading<T> => loadingOf(parse(text, formatOf(path)), path, invalid);
  // The rules run once for each round of reads, and a long review is the slowest thing that they parse.
  const loadingsOf = memoize((_read: Read) => new Map<string, Loading<T>>());
  const fromPath = ({ read }: Change, side: Side, path: string): Loading<T> => {
    const content = read.file(side, path);
    if (content.state !== "text") return { loaded: [], findings: [unreadableFinding(invalid, path, content)] };
    const loading = loadingsOf(content).get(path) ?? fromText(content.text, path);
    loadingsOf(content).set(path, loading);
    return loading;
  };
  const fromAttachment = (change: Change, { file: { path, after } }: Attachment): Loading<T> =>
    isRegular(after)
      ? fromPath(change, "head", path)
      : {
          loaded: [],
          findings: [
            finding(invalid, `${quote(path)} is a symlink or a submodule.`, {
              path,
              fix: "Replace it with a regular file.",
            }),
          ],
        };
  return { fromText, fromPath, fromAttachment };
}
