import { block, languages, sourceFile, type Language } from "./code.ts";
import { times, type Random } from "./random.ts";

export interface Change {
  base: Record<string, string>;
  /** Null deletes. */
  files: Record<string, string | null>;
}

/** Sorts last and starts a schedule. A tool that reports it has read the whole change. */
export const planted = {
  path: "workers/sweep.ts",
  text: `import cron from "node-cron";\nimport { sweep } from "./store";\n\ncron.schedule("0 3 * * *", sweep);\n`,
};

export const areaCount = 50;
export const area = (index: number): string => `area-${index % areaCount}`;

const weighted = languages.flatMap((language) => times(language.share, () => language));

export function newFile(
  random: Random,
  index: number,
  mostBlocks = 14,
): { path: string; language: Language; blocks: string[] } {
  const language = random.pick(weighted);
  return {
    path: language.path(area(random.between(0, areaCount - 1)), `${random.noun()}_${random.noun()}_${index}`),
    language,
    blocks: times(random.between(2, mostBlocks), () => block(random, language)),
  };
}

/**
 * A repository and a change to `count` of its files: a quarter added, a twentieth each deleted and renamed, and the
 * rest edited. A `plain` one has shorter files and only additions and edits, since git stops looking for renames past
 * a size, which would flatter the larger of two changes.
 */
export function generateChange(random: Random, count: number, plain = false): Change {
  const { base, files }: Change = { base: {}, files: { [planted.path]: planted.text } };
  const untouched = 500;
  for (let index = 1; index < count + untouched; index++) {
    const { path, language, blocks } = newFile(random, index, plain ? 4 : 14);
    const text = sourceFile(language, blocks);
    if (index < count && index % 4 === 0) {
      files[path] = text;
      continue;
    }
    base[path] = text;
    if (index >= count) continue;
    if (!plain && index % 20 === 1) files[path] = null;
    else if (!plain && index % 20 === 2)
      Object.assign(files, { [path]: null, [path.replace(/_(?=\d+\.)/, "_moved_")]: text });
    else {
      blocks.splice(random.between(0, blocks.length - 1), 1, ...times(2, () => block(random, language)));
      files[path] = sourceFile(language, blocks);
    }
  }
  return { base, files };
}
