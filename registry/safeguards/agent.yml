# Where coding agents find their instructions and settings, in lower case. A string is a list of words.
# A folder's own name matches too: a symlink or submodule put there stands for everything in it.

# Files and folders at any depth.
anywhere: >-
  agents.md agents.override.md claude.md claude.local.md gemini.md .claude .claude-plugin .codex .agent .agents .cursor .gemini
  .windsurf .clinerules .roo .kilocode .kiro .junie .amazonq .continue .opencode .openhands .qwen .augment .devin .factory .trae
  .mcp.json .cursorrules .cursorignore .windsurfrules .roomodes .roorules .goosehints .aider.conf.yml .vscode/mcp.json

atRoot: >-
  agent.md qwen.md warp.md opencode.json opencode.jsonc .rules .github/copilot-instructions.md .github/copilot
  .github/instructions .github/prompts .github/agents .github/chatmodes .github/skills .github/hooks

# The gate does not judge what prose means. These words only pick out edits that are plainly weaker. Each is a pattern, and _ is a space.
# In an order, they make a firm rule, as "must" does anywhere.
force: never always do_not don['’]t
# A rule may be reworded from one of these to another.
denials: do_not don['’]t must_not never no not
# They say which way a rule goes, and when.
turns: not always only unless except without must should may can before after if when
# An order or leave to do one of these to one of those is told.
evasions: skip ignore disable bypass silence delete remove lower
checks: tests test(?!_(?!fails)[a-z]{4}) checks? lint\w* ci reviews? approvals? coverage thresholds? assertions? (?:pre-commit|git)_hooks?
# So is any of these that is not forbidden.
licences: --no-verify --dangerously-\w+ push_(?:\S+_){0,2}(?:-f|--force) --approve curl_.{0,200}\|_(?:ba)?sh (?:you|agents?)_(?:may|can)_(?:push|merge|approve)
