import { attachmentsOf } from "../evidence/attachments.ts";
import { declarations, evidenceFindings } from "../evidence/findings.ts";
import { gatherEvidence, type Evidence } from "../evidence/gather.ts";
import { ranked } from "../findings/rank.ts";
import type { Report } from "../generated/report.ts";
import { defaultRegistryFile, gateVersion } from "../generated/shipped.ts";
import { changeOf, settled, type Change } from "../policy/change.ts";
import { loadRegistry, type LoadedRegistry } from "../policy/load.ts";
import { withoutIgnored, withSeverities } from "../policy/overrides.ts";
import { requiresAllCi } from "../policy/parse.ts";
import { judgeChecks } from "../rules/checks/judge.ts";
import { ledgerFindings } from "../rules/ledger/findings.ts";
import { persistenceFindings } from "../rules/persistence/findings.ts";
import { roleFindings } from "../rules/roles/findings.ts";
import { safeguardFindings } from "../rules/safeguards/findings.ts";
import { wiringFindings } from "../rules/wiring.ts";
import { snapshotHash } from "../snapshot/digest.ts";
import { Reader } from "../snapshot/reads.ts";
import type { Need, Snapshot } from "../snapshot/types.ts";
import { askForBriefing, briefingOf, NO_BRIEFING, type Briefing } from "./briefing/briefing.ts";
import { judgePromotion, type Promotion } from "./promotion.ts";
import { decide, type Checklist } from "./verdict.ts";

/** A report without what only a reader needs. */
export type Decision = Omit<Checklist, keyof Briefing>;

/** What `evaluate` asks for that the snapshot does not hold yet. */
export function needs(snapshot: Snapshot): Need[] {
  const read = new Reader(snapshot.reads);
  const { change, promotion } = applyRules(snapshot, read);
  if (change && promotion) askForBriefing(change, promotion);
  return [...read.lacking.values()];
}

/** What `decideOn` asks for that the snapshot does not hold yet. */
export function decisionNeeds(snapshot: Snapshot): Need[] {
  const read = new Reader(snapshot.reads);
  applyRules(snapshot, read);
  return [...read.lacking.values()];
}

/** It is pure: the same snapshot gives the same report, wherever and whenever. */
export function evaluate(snapshot: Snapshot): Report {
  return withHash(checklistOf(snapshot), snapshot);
}

export function withHash(checklist: Checklist, snapshot: Snapshot): Report {
  return { ...checklist, snapshot_hash: snapshotHash(snapshot) };
}

/** The decision and the reviewer's briefing. */
export function checklistOf(snapshot: Snapshot): Checklist {
  const read = new Reader(snapshot.reads);
  const applied = applyRules(snapshot, read);
  const decision = decisionOf(snapshot, read, applied);
  const { change, evidence, promotion } = applied;
  const briefing =
    change && evidence && promotion
      ? briefingOf(change, evidence, { ...promotion, findings: decision.findings })
      : NO_BRIEFING;
  return { ...decision, ...briefing };
}

/** For callers that show no checklist and keep no snapshot, and so need pay for neither. */
export function decideOn(snapshot: Snapshot): Decision {
  const read = new Reader(snapshot.reads);
  return decisionOf(snapshot, read, applyRules(snapshot, read));
}

function decisionOf(snapshot: Snapshot, read: Reader, { loaded, evidence, promotion }: Applied): Decision {
  const { base, head, files, pull } = snapshot;
  const registry = loaded.registry ?? defaultRegistryFile;
  const findings = ranked(promotion ? withoutIgnored(promotion.findings, registry) : loaded.findings);
  const checks = promotion?.checks ?? [];
  const otherChecks = promotion?.otherChecks ?? null;
  const approvals = promotion?.approvals ?? {
    required: 1,
    reasons: [],
    missing_approvers: [],
    counted: [],
    not_counted: [],
  };
  return {
    version: 1,
    ...decide(findings, otherChecks ? [...checks, otherChecks] : checks, approvals, !pull && requiresAllCi(registry)),
    change: {
      base: base.ref,
      base_sha: base.sha,
      head_sha: head.sha,
      files: files.length,
      digest: attachmentsOf({ registry, files }).digest,
    },
    pull_request: pull && { number: pull.number, url: pull.url, repository_url: pull.repositoryUrl, draft: pull.draft },
    registry: { path: loaded.path, source: loaded.source },
    agent: { written: Boolean(evidence?.signsOfAgent.length), reasons: evidence?.signsOfAgent ?? [] },
    risk: evidence?.requirements.risk ?? "low",
    evidence: { required: evidence?.requirements.evidence ?? [], attached: evidence?.attached ?? [] },
    checks,
    other_checks: otherChecks,
    findings,
    approvals,
    waivers: promotion?.waivers ?? [],
    lacking: [...read.lacking.keys()],
    gate_version: gateVersion,
  };
}

/** The change as the rules see it, or nothing where there is no registry to judge by. */
export function openChange(snapshot: Snapshot, read: Reader): { loaded: LoadedRegistry; change?: Change } {
  const loaded = loadRegistry(snapshot, read);
  return { loaded, change: loaded.registry && changeOf(snapshot, loaded.registry, read) };
}

interface Applied {
  loaded: LoadedRegistry;
  change?: Change;
  evidence?: Evidence;
  promotion?: Promotion;
}

function applyRules(snapshot: Snapshot, read: Reader): Applied {
  const { loaded, change } = openChange(snapshot, read);
  if (!change) return { loaded };
  const evidence = gatherEvidence(change);
  const results = judgeChecks(change, evidence);
  const declared = declarations(evidence);
  const lasting = settled(change, `persistence ${JSON.stringify(declared)}`, () =>
    persistenceFindings(change, declared),
  );
  const findings = [
    ...loaded.findings,
    ...wiringFindings(change),
    ...results.findings,
    ...evidenceFindings(change, evidence),
    ...safeguardFindings(
      change,
      results.checks.map(({ id }) => id),
      declared,
      lasting,
    ),
    ...lasting,
    ...settled(change, "roles", roleFindings),
    ...settled(change, "ledger", ledgerFindings),
  ];
  return {
    loaded,
    change,
    evidence,
    promotion: judgePromotion(
      change,
      evidence,
      { ...results, findings: withSeverities(findings, change.registry) },
      loaded.repair,
    ),
  };
}
