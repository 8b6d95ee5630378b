version: 1
approvals: 1

checks:
  ci:
    ci: { name: test (*), workflow: ci.yml }
    run: .ci/run

rules:
  - name: every change
    paths: ["**"]
    require: [ci]
  - name: what decides a verdict
    paths: [action.yml, dist/**, src/actions/**, src/gate/**, src/github/**, src/action/**, .ci/**]
    risk: high
  - name: agent evidence
    paths: ["**"]
    when: agent
    evidence: [review, receipt]

generated: [dist/**]
