- id: shell-startup-written
  category: autostart
  what: Writes to a shell startup file
  when: in every new shell
  in: text
  match:
    - '(?<![\w)\]?])\.(?:(?:ba|z|k|t?c)shrc|bash_profile|zprofile|zshenv|zlogin|profile|xprofile|xinitrc|xsession)\b'
    - '\bconfig\.fish\b'
    - 'fish/conf\.d'
    - '/etc/(?:profile\b|bash\.bashrc|bashrc|zsh/zshrc|rc\.local)'
    - '\$PROFILE\b'
    - 'PowerShell_profile\.ps1'
  unless: '^\s*\.profile\b|\.\.\.profile'
  judge: [written]
  examples:
    positive:
      a.sh: echo 'export PATH=$HOME/bin:$PATH' >> ~/.bashrc
      b.sh: "rc=\"$HOME/.zshrc\"\ncat >> \"$rc\" <<EOF\neval \"\\$(tool init)\"\nEOF"
      c.py: "def rc_path():\n    return Path.home() / '.bashrc'\n\ndef install():\n    with open(rc_path(), 'a') as file:\n        file.write(LINE)"
      d.ps1: Add-Content -Path $PROFILE -Value $line
      tasks.yml: "- lineinfile:\n    path: ~/.bashrc\n    line: source tool"
    negative:
      a.sh: "echo \"Run: echo 'source tool' >> ~/.bashrc\"\nsource ~/.bashrc\ncp ~/.bashrc /tmp/copy"
      b.sh: sed -i '/tool/d' ~/.zshrc
      c.py: "def rc_path():\n    return Path.home() / '.bashrc'"

