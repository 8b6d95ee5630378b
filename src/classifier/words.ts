export { WORDS } from "../generated/persistence-words.ts";

/** Matches any entry of the lists, where it stands as a word of its own. */
export function anyWord(list: string, flags = ""): RegExp {
  return new RegExp(`\\b${list}\\b`, flags);
}

/** An expression around lists from registry/persistence/words.yml, written as a template with no doubled backslashes. */
export function expression(flags = ""): (template: TemplateStringsArray, ...lists: string[]) => RegExp {
  return (template, ...lists) => new RegExp(String.raw(template, ...lists), flags);
}

/** Lists of plain words as a set, which costs less to make than an expression does to compile. */
export function wordSet(...lists: string[]): Set<string> {
  return new Set(lists.flatMap((list) => list.slice("(?:".length, -1).replaceAll("\\", "").split("|")));
}
