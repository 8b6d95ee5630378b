import { parseDocument } from "yaml";
import { receiptJson, receiptLoader, type Receipt } from "../evidence/receipt.ts";
import { formatOf } from "../base/document.ts";
import { quote } from "../base/text.ts";
import { insideRepository, readTextIfAny, replaceFile } from "./files.ts";
import { pathOf, refusal, type Work } from "./work.ts";

export interface ReceiptFile {
  path: string;
  previous?: Receipt;
  write: (receipt: Receipt) => void;
}

/** This work's receipt. One that is not valid holds something its author typed, so it is never written over. */
export function openReceipt(work: Work): ReceiptFile {
  const path = pathOf(work, "receipt");
  const file = insideRepository(work.repository.root, path);
  const text = readTextIfAny(file);
  const { loaded, findings } = text?.trim() ? receiptLoader.fromText(text, path) : { loaded: [], findings: [] };
  if (findings.length > 0)
    throw refusal(`${quote(path)} is not valid, and was left as it is. Mend it or delete it.`, findings);
  const previous = loaded[0]?.value;

  const write = (receipt: Receipt): void => {
    if (formatOf(path) === "json") return replaceFile(file, receiptJson(receipt));
    // Only what changed is set, which keeps the author's comments.
    const document = parseDocument(previous ? (text ?? "") : "version: 1");
    for (const [key, value] of Object.entries(receipt)) {
      if (value === undefined) document.delete(key);
      else if (JSON.stringify(value) !== JSON.stringify(previous?.[key as keyof Receipt])) document.set(key, value);
    }
    replaceFile(file, document.toString());
  };
  return { path, previous, write };
}
