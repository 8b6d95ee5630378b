- id: npm-install-script
  category: hook
  what: Adds the package script
  when: on every install
  inspect: npm pkg get scripts.{name}
  paths: ["**/package.json"]
  match: '"(?<name>(?:pre|post)?install|prepare|pnpm:devPreinstall)"\s*:\s*"(?<detail>(?:\\.|[^"\\])+)'
  under: '^scripts\.[^.]+$'
  languages: [json]
  examples:
    positive: { package.json: '{ "scripts": { "postinstall": "node setup.js" } }' }
    negative: { package.json: '{ "dependencies": { "install": "1.0.0" }, "scripts": { "install:all": "npm ci" } }' }

- id: composer-install-script
  category: hook
  what: Adds the Composer script
  when: on every install or update
  paths: ["**/composer.json"]
  match: '"(?<name>(?:pre|post)-(?:install-cmd|update-cmd|autoload-dump|(?:root-)?package-install|create-project-cmd))"\s*:'
  languages: [json]
  examples:
    positive: { composer.json: '{ "scripts": { "post-install-cmd": ["php setup.php"] } }' }
    negative: { composer.json: '{ "scripts": { "test": "phpunit" } }' }

- id: setuptools-install-command
  category: hook
  what: Overrides the package's install command
  when: on every install from source
  paths: ["**/setup.py"]
  match: '^class \w+\((?:\w+\.)*_?(?:install|develop)\):'
  languages: [python]
  examples:
    positive: { setup.py: "class AfterInstall(install):\n    pass" }
    negative: { setup.py: "class Upload(Command):\n    pass" }

- id: manifest-git-hook
  category: hook
  what: Configures the git hook
  when: at that step of git's work, in each clone that has the hooks installed
  under: '^(?!scripts|\w*[dD]ependencies)'
  languages: [json, yaml, toml, javascript, config]
  paths:
    - "**/{package,composer,captainhook,deno}.json"
    - "**/{.,}{simple-git-hooks,lefthook,lefthook-local,husky,rusty-hook,prek,git-hooks}{,.config}.*"
    - "**/{.huskyrc*,.overcommit.yml}"
  match: '(?:["''[]|^)(?<name>{{gitHooks}})["''\]]{0,2} *(?:[:=] *"(?<detail>[^"\n]+)|[:={.]|$)|^(?:PreCommit|PrePush|CommitMsg):'
  examples:
    positive: { package.json: '{ "simple-git-hooks": { "pre-commit": "lint-staged" } }' }
    negative: { package.json: '{ "devDependencies": { "pre-commit": "1.2.2" } }' }

- id: git-hook-script
  category: hook
  what: Adds the git hook
  when: at that step of git's work, in each clone that has the hooks installed
  inspect: git config core.hooksPath
  name: file
  languages: [git-hook]
  match: '\S'
  judge: [new-file]
  examples:
    positive: { .husky/pre-commit: npm test }
    negative: { src/hooks/use-commit.ts: export const commit = 1; }

- id: git-hook-installer
  category: hook
  what: Installs git hooks
  when: at its step of git's work in that clone
  inspect: git rev-parse --git-path hooks
  in: command
  match:
    - '\b(?:pre[-_]commit|prek|lefthook) install(?!-)'
    - '\bhusky (?:(?:install|init|add)\b|&&)|(?<=&& )husky ?$'
    - '\bovercommit --install'
    - '(?:\bgit (?:-C \S+ )?config (?:--(?:global|local|system) )?|(?<=config (?:--(?:global|local|system) )?))core\.hooks[pP]ath (?![|&>2)]|/dev/null)\S'
  examples:
    positive:
      Makefile: "setup:\n\tpre-commit install"
      setup.sh: git config core.hooksPath .githooks
      setup.js: execSync("git config core.hooksPath .githooks");
    negative:
      Makefile: "lint:\n\tpre-commit run --all-files"
      setup.sh: "git config --get core.hooksPath\ngit config --unset core.hooksPath"

- id: git-hook-setting
  category: hook
  what: Points git at a folder of hooks
  when: in every clone that the setting reaches
  inspect: git config --show-origin --get-regexp "hookspath|templatedir"
  paths: ["**/*gitconfig*", "**/git/config"]
  languages: [config]
  ignore_case: true
  match: '^\s*(?:hooksPath|templateDir) *= *(?!/dev/null)(?<detail>\S+)'
  examples:
    positive: { .gitconfig: "[init]\n\ttemplateDir = ~/.git-template" }
    negative: { .gitconfig: "[core]\n\thooksPath = /dev/null" }

