import { remember } from "../git/objects.ts";
import { holds, interpolate, type Scope } from "./expressions.ts";
import type { Concurrency } from "./workflow.ts";

/** A run or a job. It calls `leave` when it ends, however it ends. */
export interface Member {
  proceed(): void;
  cancel(): void;
}

/** Concurrency groups. The first member of each is running, and the rest are pending. */
export class Groups {
  #groups = new Map<string, Member[]>();

  enter(member: Member, setting: Concurrency | undefined, scope: Scope) {
    if (!setting) return member.proceed();
    const options: Exclude<Concurrency, string> = typeof setting === "string" ? { group: setting } : setting;
    const members = remember(this.#groups, interpolate(options.group, scope).toLowerCase(), () => []);
    const preempts = holds(options["cancel-in-progress"] ?? false, { github: scope.github });
    const displaced = options.queue === "max" ? [] : members.slice(preempts ? 0 : 1);
    if (members.push(member) === 1) member.proceed();
    for (const other of displaced.reverse()) other.cancel();
  }

  leave(member: Member) {
    for (const [name, members] of this.#groups) {
      const position = members.indexOf(member);
      if (position < 0) continue;
      members.splice(position, 1);
      if (members.length === 0) this.#groups.delete(name);
      else if (position === 0) members[0]!.proceed();
      return;
    }
  }
}
