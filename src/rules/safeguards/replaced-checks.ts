// The checks of a job that give way to others. `eslint .` and `npm run lint` are one check if the script says so.
import { posix } from "node:path";
import type { Job, Step } from "../../actions/workflows.ts";
import type { Change } from "../../policy/change.ts";
import type { Side } from "../../snapshot/types.ts";
import { checkCommandsIn, namesCheck, softeningsOf, type CheckingCommand } from "./check-commands.ts";
import { invocationsOf } from "./invocations.ts";
import { jobChecks } from "./job-checks.ts";
import { unmatched } from "./source-lines.ts";
import { RUNNERS } from "./tasks.ts";

const DEEPEST_TASK = 3;
const MOST_FOLLOWED = 10;

export function replacedChecks(
  change: Change,
  before: Job,
  after: Job,
  moved: readonly CheckingCommand[],
): CheckingCommand[] {
  const kept = new Set([...jobChecks(after), ...moved].map(({ purpose }) => purpose));
  const gone = jobChecks(before).filter(({ purpose }) => namesCheck(purpose) && !kept.has(purpose));
  if (gone.length === 0 || gone.length > MOST_FOLLOWED) return gone;
  const gained = unmatched(jobChecks(after), jobChecks(before), ({ text }) => text)
    .slice(0, MOST_FOLLOWED)
    .flatMap((command) => commandsBehind(change, "head", command).map((now) => ({ now, step: command.step })));
  const livesOn = (old: CheckingCommand, oldStep: Step): boolean =>
    gained.some(
      ({ now, step }) =>
        now.purpose === old.purpose &&
        folderOf(now) === folderOf(old) &&
        !gainsGuard(oldStep, step) &&
        softeningsOf(old, now).length === 0,
    );
  return gone.filter(
    (command) => !commandsBehind(change, "mergeBase", command).every((old) => livesOn(old, command.step)),
  );
}

const gainsGuard = (before: Step, after: Step): boolean =>
  (["if", "continueOnError"] as const).some((key) => after[key] !== undefined && after[key] !== before[key]);

const folderOf = ({ text }: CheckingCommand): string => /^cd (\S+) && /.exec(text)?.[1] ?? ".";

/** The checks that a task comes down to. Any other command, and a task that is given options, stands for itself. */
function commandsBehind(change: Change, side: Side, command: CheckingCommand, depth = 0): CheckingCommand[] {
  const [call] = invocationsOf(command.words, folderOf(command));
  const hasOptions = command.words.some((word) => word.startsWith("-"));
  if (call?.kind !== "task" || call.folder === undefined || hasOptions || depth >= DEEPEST_TASK) return [command];
  const { folder, name, runner } = call;
  const read = change.read.optional({ kind: "file", side, path: posix.join(folder, RUNNERS[runner].files[0] ?? "") });
  const { script = "", needs = [] } = (read.state === "text" && RUNNERS[runner].tasksIn(read.text).get(name)) || {};
  const inner = checkCommandsIn(script, { folder, env: command.env });
  if (inner.length === 0 || inner.length > MOST_FOLLOWED || needs.length > 0) return [command];
  return inner.flatMap((each) =>
    commandsBehind(change, side, { ...each, hiddenBy: [...command.hiddenBy, ...each.hiddenBy] }, depth + 1),
  );
}