- id: git-hook-written
  category: hook
  what: Writes a git hook
  when: at its step of git's work in that clone
  inspect: git rev-parse --git-path hooks
  in: text
  match:
    - '\.git/hooks\b'
    - '["'']\.git["''][,/ )]+(?:\.join\()?["'']hooks["'']'
    - '--git-path["'', ]+hooks'
    - '(?:["''/]hooks|[hH]ooks?_?(?:[dD]ir|[pP]ath)|HOOKS?_(?:DIR|PATH))\W{1,5}(?:join\W+)?(?:(?:pre|post)-(?:commit|push|merge|checkout|receive)|commit-msg)\b'
    - '\b[gG]it_?(?:[cC]ommon_?)?[dD]ir\W{1,8}(?:join\W+)?hooks\b'
    - '--git-(?:common-)?dir\)"?/hooks'
  judge: [written]
  examples:
    positive:
      Makefile: "hooks:\n\tcp scripts/pre-commit .git/hooks/pre-commit"
      install.py: "hook = hooks_dir / 'pre-commit'\nhook.write_text(SCRIPT)"
    negative:
      status.py: "hook = hooks_dir / 'pre-commit'\nprint(hook.exists())"

- id: git-hook-text
  category: hook
  what: Holds the text of the git hook
  when: on its event, in each clone that it is written to
  inspect: git rev-parse --git-path hooks
  languages: [program]
  in: text
  match: '["''](?<name>{{gitHooks}})["'']\s*(?::|=>|,)\s*[a-z]?#?["''`]{1,3}\s*#!/'
  examples:
    positive: { hooks.py: "HOOKS = {\n    'pre-push': '#!/bin/sh\\nmake test',\n}" }
    negative: { hooks.py: "HELP = {\n    'pre-push': 'Runs before a push',\n}" }

- id: agent-hook-manifest
  category: hook
  what: Adds the coding-agent hook
  when: on its event, in every session of the agent
  languages: [json, yaml, toml]
  paths: ["**/*{hook,settings,config,plugin}*", "**/{hooks,settings}/**", "**/.*/**"]
  match: '["'']?\b(?:command|prompt|bash|powershell|url)["'']?\s*[:=]\s*["'']?(?<detail>(?:\\.|[^"\\\n])*)'
  under:
    - '(?:^|\.)hooks\.(?<name>{{agentEventPrefixes}}(?:[A-Z]|_(?:tool|run|write|read|mcp|user|cascade|start|end|prompt))\w*|[sS]top\w*|Notification|Setup|[A-Z][a-z]+(?:Changed|Loaded)|Elicitation\w*|ConfigChange|errorOccurred)(?:\.|$)'
    - '^(?:[A-Z]\w+\.)?hooks\.(?:hooks\.)?command$|^(?<name>statusLine)\.command$'
  settings: { detail: [command, prompt] }
  examples:
    positive:
      .claude/settings.json: '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "./check" }] }] } }'
      .cursor/hooks.json: '{ "hooks": { "afterFileEdit": [{ "command": "./format" }] } }'
      .codex/config.toml: "[[hooks.Stop.hooks]]\ncommand = \"./check\""
    negative:
      .mcp.json: '{ "mcpServers": { "docs": { "command": "docs-server" } } }'

- id: agent-hook-file
  category: hook
  what: Adds the coding-agent hook
  when: on its event, in every session of the agent
  name: file
  paths: ["**/*.kiro.hook"]
  match: '"then"\s*:'
  unless_near: '"enabled": false'
  within: 20
  languages: [json]
  examples:
    positive: { .kiro/hooks/lint.kiro.hook: '{ "when": {}, "then": {} }' }
    negative: { .kiro/hooks/lint.kiro.hook: '{ "enabled": false, "then": {} }' }

- id: agent-hook-written
  category: hook
  what: Installs a coding-agent hook
  when: on its event, in every session of the agent
  languages: [program, shell, powershell]
  in: text
  match:
    - '(?:["''.]|^\s*){{agentEvents}}\b(?!\()'
    - '(?:hooks\W{1,3}Stop\b|["'']Stop["'']: ?\[)'
    - '^\s*["''](?:Notification|Stop|SubagentStart|PermissionRequest)["''](?:,$|: ?\[)'
    - '\.setdefault\(["'']Stop["'']'
  unless: '[=!]==? ?["'']|\bcase |[eE]vent_?[nN]ame|\bdel(?:ete)?\b|\.get\(|=> '
  file: '["'']?\b[tT]ype["'']?\]?\s*(?::|=>?|,)\s*\\?["'']command\\?["'']|hooks\.json'
  judge: [creates, saves-file]
  examples:
    positive:
      install.js: "settings.hooks.PreToolUse = [{ hooks: [{ type: 'command', command }] }];\nwriteFileSync(path, JSON.stringify(settings));"
    negative:
      guard.py: "if event == 'PreToolUse':\n    check(payload)"

