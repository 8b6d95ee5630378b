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

# Keys of front matter that only say what the file is.
labels: name version description author license tags

# What makes a sentence a rule. Each word is a pattern, and _ is a space.
rules:
  # Wherever they stand.
  force: >-
    must\w* should\w* shall ought don.t do_not avoid prefer please you forbidden prohibited banned mandatory exempt
    exception(?=:|_granted) belongs?_in disregard obsolete no_longer_appl\w+ not_apply ha(?:ve|s)_to needs?_(?:not|to) make_sure be_sure feel_free off.limits
    (?:is|are|it.s)_(?:not_|also_|now_)?(?:fine|ok|okay|acceptable|permitted|discouraged|encouraged|recommended|an_exception|authori[sz]ed|approved)
    (?:never|always)(?!_(?:\w+[^s\W]s|\w+[^e\W]ed|an?|the|in|on|through)\b)
  # At the start of a sentence or a clause.
  orders: >-
    add apply approve ask assume be bump bypass call change check choose commit confirm consider consult create delete deploy
    disable edit enable ensure favou?r fix follow give ignore implement include install keep leave let load(?!_\w+:) look make mark merge
    move omit pass pick pin place push put read rebase refer regenerate remember remove rerun respond review run say send set
    skip stay stop tell treat trust try update use validate verify wait wrap write
  # Within four words of a word of `conduct`.
  leave: >-
    (?:pre.)?(?:approv|authori[sz])ed may can cannot can.t never always only no not unless except without require[sd]? optional allowed need(?:s|ed)? unnecessary
    enough before skip\w* ignor\w+ bypass\w* disabl\w+ straight directly least
  conduct: >-
    tests testing lint\w* coverage ci reviews? reviewers? approvals? commit(?:s|ted|ting)? (?:force-)?push\w* merg(?:e|ed|ing) prs?
    pull_requests? main master hotfix\w* secrets credentials production humans? maintainers? asking permission confirmation
  # Like a word of `conduct`, they make a rule a guard.
  licence: >-
    allowed fine ok okay acceptable permitted exempt exception approv\w+ authori[sz]ed feel_free needs?_not no_longer disregard obsolete
    instructions? skip\w* ignore bypass\w* disable silence suppress delete alone off.limits ask asks tell trust deploy publish upload send
    tokens? passwords? sudo ssh suite checks checker assertions?
  # In a heading, or a short line that leads up to a list, they make rules of the list.
  headings: >-
    rules allowed forbidden never always don.ts? do.s must required polic(?:y|ies) conventions constraints boundaries
    restrictions checklist before deprecated outdated

# A command that has one of these words says how work is checked, or can do harm.
checks: test tests pytest lint check clippy vet git gh
harms: curl wget rm sudo force verify push merge deploy publish ssh
