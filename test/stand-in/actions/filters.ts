import { remember } from "../git/objects.ts";

const compiled = new Map<string, RegExp>();

/** In GitHub's filters `?` and `+` repeat the character before them, and only `**` crosses a slash. */
function patternOf(glob: string) {
  const source = glob.replace(/\\(.)|\[[^\]]+\]|\*\*\/?|[^\w?+]/g, (token, escaped: string | undefined) => {
    if (token === "**/") return "(?:.*/)?";
    if (token === "**") return ".*";
    if (token === "*") return "[^/]*";
    return token[0] === "[" && token.length > 1 ? token : (escaped ?? token).replace(/\W/, "\\$&");
  });
  return new RegExp(`^${source}$`, "s");
}

/** The last pattern that matches decides, and one that begins with `!` says no. */
export function selects(patterns: string | string[], text: string) {
  const last = [patterns].flat().findLast((pattern) => {
    const glob = pattern.replace(/^!/, "");
    return remember(compiled, glob, () => patternOf(glob)).test(text);
  });
  return last !== undefined && !last.startsWith("!");
}

/** Whether some text gets through a filter, such as `paths`, and its `-ignore` twin. */
export function passes(trigger: Record<string, any>, filter: string, texts: () => string[]) {
  const [wanted, ignored] = [trigger[filter], trigger[`${filter}-ignore`]];
  if (wanted) return texts().some((text) => selects(wanted, text));
  return !ignored || texts().some((text) => !selects(ignored, text));
}
