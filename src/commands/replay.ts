import { quote, quoteSome } from "../base/text.ts";
import { evaluate } from "../gate/evaluate.ts";
import { loadSnapshot } from "../workspace/snapshots.ts";
import { formatOption, progress, type Register } from "./shared/command.ts";
import { printReport } from "./shared/report.ts";

export const register: Register = (program, finish) => {
  program
    .command("replay")
    .description("decide again from a saved snapshot, with no network or repository")
    .argument("<snapshot>", "the file that the Action or `check --snapshot` saved")
    .addOption(formatOption("markdown"))
    .action((path: string, { format }: { format: string }) => {
      const snapshot = loadSnapshot(path);
      const report = evaluate(snapshot);
      if (snapshot.gateVersion !== undefined && snapshot.gateVersion !== report.gate_version) {
        progress(
          `Version ${quote(snapshot.gateVersion)} saved this snapshot and this is ${report.gate_version}, so the report may differ.`,
        );
      }
      if (report.lacking.length > 0)
        progress(`The snapshot lacks inputs that this version asks for: ${quoteSome(report.lacking, 50)}.`);
      finish(printReport(report, format));
    });
};
