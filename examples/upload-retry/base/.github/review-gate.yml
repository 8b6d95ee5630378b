version: 1
checks:
  unit: { ci: test, run: node --test }
  rollback: { manual: The migration can be rolled back }
rules:
  - name: source
    paths: ["src/**"]
    require: [unit]
  - name: database
    paths: ["migrations/**"]
    require: [rollback]
    risk: high
  - name: agent evidence
    paths: ["**"]
    when: agent
    evidence: [review, receipt]
