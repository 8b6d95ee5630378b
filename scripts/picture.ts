// Makes docs/checklist.png: the comment for examples/ready.json in GitHub's Markdown styles. It needs `chromium`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import MarkdownIt from "markdown-it";
import { evaluate } from "../src/gate/evaluate.ts";
import { renderMarkdown } from "../src/render/markdown.ts";
import { loadSnapshot } from "../src/workspace/snapshots.ts";
import { installOnDemand } from "./on-demand.ts";

/** A comment on a PR's page, with its padding and border. */
const WIDTH = 848;

const styles = readFileSync(join(installOnDemand("github-markdown-css", "5.9.0"), "github-markdown-light.css"), "utf8");
const comment = new MarkdownIt({ html: true, breaks: true }).render(
  renderMarkdown(evaluate(loadSnapshot("examples/ready.json"))),
);
const scratch = mkdtempSync(join(tmpdir(), "review-gate-picture-"));
const page = join(scratch, "comment.html");
writeFileSync(
  page,
  `<!doctype html><meta charset="utf-8"><style>${styles}
  body { margin: 0 }
  .markdown-body { box-sizing: border-box; width: ${WIDTH}px; padding: 16px; font-size: 14px; border: 1px solid #d1d9e0; border-radius: 6px }
  </style><div class="markdown-body">${comment}</div><script>document.title = document.body.offsetHeight</script>`,
);

const chromium = (...options: string[]): string =>
  execFileSync(
    "chromium",
    [
      "--headless",
      "--no-sandbox",
      "--hide-scrollbars",
      `--user-data-dir=${scratch}`,
      ...options,
      pathToFileURL(page).href,
    ],
    { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] },
  );

try {
  const height = /<title>(\d+)/.exec(chromium("--dump-dom"))?.[1];
  chromium(
    `--window-size=${WIDTH},${height}`,
    "--force-device-scale-factor=2",
    `--screenshot=${resolve("docs/checklist.png")}`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
