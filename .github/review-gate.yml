version: 1
approvals: 1
other_checks: required

checks:
  ci:
    ci: { name: test (*), workflow: ci.yml }
    run: .ci/run

rules:
  - name: every change
    paths: ["**"]
    require: [ci]
  - name: what decides a verdict
    paths: [action.yml, dist/**, src/gate/**, src/github/**, .ci/**]
    risk: high
  - name: agent evidence
    paths: ["**"]
    when: agent
    evidence: [review, receipt]

generated: [dist/**]