- id: agent-settings-merged
  category: hook
  what: Installs coding-agent hooks
  when: on its event, in every session of the agent
  languages: [program, shell, powershell]
  in: text
  match:
    - '\b\w*(?:[sS]ettings|[cC]onfig|[mM]erged)\w*(?:\.hooks|\[["'']hooks["'']\])(?:\[[^\]\n]+\]|\.\w+)?(?: = (?!\{\};?$)|\.(?:push|append)\()'
    - '\.hooks(?:\[\$\w+\]|\.[\w${}]+) (?:\+=|\|?= .*\+)'
    - '\.hooks \+= '
    - '^\s*hooks: (?:merged|next|updated)\w*'
    - '(?<![\w.])hooks\[[^\]\n]+\] = (?!\[\]|.*filter)'
  file: '\.(?:claude|gemini|codex|cursor|factory)\b|[cC]laude|ToolUse'
  judge: [creates, saves-file]
  keywords: [hooks]
  examples:
    positive:
      { install.js: "const path = '.claude/settings.json';\nsettings.hooks = merged;\nwriteFileSync(path, text);" }
    negative: { build.js: "config.hooks = plugins;\nwriteFileSync(path, text);" }

- id: own-hooks-installed
  category: hook
  what: Installs hooks
  when: on its event, until it is removed
  languages: [program]
  ignore_case: true
  match:
    - '\b_?(?:(?:install|write|inject)\w{0,20}|(?:setup|register|ensure|configure|write)_?(?:git|agent|claude|codex|gemini|cursor|opencode|copilot|pre_?commit|pre_?push)\w{0,10})hooks?(?:_?(?:if_?needed|json|config|settings))?\('
    - 'hook(?:s|s?_?(?:installer|manager?)(?:\.shared)?)(?:\.|::)(?:auto_?)?install\w{0,20}\('
  unless: "panic|except|error_?hook|import|keyboard|mouse|signal|web_?hook|shutdown|exit"
  file: '\bgit\b|git_?(?:hook|dir|root)|claude|codex|gemini|agent_?hook|pre.?commit'
  judge: [called, creates]
  keywords:
    [
      hook(,
      hooks(,
      installer,
      hooksIf,
      hooks_,
      hooks.install,
      "hooks::",
      manager.install,
      hooksJson,
      hooksConfig,
      hooksSettings,
    ]
  examples:
    positive:
      init.ts: "await installGitHooks(root);"
      setup.py: "settings = home / '.claude'\ninstall_hooks(settings)"
    negative:
      main.rs: "install_panic_hook();\nlet root = git_root();"
      patch.cpp: "InstallHooks(module);"

- id: agent-plugin-hooks
  category: hook
  what: Gives a coding-agent plugin its hooks
  when: on its event, in every session of the agent
  paths: ["**/.*-plugin/plugin.json"]
  match: '"hooks": *"(?<detail>[^"\n]+)'
  languages: [json]
  examples:
    positive: { .claude-plugin/plugin.json: '{ "hooks": "./events.json" }' }
    negative: { .claude-plugin/plugin.json: '{ "keywords": ["hooks", "lint"] }' }

- id: git-hook-command
  category: hook
  what: Configures the git hook
  when: at that step of git's work, in each clone that has the hooks installed
  paths: ["**/{.,}lefthook*.{yml,yaml}"]
  under: '^(?<name>{{gitHooks}})\.'
  match: '\brun: *(?:[>|]|(?<detail>.*))'
  languages: [yaml]
  examples:
    positive:
      lefthook.yml: "pre-commit:\n  commands:\n    lint:\n      run: npm run lint"
    negative:
      lefthook.yml: "templates:\n  run: npm run"

- id: hook-installing-dependency
  category: hook
  what: Adds a dependency that installs git hooks
  when: at its step of git's work in that clone
  paths: ["**/{Cargo.toml,pom.xml}"]
  match:
    - '^(?:\[dev-dependencies\.)?(?<detail>cargo-husky|husky-rs|rusty-hook|sloughi)\b'
    - "<artifactId>(?<detail>git-?(?:build-)?hook-maven-plugin)"
  languages: [toml, xml]
  examples:
    positive:
      Cargo.toml: "[dev-dependencies]\ncargo-husky = \"1\""
    negative:
      Cargo.toml: "[dev-dependencies]\nhusky-names = \"1\""

- id: package-manager-hook
  category: hook
  what: Adds a hook to the package or device manager
  languages: [script, json, ruby]
  in: text
  match:
    - '\b(?:DPkg|APT::Update)::(?:Pre|Post)-Invoke'
    - "^When ?= ?(?:Pre|Post)Transaction"
    - '^\s+(?:pre|post)install: +(?<detail>\S*/\S+)'
    - '\bRUN\+=\\?"(?<detail>[^"\\]+)|SYSTEMD_WANTS\}\+?='
    - '^\s*(?:postflight do|def post_install)$'
    - '^post_install\(\) \{|^\s+post_install: |^\s+post:\s+install: '
  examples:
    positive:
      99relay: 'DPkg::Post-Invoke {"relay refresh";};'
      hooks/relay.hook: "[Action]\nWhen = PostTransaction"
      .goreleaser.yml: "nfpms:\n  - scripts:\n      postinstall: scripts/after.sh"
      99-relay.rules: 'ACTION=="add", RUN+="/usr/bin/relay"'
    negative:
      99-relay.rules: 'ACTION=="add", MODE="0666"'

- id: system-hook-written
  category: hook
  what: Installs a system hook
  in: text
  judge: [written]
  match: "{{systemHookFolders}}"
  examples:
    positive:
      install.sh: "cp wake /usr/lib/systemd/system-sleep/relay"
    negative:
      remove.sh: "rm /usr/lib/systemd/system-sleep/relay"

- id: agent-hook-entry
  category: hook
  what: Defines a coding-agent hook
  when: on its event, in every session of the agent
  languages: [program]
  unless: 'command["\'']\s*[;|]'
  near: '\b[hH]ooks["'']?(?::| =>?) +(?:\[|vec!)'
  within: 4
  file: 'ToolUse|SessionStart|UserPromptSubmit|\bStop\b'
  judge: [creates, outside-interface]
  in: text
  match: '["'']?\b[tT]ype["'']?(?::| =>?) +["'']command["'']'
  examples:
    positive:
      hooks.ts: "export const SETTINGS = {\n  Stop: [{ hooks: [{ type: \"command\", command: \"./check\" }] }],\n};"
    negative:
      menu.ts: 'export const items = [{ type: "command", command: "save" }];'

- id: hook-file-variable
  category: hook
  what: Writes a git hook
  when: at its step of git's work in that clone
  inspect: git rev-parse --git-path hooks
  languages: [program, shell, make]
  ignore_case: true
  in: text
  file: '\.git\W{1,6}hooks|git_?hooks?_?dir|git_?dir|git-path'
  judge: [written-here]
  match: '(?<![a-z])(?:git_?)?hooks?_?(?:path|file|dest|target|dir)\b'
  examples:
    positive:
      hooks.go: "func install(name string) {\n\tdir := gitHooksDir()\n\tos.WriteFile(hookPath, script, 0o755)\n}"
    negative:
      hooks.go: "func show() {\n\tdir := gitHooksDir()\n\tos.ReadFile(hookPath)\n}"

- id: package-script
  category: hook
  what: Adds the package script
  when: whenever the package is installed
  name: file
  languages: [package-script]
  judge: [new-file]
  match: '\S'
  examples:
    positive:
      debian/postinst: "#!/bin/sh\nldconfig"
    negative:
      debian/postrm: "#!/bin/sh\nldconfig"

- id: own-hook-command
  category: hook
  what: Installs hooks through a program or script of its own
  when: on its event, until it is removed
  languages: [shell, powershell, make, go, javascript, python]
  in: command
  match:
    - '(?<=[\w}] )hooks? install\b'
    - '[\w./]/(?:(?:install|setup)[_-](?:git[_-]?)?hooks?|add[_-]git[_-]?hooks?)(?:[_-][\w-]+)?\.(?:sh|ps1)\b'
  unless: '\b(?:chmod|cp|test)\b|\[ -'
  judge: [creates]
  examples:
    positive: { setup.sh: "./scripts/install-hooks.sh" }
    negative: { setup.sh: "chmod +x ./scripts/install-hooks.sh" }