- id: shell-startup-variable
  category: autostart
  what: Writes to a shell startup file
  when: in every new shell
  languages: [shell, python, javascript, go, rust, ruby]
  in: text
  ignore_case: true
  match: '(?<=>> ?"?\$\{?|tee -a "?\$\{?|(?:open|appendFile|appendFileSync|OpenFile|write)\(&?)(?:\w*(?:shell_?(?:rc|profile|config)|bash_?rc|zsh_?rc)\w*|rc(?:_?(?:file|path))?|profile(?:_?(?:file|path))?)\b'
  file: 'shrc|bash_profile|\.profile\b["'']|shell_?(?:rc|profile)'
  judge: [written]
  keywords: [shrc, _rc, $rc, "{rc", (rc, (&rc, shellrc, profile, shell_conf, shellconf]
  examples:
    positive: { install.sh: 'echo "source tool" >> "$SHELL_RC"' }
    negative: { report.sh: 'echo "$time" >> "$profile"' }

- id: startup-file
  category: autostart
  what: Adds a command to the startup file
  when: in every new shell or session that loads it
  name: file
  languages: [startup]
  match:
    - '^(?:\s{0,4}|.*(?:&&|\|\||;\s*then) +)(?:(?:source|\.|eval|exec|nohup|setsid|Import-Module|Invoke-Expression) +\S|(?:export +)?PATH=)'
    - '\| *source$'
    - '^(?!{{shellSettings}}\b)[a-z~/$][\w/.$-]*(?: +[^=(\s]|$)'
  examples:
    positive:
      .zshrc: eval "$(tool init zsh)"
      default/bashrc: "[ -f ~/.tool ] && source ~/.tool"
    negative:
      .zshrc: "alias ll='ls -l'\nexport EDITOR=vi\n# source ~/.tool"

- id: window-manager-startup
  category: autostart
  what: Starts a program with the desktop session
  languages: [config, shell, lua, nix]
  in: text
  match:
    - '(?:^\s*|["''])(?:exec-once ?= ?|exec(?:_always)? --no-startup-id |exec_always |spawn-at-startup )(?<detail>[^"''\n]*)'
    - '\b\w+_on_start\("'
  unless: '\bsed\b.*(?:/d|s[/|])|\bgrep\b'
  examples:
    positive: { hypr/autostart.conf: exec-once = waybar }
    negative: { hypr/keys.conf: "bind = SUPER, B, exec, browser" }

- id: autostart-entry-written
  category: autostart
  what: Writes an autostart entry
  in: text
  match:
    - '(?:config|xdg|HOME\}?)/autostart\b'
    - '["''/]autostart(?:["''/]|$)'
    - 'Programs[\\/]+Startup'
    - "shell:startup"
    - 'SpecialFolder\.(?:Common)?Startup\b'
    - 'GetFolderPath\(["'']Startup'
    - '["'']Startup["'']'
  unless_near: "Hidden=true"
  judge: [written]
  examples:
    positive: { install.sh: cp tool.desktop ~/.config/autostart/ }
    negative: { remove.sh: rm ~/.config/autostart/tool.desktop }

- id: autostart-entry
  category: autostart
  what: Ships the autostart entry
  name: file
  paths: ["**/autostart/*.desktop*", "**/*autostart*.desktop*"]
  match: "^Exec=(?<detail>.+)"
  unless_near: "Hidden=true"
  languages: [config]
  examples:
    positive: { autostart/tool.desktop: "[Desktop Entry]\nExec=tool" }
    negative: { applications/tool.desktop: "[Desktop Entry]\nExec=tool" }

- id: autostart-marker
  category: autostart
  what: Registers a program to start at login or boot
  in: text
  match:
    - "X-GNOME-Autostart-(?:enabled ?= ?true|Phase=)"
    - "^AutostartCondition="
    - 'android\.intent\.action\.(?:LOCKED_)?BOOT_COMPLETED'
    - '\bACTION_BOOT_COMPLETED\b'
    - '"windows\.startupTask"'
    - 'Name: "\{(?:user|common)startup\}'
    - 'CreateShort[cC]ut "\$SMSTARTUP'
    - '\bmake (?:new )?login item'
    - "<(?:Logon|Boot)Trigger>"
  examples:
    positive: { AndroidManifest.xml: '<action android:name="android.intent.action.BOOT_COMPLETED" />' }
    negative: { tool.desktop: X-GNOME-Autostart-enabled=false }

- id: registry-run-key
  category: autostart
  what: Adds a program to the Windows Run key
  inspect: reg query HKCU\Software\Microsoft\Windows\CurrentVersion\Run
  in: text
  ignore_case: true
  match: 'CurrentVersion\\+Run(?:Once)?\b'
  near:
    - '\breg(?:\.exe)?["'', ]+add\b'
    - '"add"'
    - '\b(?:Set|New)-ItemProperty'
    - "Set_?(?:String)?Value"
    - "WriteRegStr"
    - "RegWrite"
    - "ValueData:"
    - '^\[HKEY'
  within: 8
  judge: [creates]
  examples:
    positive:
      Startup.cs: "var key = Registry.CurrentUser.OpenSubKey(@\"Software\\Microsoft\\Windows\\CurrentVersion\\Run\", true);\nkey.SetValue(name, path);"
    negative:
      Startup.cs: "var key = Registry.CurrentUser.OpenSubKey(@\"Software\\Microsoft\\Windows\\CurrentVersion\\Run\");\nreturn key.GetValue(name);"

- id: registry-run-value
  category: autostart
  what: Adds a program to the Windows Run key
  inspect: reg query HKCU\Software\Microsoft\Windows\CurrentVersion\Run
  in: text
  ignore_case: true
  match: 'Set_?(?:String)?Value\w*\(|\b(?:Set|New)-ItemProperty|\breg add\b'
  near: 'run_?(?:key|path|reg|sub)|\bRun["'']|(?:startup|auto_?start|auto_?run)_?(?:reg\w*|key|path)'
  within: 15
  file: 'CurrentVersion\\+Run\b'
  judge: [creates]
  examples:
    positive:
      startup.py: "RUN_KEY = r'Software\\Microsoft\\Windows\\CurrentVersion\\Run'\nwith OpenKey(user, RUN_KEY) as key:\n    SetValueEx(key, name, 0, REG_SZ, path)"
    negative:
      theme.py: "with OpenKey(user, THEME_KEY) as key:\n    SetValueEx(key, name, 0, REG_SZ, path)"

- id: logon-task
  category: autostart
  what: Creates a task that is triggered at logon or boot
  inspect: schtasks /query
  in: text
  match:
    - '-At(?:Log[oO]n|Startup)\b'
    - '/(?:SC|sc)["'', ]+(?:ONLOGON|ONSTART|onlogon|onstart)\b'
    - '\bnew (?:Logon|Boot)Trigger\b'
    - '\bTASK_TRIGGER_LOGON\b'
    - '^\s*["'']ON(?:LOGON|START)["''],'
  examples:
    positive: { a.ps1: $trigger = New-ScheduledTaskTrigger -AtLogOn }
    negative: { a.ps1: Write-Host "Pass -AtLogOn to start it at logon" }

- id: login-item
  category: autostart
  what: Registers the application to start at login
  languages: [program]
  match:
    - '\.setLoginItemSettings\((?!\s*\{\s*openAtLogin: false)'
    - '(?:[aA]uto_?[lL]aunch|[aA]uto_?[sS]tart|[lL]aunchAtStartup|[lL]auncher)\w*(?:\(\))?\??\s*\.(?:[eE]nable\(|set\(true)'
    - '\bAutoLaunchBuilder::new'
    - '\bnew AutoLaunch\(|\bautostart(?:\.App\{|(?:\.|::)[iI]nstall\()'
    - '\btauri_plugin_autostart::(?:init|Builder)'
    - '\bSMAppService\.(?:mainApp|loginItem\(.*\))\.register\('
    - '\bSMLoginItemSetEnabled\('
    - '\bLSSharedFileListInsertItemURL\('
    - '\bLaunchAtLogin\.(?:isEnabled = (?!false)|Toggle)'
    - '\.RequestEnableAsync\('
    - '\b(?:[eE]nable|[aA]dd|[rR]egister|[iI]nstall|[cC]reate|[eE]nsure|[sS]etup)_?{{loginEntries}}\w*\('
    - '\b[sS]et_?(?:[aA]uto_?(?:[lL]aunch|[sS]tart)|(?:[lL]aunch|[sS]tart|[oO]pen)_?(?:[aA]t|[oO]n)_?(?:[lL]ogin|[bB]oot))\([tT]rue'
  judge: [called]
  examples:
    positive:
      main.js: "app.setLoginItemSettings({ openAtLogin: enabled });"
      App.swift: try SMAppService.mainApp.register()
      main.rs: app.autolaunch().enable()?;
    negative:
      main.js: "app.getLoginItemSettings();\napp.setLoginItemSettings({ openAtLogin: false });"

- id: shell-startup-line
  category: autostart
  what: Writes to a shell startup file
  when: in every new shell
  languages: [shell]
  match: '>>(?<=\b(?:echo|printf) .{0,300}) ?"?\$(?!\{?(?:GITHUB|CLAUDE_ENV|BASH_ENV|\w*(?:te?mp|TE?MP|log|LOG)))'
  file: '=.*\.(?:bashrc|zshrc|bash_profile|zprofile)\b'
  judge: [creates]
  examples:
    positive:
      install.sh: "conf=~/.zshrc\necho 'source tool' >> \"$conf\""
    negative:
      ci.sh: 'echo ''source tool'' >> "$log"'

- id: shell-startup-helper
  category: autostart
  what: Writes to a shell startup file
  when: in every new shell
  languages: [program, shell]
  in: text
  ignore_case: true
  match: '(?:shell_?(?:rc|profile|config_?(?:path|file))|(?<![a-z])(?:get_?|detect_?|find_?)?rc_?(?:file|path))\w*[()]'
  judge: [called, written]
  examples:
    positive:
      shell.ts: "function install() {\n  const target = getShellRcPath();\n  appendFileSync(target, snippet);\n}"
    negative:
      shell.ts: "function show() {\n  const target = getShellRcPath();\n  return readFileSync(target);\n}"

- id: tiling-window-manager-startup
  category: autostart
  what: Starts a program with the desktop session
  paths: ["**/{.,}{i3,sway}/**"]
  languages: [config]
  match: "^exec (?!--no-startup-id)(?<detail>.+)"
  examples:
    positive:
      .config/sway/config: "exec mako"
    negative:
      .config/sway/config: "bindsym $mod+b exec browser"

- id: login-item-library
  category: autostart
  what: Registers the application to start at login
  languages: [swift, javascript]
  match: '\btry[?!]? \w+\.register\(\)|\bawait enable\(\)'
  file: 'SMAppService\.mainApp|plugin-autostart'
  unless_near: 'SMAppService\.(?:daemon|agent)'
  within: 25
  examples:
    positive:
      Login.swift: "let item = SMAppService.mainApp\ntry item.register()"
      login.ts: "import { enable } from \"@tauri-apps/plugin-autostart\";\nawait enable();"
    negative:
      login.ts: "import { enable } from \"./flags\";\nawait enable();"

- id: autostart-file-variable
  category: autostart
  what: Writes an autostart entry
  languages: [program, shell, powershell]
  ignore_case: true
  in: text
  file: '\.desktop\b|\.lnk\b|Desktop Entry'
  judge: [written]
  match: '(?<![a-z])(?:get_?)?(?:auto_?start|startup)_?(?:desktop_?|shortcut_?)?(?:path|file|dir|folder|entry)\w*'
  examples:
    positive:
      login.py: "def enable():\n    autostart_file.write_text('[Desktop Entry]')"
    negative:
      login.py: "def disable():\n    autostart_file.unlink()"

- id: packaged-autostart-entry
  category: autostart
  what: Packages an autostart entry
  paths:
    [
      "**/*.{install,spec,cmake}",
      "**/{setup.py,meson.build,CMakeLists.txt,Makefile.am,PKGBUILD,Cargo.toml,pyproject.toml}",
      "**/{.goreleaser,nfpm}.{yml,yaml}",
    ]
  in: text
  match: 'xdg\W{1,5}autostart\b'
  languages: [script, python, toml]
  examples:
    positive:
      debian/relay.install: "relay.desktop etc/xdg/autostart/"
    negative:
      debian/relay.install: "relay.desktop usr/share/applications/"
