# Signs that a pull request was written by a coding agent. A registry's `agents` adds to these.
# Letter case is ignored, and * matches anything.
authors:
  - Copilot
  - copilot[bot]
  - copilot-swe-agent[bot]
  - claude[bot]
  - anthropic-code-agent[bot]
  - chatgpt-codex-connector[bot]
  - openai-code-agent[bot]
  - codex[bot]
  - cursor[bot]
  - cursoragent
  - devin-ai-integration[bot]
  - google-labs-jules[bot]
  - amazon-q-developer[bot]
  - codegen-sh[bot]
  - factory-droid[bot]
  - opencode-agent[bot]
  - openhands-agent
  - sweep-ai[bot]
branches: [codex/, claude/, copilot/, cursor/, devin/, jules/, openhands/, opencode/, sweep/]
trailers:
  - "Co-authored-by: *<noreply@anthropic.com>"
  - "Co-authored-by: *<noreply@openai.com>"
  - "Co-authored-by: *<codex@openai.com>"
  - "Co-authored-by: *<cursoragent@cursor.com>"
  - "Co-authored-by: *<*@aider.chat>"
  - "Co-authored-by: *<amp@ampcode.com>"
  - "Co-authored-by: *<openhands@all-hands.dev>"
  - "Co-authored-by: *<noreply@opencode.ai>"
  - "Co-authored-by: copilot-swe-agent[bot]*"
  - "Co-authored-by: claude[bot]*"
  - "Co-authored-by: devin-ai-integration[bot]*"
  - "Co-authored-by: google-labs-jules[bot]*"
  - "*Generated with [Claude Code]*"
  - "Claude-Session: *"
  - "Agent-Logs-Url: *"
  - "Assisted-by: *"
  - "Generated-by: *"
labels: [agent-written, ai-generated, codex, claude-code-assisted]
commit_authors: []
descriptions: []
