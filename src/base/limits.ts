const MB = 1024 * 1024;

/** Every stated limit on input. docs/limits.md lists them. */
export const limits = {
  /** A registry, review, receipt, assignment or assessment. Under the 512,000 bytes at which GitHub cuts a blob's text. */
  documentBytes: 500_000,
  /** Any other file that is read whole. */
  fileBytes: 64 * MB,
  /** A file larger than this has no patch, and is named as not scanned. */
  patchedFileBytes: 16 * MB,
  /** Everything that one git command prints. */
  gitOutputBytes: 400 * MB,
  nesting: 64,
  yamlAliases: 1000,
  globLength: 1024,
  braceExpansions: 256,
  /** Globs in the file lists of one PR. Further ones cover nothing. */
  listedGlobs: 500,
  /** Reviews, receipts, assessments and assignments that one PR adds or changes. */
  evidenceFiles: 500,
  /** A YAML or TOML file under a `parse` check. */
  parsedFileBytes: 8 * MB,
} as const;
