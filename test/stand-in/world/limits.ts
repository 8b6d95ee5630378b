/** GitHub's limits. A test may lower one on its own stand-in, to reach it with little data. */
export const githubLimits = {
  pageSize: 100,
  compareFiles: 300,
  pullFiles: 3000,
  commits: 250,
  diffFiles: 300,
  diffLines: 20_000,
  /** GitHub does not say where it leaves a patch out. These two are the limits of its diff view. */
  patchBytes: 500_000,
  patchLines: 20_000,
  blobTextBytes: 512_000,
  inlineContentBytes: 2 ** 20,
  folderEntries: 1000,
  treeEntries: 100_000,
  commentBytes: 262_144,
  checkTextBytes: 65_535,
  annotationsPerRequest: 50,
  statusCharacters: 140,
  statusesPerContext: 1000,
  graphqlNodes: 500_000,
  stepSummaryBytes: 2 ** 20,
};
