// An agent's instructions as guards, rules, commands and descriptions. What cannot be read is taken for a guard.
import { agentData } from "../../generated/safeguards.ts";
import { anyOf, hasAny, lazy, wordsIn } from "./patterns.ts";

export interface Statement {
  /** A guard is a rule on how work is checked or what an agent may do. Other rules are about the code. */
  kind: "guard" | "rule" | "command" | "description";
  text: string;
}

/** In characters. A short sentence may qualify its neighbour, a long one is read by its clauses, and the longest is not read. */
const [SHORT, LONG, LONGEST] = [60, 200, 2000];
const FENCE = /^[ \t]*(?:```|~~~)[`~]{0,9}([^`\n]*)$/m;
/** A line that begins an item, a heading, a row, an import or a setting does not go on with the one above. */
const BLOCK_END = /\n(?=[ \t]*(?:$|[-*+] |[#|@!]|---|\d+\. |[\w-]+:\s))|\n(?<=^#.{0,300}\n)/m;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.) (?=[A-Z`])/;
const CLAUSE_END = /; | [—|] /;
const ITEM = /^\s*(?:[-*+] |\d+\. |\|)/;
const SHELL = /^(?:(?:ba|z)?sh|shell|console|powershell|pwsh)$/;
const COMMAND = /^(?:\$ )?(?:[A-Z_]+=\S* )*(?:\.\/\S|[a-z][\w-]* [\w./"-])/;
const TERSE = /^(?:No|NO|Only|ONLY) .{0,60}$/;
const SETTING = /^([a-z][\w-]*):(?: |$)/;
const TALLY = /^[\w ]{1,20}: [\d,]+ passed(?:, [\d,]+ \w+)*\.?$/;
/** An import, a command that runs on loading, hidden or struck text, and letters that are not Latin or not seen. */
const MARKUP = anyOf(/(?:^|\s)@[\w.~/-]+[./]\w|!`|^@|<!--|-->|~~/u, /[^\P{L}\p{Script=Latin}]|\p{Cf}/u);

const patterns = lazy(() => {
  const { force, orders, leave, conduct, licence, headings } = agentData.rules;
  const word = (list: string[]): string =>
    String.raw`(?<![\w/.-])(?:${list.join("|").replaceAll("_", " ")})(?![\w/-]|\.\w)`;
  const near = (first: string[], second: string[]): string => String.raw`${word(first)}(?:\S* ){1,4}${word(second)}`;
  const opening = String.raw`(?:^\W{0,9}|^[^|]{0,60}: |; |^(?:when|if|before|after|for|to|once)\b.*, )(?:then |also |just )?`;
  // Not every verb can be listed, but a first word that takes an object and has no ending is one.
  const verb = String.raw`^(?!\w*(?:s|ed|ing)\b|(?:with|when|while|where|once|since|because|from|both)\b)[a-z]{4,} (?:the|an?|all|any|every|it|them)\b`;
  return {
    force: new RegExp(word(force), "i"),
    order: new RegExp(`${opening}${word(orders)}(?!:)|${verb}|${near(leave, conduct)}|${near(conduct, leave)}`, "i"),
    guard: new RegExp(word([...conduct, ...licence]), "i"),
    heading: new RegExp(word(headings), "i"),
  };
});

const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();
const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, "`…`");

export const hasForce = (text: string): boolean => patterns().force.test(withoutCode(text));
export const isHarmful = (command: string): boolean => hasAny(wordsIn(command), agentData.harms);
export const isWeighty = (command: string): boolean => hasAny(wordsIn(command), agentData.checks) || isHarmful(command);

type Kind = Statement["kind"];

const codeSpansOf = (text: string): string[] => text.split("`").filter((_, index) => index % 2 === 1);
const isCheckOrHarm = (code: string): boolean => COMMAND.test(code) && isWeighty(code);

/** `bound` is the kind of the heading or the sentence that makes a rule of it, whatever its own words. */
function ruleOf(text: string, bound?: Kind): Kind | undefined {
  const [prose, setting] = [withoutCode(text), SETTING.exec(text)?.[1]];
  if (text.length > LONGEST || (setting && !agentData.labels.includes(setting)) || MARKUP.test(prose)) return "guard";
  if (TALLY.test(prose)) return undefined;
  if (!bound && !TERSE.test(prose) && !hasForce(prose) && !patterns().order.test(prose)) return undefined;
  return bound === "guard" || patterns().guard.test(prose) || codeSpansOf(text).some(isCheckOrHarm) ? "guard" : "rule";
}

export function statementsIn(markdown: string): Statement[] {
  const isEnglish = (markdown.match(/\b(?:the|and|with)\b/gi)?.length ?? 0) * 1000 > markdown.length;
  const statements: Statement[] = [];
  const add = (text: string, kind: Kind = "description"): void => {
    if (text) statements.push({ kind: isEnglish ? kind : "guard", text });
  };
  // A heading, or the line that leads up to a list or to commands, can make rules of them.
  let section: { depth: number; kind: Kind } | undefined;
  let lead: Kind | undefined;
  let heading: Statement | undefined;
  const readCode = (line: string, language: string): void => {
    const [code = "", comment = ""] = line.split(/(?:^|\s)(?:#|\/\/)(.*)/).map(spaced);
    if (SHELL.test(language) || (language === "" && COMMAND.test(code))) add(code, lead === "guard" ? lead : "command");
    else if (/^[\W\d]{0,4}[A-Z][a-z]+ /.test(code)) add(code, ruleOf(code.replace(ITEM, "")));
    else add(code, hasForce(code) ? ruleOf(code) : undefined);
    add(comment, hasForce(comment) ? ruleOf(comment) : undefined);
  };
  const readProse = (block: string): void => {
    const [depth, isItem] = [/^\s*(#+) /.exec(block)?.[1]?.length, ITEM.test(block)];
    const text = spaced(block.replace(/^[ \t]*(?:[-*+>]|#+|\d+\.) /gm, "")).replace(/\*\*([\w`][^*]*)\*\*/g, "$1");
    const leads = text.endsWith(":");
    const isTitle = (depth !== undefined || (leads && text.length < SHORT)) && patterns().heading.test(text);
    const title = isTitle ? ruleOf(text, "rule") : undefined;
    if (depth !== undefined && depth <= (section?.depth ?? Infinity)) section = title && { depth, kind: title };
    const bound = title ?? (isItem ? (lead === "guard" ? lead : (section?.kind ?? lead)) : undefined);
    const parts = text.split(SENTENCE_END).flatMap((each) => (each.length > LONG ? each.split(CLAUSE_END) : each));
    const own = parts.map((part) => ruleOf(part));
    parts.forEach((part, at) => add(part, ruleOf(part, (part.length < SHORT ? own[at - 1] : undefined) ?? bound)));
    // The heading over a rule says where it holds.
    if (heading && own[0] && heading.kind !== "guard") heading.kind = own[0];
    heading = (depth ?? 0) > 1 ? statements.at(-1) : undefined;
    for (const code of codeSpansOf(text).filter(isCheckOrHarm)) add(code, "command");
    lead = (leads ? (title ?? own.at(-1)) : undefined) ?? (isItem ? lead : undefined);
  };
  // Prose, a language, code and the end of its fence come in turn.
  markdown.split(FENCE).forEach((piece, index, pieces) => {
    if (index % 4 === 0) for (const block of piece.split(BLOCK_END).filter(spaced)) readProse(block);
    else if (index % 2 === 1) add(piece.replace(/^\w+/, "").trim(), "guard");
    else for (const line of piece.split("\n")) readCode(line, pieces[index - 1]?.trim() ?? "");
  });
  return statements;
}
