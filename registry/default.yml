# Applies to a repository that has no .github/review-gate.yml: one approval, every signal,
# evidence validated when attached, and whatever CI ran on the head must finish without failing.
version: 1
approvals: 1
other_checks: required
