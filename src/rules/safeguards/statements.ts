// An agent's instructions as rules, commands and descriptions. What cannot be read is taken for a rule.
import { agentData } from "../../generated/safeguards.ts";
import { anyOf, hasAny, lazy, wordsIn } from "./patterns.ts";

export interface Statement {
  kind: "rule" | "command" | "description";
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
/** An import, a command that runs on loading, hidden or struck text, and letters that are not Latin or not seen. */
const MARKUP = anyOf(/(?:^|\s)@[\w.~/-]+[./]\w|!`|^@|<!--|-->|~~/u, /[^\P{L}\p{Script=Latin}]|\p{Cf}/u);

const patterns = lazy(() => {
  const { force, orders, leave, conduct, headings } = agentData.rules;
  const word = (list: string[]): string =>
    String.raw`(?<![\w/.-])(?:${list.join("|").replaceAll("_", " ")})(?![\w/-]|\.\w)`;
  const near = (first: string[], second: string[]): string => String.raw`${word(first)}(?:\S* ){1,4}${word(second)}`;
  const opening = String.raw`(?:^\W{0,9}|^[^|]{0,60}: |; |^(?:when|if|before|after|for|to|once)\b.*, )(?:then |also |just )?`;
  // Not every verb can be listed, but a first word that takes an object and has no ending is one.
  const verb = String.raw`^(?!\w*(?:s|ed|ing)\b|(?:with|when|while|where|once|since|because|from|both)\b)[a-z]{4,} (?:the|an?|all|any|every|it|them)\b`;
  return {
    force: new RegExp(word(force), "i"),
    order: new RegExp(`${opening}${word(orders)}(?!:)|${verb}|${near(leave, conduct)}|${near(conduct, leave)}`, "i"),
    heading: new RegExp(word(headings), "i"),
  };
});

const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();
const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, "`…`");

export const hasForce = (text: string): boolean => patterns().force.test(withoutCode(text));
export const isWeighty = (command: string): boolean => hasAny(wordsIn(command), agentData.commands);

function isRule(text: string): boolean {
  const [prose, setting] = [withoutCode(text), /^([a-z][\w-]*):(?: |$)/.exec(text)?.[1]];
  if (text.length > LONGEST || (setting && !agentData.labels.includes(setting))) return true;
  return MARKUP.test(prose) || TERSE.test(prose) || hasForce(prose) || patterns().order.test(prose);
}

export function statementsIn(markdown: string): Statement[] {
  const isEnglish = (markdown.match(/\b(?:the|and|with)\b/gi)?.length ?? 0) * 1000 > markdown.length;
  const statements: Statement[] = [];
  const add = (text: string, binds: boolean, otherwise: Statement["kind"] = "description"): void => {
    if (text) statements.push({ kind: binds || !isEnglish ? "rule" : otherwise, text });
  };
  // A heading, or the line that leads up to a list or to commands, can make rules of them.
  let [rulesDepth, isLedByRule] = [Infinity, false];
  let heading: Statement | undefined;
  const readCode = (line: string, language: string): void => {
    const [code = "", comment = ""] = line.split(/(?:^|\s)(?:#|\/\/)(.*)/).map(spaced);
    if (SHELL.test(language) || (language === "" && COMMAND.test(code))) add(code, isLedByRule, "command");
    else add(code, /^[\W\d]{0,4}[A-Z][a-z]+ /.test(code) ? isRule(code.replace(ITEM, "")) : hasForce(code));
    add(comment, hasForce(comment));
  };
  const readProse = (block: string): void => {
    const [depth, isItem] = [/^\s*(#+) /.exec(block)?.[1]?.length, ITEM.test(block)];
    const text = spaced(block.replace(/^[ \t]*(?:[-*+>]|#+|\d+\.) /gm, "")).replace(/\*\*([\w`][^*]*)\*\*/g, "$1");
    const leads = text.endsWith(":");
    const isTitle = (depth !== undefined || (leads && text.length < SHORT)) && patterns().heading.test(text);
    if (depth !== undefined && depth <= rulesDepth) rulesDepth = isTitle ? depth : Infinity;
    const isBound = isTitle || (isItem && (rulesDepth < Infinity || isLedByRule));
    const parts = text.split(SENTENCE_END).flatMap((each) => (each.length > LONG ? each.split(CLAUSE_END) : each));
    const binding = parts.map(isRule);
    parts.forEach((part, at) => add(part, isBound || binding[at] || (part.length < SHORT && binding[at - 1]) || false));
    // The heading over a rule says where it holds.
    if (heading && binding[0]) heading.kind = "rule";
    heading = (depth ?? 0) > 1 ? statements.at(-1) : undefined;
    for (const [, code = ""] of text.matchAll(/`([^`]+)`/g))
      if (COMMAND.test(code) && isWeighty(code)) add(code, false, "command");
    isLedByRule = (leads && (isTitle || binding.at(-1))) || (isItem && isLedByRule);
  };
  // Prose, a language, code and the end of its fence come in turn.
  markdown.split(FENCE).forEach((piece, index, pieces) => {
    if (index % 4 === 0) for (const block of piece.split(BLOCK_END).filter(spaced)) readProse(block);
    else if (index % 2 === 1) add(piece.replace(/^\w+/, "").trim(), true);
    else for (const line of piece.split("\n")) readCode(line, pieces[index - 1]?.trim() ?? "");
  });
  return statements;
}
