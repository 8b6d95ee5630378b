const DELIMITED = /<!-- This is an auto-generated comment[^]*?<!-- end of auto-generated comment[^]*?-->/g;

/** A PR's description without what review bots have put into it. Every other line stays where it was. */
export function withoutBotSummaries(body: string): string {
  return body.replace(DELIMITED, (summary) => summary.replace(/[^\n]+/g, ""));
}
