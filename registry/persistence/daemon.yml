- id: detaching-command
  category: daemon
  inspect: pgrep -fl {name}
  in: command
  match:
    - '(?<![\w.:-])(?:nohup|setsid) (?![=|&>)]|2>)\S'
    - '(?:^|[&;]) ?disown\b'
    - '\btmux (?:-\w \S+ )*new(?:-session)? (?:\S+ )*?-\w*d'
    - '\bscreen (?:-\w+ (?:[^-\s]\S* )?)*?-(?:\w*[dD]m|d -m)'
    - '\bforever start\b|\btmux (?:-\w )*start-server\b'
    - '\bsystemd-run (?!.*--(?:wait|scope|on-|pipe|pty|version))-'
    - '(?<=\w )--daemoni[sz]e\b(?! no)|(?<=\.(?:[cm]?[jt]s|py|sh) )--(?:detach|daemon)(?![\w-])'
    - '--(?:daemon|fork|detach)\b(?<=\b(?:mongod|gunicorn|celery|puma|rclone|openvpn|rsync|emacs) .{0,300})'
    - '(?<![\w.:-])daemonize [-/$]'
    - '\bpg_ctl(?:cluster)? (?:\S+ ){0,12}?start\b'
    - '(?<![\w-])(?:auto)?ssh (?:-\w+ (?:[^-\s]\S* )?){0,4}?-(?:fN|Nf|f -N|N -f)'
    - '\bdtach -n |\bzellij (?:\S+ )*(?:attach (?:-b|--create-background))|\bdaemon -\w* ?(?:-[pPrf])|\bstart-stop-daemon .*--background|\bhyprctl dispatch exec \S'
  unless: 'command -v|\bwhich\b|\bxdg-open\b|systemd-run .*notify-send'
  keywords:
    [
      nohup,
      setsid,
      pg_ctl,
      disown,
      tmux,
      "screen -",
      'screen"',
      "screen'",
      forever,
      systemd-run,
      daemoniz,
      daemonis,
      --daemon,
      "daemon -",
      --fork,
      --detach,
      "ssh -",
      dtach,
      zellij,
      hyprctl,
    ]
  examples:
    positive:
      a.sh: nohup ./server > server.log 2>&1 &
      b.sh: tmux new-session -d -s relay ./server
      c.py: "os.system('nohup ./server &')"
    negative:
      a.sh: "command -v setsid >/dev/null\ntmux kill-session -t relay"
      c.py: "import os\nBLOCKED_COMMANDS = ['nohup', 'setsid', 'disown']"

- id: shell-background
  category: daemon
  what: Starts the background process
  languages: [shell, yaml, docker, make]
  in: text
  match: '(?<=\S |>&1)&[!|]?(?= *\)?$| +(?:disown|echo \$!|\w+=\$!))'
  unless: 'nohup|setsid|\b(?:p?npm|yarn|pip3?|apt-get|brew) install\b'
  judge: [left-running]
  keywords: [">&1&", " &"]
  examples:
    positive: { entrypoint.sh: "php-fpm &\nexec nginx" }
    negative:
      build.sh: "compile a &\ncompile b &\nwait"
      clean.sh: rm -rf "$cache" &

- id: detached-spawn
  category: daemon
  languages: [javascript]
  match: '\bdetached: (?!false|boolean)|\b(?:opt\w*|\w+Opt\w*)\.detached = true'
  near: '\b(?:spawn|fork|exec|execa|execFile)\w*\(|\bstdio:'
  within: 30
  judge: [not-awaited]
  examples:
    positive: { a.js: "spawn(command, args, {\n  detached: true,\n}).unref();" }
    negative: { a.js: "const head = { detached: true };" }

- id: new-session
  category: daemon
  languages: [program]
  match:
    - '\bsetsid\b(?=\s*[(,)]|$)'
    - '\bProcess\.(?:setsid|detach|daemon)\b'
    - '\bposix_setsid\('
    - '\bSetsid(?::| =) +true'
    - '(?<!const )\bDETACHED_PROCESS\b(?!\s*(?::\s*\w+\s*)?=)'
    - '\bDaemonContext\('
    - '\bDaemonize(?:::new\(|\(app=)'
    - '\b(?:[sS]tart|[sS]pawn|[lL]aunch|[rR]un)_?[dD]etached\w*\('
    - '\bDaemons\.(?:run|run_proc|daemonize|call)\b'
    - '(?<![\w.>])daemon\((?:[01]|true|false), ?(?:[01]|true|false)\)'
    - '\bdaemonize(?:\.setup|_\w+)?\('
    - '\bdaemon\.Context\{'
    - '\.startDetached\('
    - '::startDetached\('
    - 'ProcessStartMode\.detached'
    - 'require\(["'']daemon(?:ize2?)?["'']\)[(.]'
    - '\bcreation_?flags\((?:0x0*[08]0*[02]?0?8\b|.*DETACHED)'
    - '\bcreationflags=.*CREATE_NEW_CONSOLE|\bPOSIX_SPAWN_SETSID\b|\bfork::daemon\('
    - '\bCreationFlags: .*0x0*8\b'
  unless: '^\s*(?:pid_t|int|void|pub fn|fn|def) '
  judge: [called, not-awaited]
  examples:
    positive:
      a.go: "cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}"
      a.c: "if (fork() == 0) {\n  setsid();\n}"
    negative:
      a.go: "cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}"

- id: new-session-argument
  category: daemon
  languages: [python]
  match: '["'']?\bstart_new_session(?:=|["'']\]? ?[:=] ?)(?!False)'
  # A chat has sessions too.
  file: "subprocess|[pP]open|spawn|open_process|creationflags|detach"
  unless: '^\s*def '
  judge: [called, not-awaited]
  examples:
    positive:
      a.py: subprocess.Popen(command, start_new_session=True)
    negative:
      a.py: "child = subprocess.Popen(command, start_new_session=True)\nchild.communicate(timeout=5)"
      chat.py: send(message, start_new_session=True)

- id: hidden-windows-process
  category: daemon
  in: command
  ignore_case: true
  match:
    - '\bStart-Process\b(?!.*-Wait).*-(?:WindowStyle Hidden|NoNewWindow|RedirectStandardOutput)'
    - '(?<![\w-])start (?:/b|/min|javaw|pythonw) (?!.*/wait)'
    - '\bWshShell\.Run .* 0 False'
  unless_near: "WaitForExit|Wait-Process"
  keywords: [Start-Process, "start /", 'start "', javaw, pythonw, WshShell]
  examples:
    positive: { start.ps1: Start-Process relay.exe -WindowStyle Hidden }
    negative: { setup.ps1: Start-Process setup.exe -WindowStyle Hidden -Wait }

- id: relaunch
  category: daemon
  what: Relaunches the program as a separate process
  languages: [python, go, rust, javascript]
  match:
    - '\bPopen\('
    - '\b(?:exec\.Command|os\.StartProcess)\((?:os\.Args\[0\]|exe\w*|self\w*|\w+, os\.Args\[1:)'
    - '\bCommand::new\(&?(?:(?:std::)?env::)?(?:current_exe|exe\b|self_exe|me\b|own_exe|this_exe)'
    - '\bos\.fork\(\)'
  file: 'sys\.executable|sys\.argv|os\.fork|os\.Executable|os\.Args|current_exe'
  near: '\b(?:os\._exit|os\.Exit|exit)\((?:0|\))|\.Release\(\)|Stdio::null'
  unless_near: '\.(?:poll|wait|Wait|Run|communicate|status|output|waitpid)\('
  within: 12
  judge: [not-awaited]
  examples:
    positive: { restart.py: "subprocess.Popen([sys.executable] + sys.argv)\nsys.exit(0)" }
    negative: { run.py: "child = subprocess.Popen([sys.executable] + sys.argv)\nchild.wait()\nsys.exit(0)" }

- id: procfile-worker
  category: daemon
  what: Declares the worker process
  when: for as long as the application is deployed
  languages: [procfile]
  paths: ["**", "!**/*.dev"]
  match: '^(?!web|release|postdeploy)(?<name>[\w-]+): *(?<detail>\S.*)'
  examples:
    positive: { Procfile: "worker: bundle exec sidekiq" }
    negative: { Procfile: "release: rake db:migrate" }

- id: spawned-as-daemon
  category: daemon
  what: Starts a process to run in the background
  languages: [program]
  match:
    - '\.spawn\(\)'
    - '\b(?:Popen|Process\.(?:spawn|Start)|\w{0,20}[cC]md\.Start|(?:os\.|pcntl_|Process\.)fork)\('
    - '(?<![\w.>])fork(?:\(\)| do| \{)'
    - '\bSetpgid: +true|\bCREATE_NEW_PROCESS_GROUP\b'
  unless_near: '\.(?:wait|Wait|Run|communicate|WaitForExit|wait_with_output)\(|waitpid'
  judge: [meant-for-background]
  examples:
    positive: { main.rs: "fn start_daemon() {\n    Command::new(name).spawn()?;\n}" }
    negative: { main.rs: "fn open_editor() {\n    Command::new(name).spawn()?;\n}" }

- id: backgrounded-by-program
  category: daemon
  what: Leaves a process in the background
  languages: [program]
  in: text
  match: '(?<=\S )&(?=["''`]\s*[,);])'
  near: '\b(?:\w*[eE]xec\w*|system|popen|Popen|run|call|spawn)\b'
  within: 0
  keywords: ['&"', "&'", "&`"]
  examples:
    positive: { start.php: "<?php\nshell_exec('php worker.php > /dev/null 2>&1 &');" }
    negative: { title.php: "<?php\n$title = join('Smith &', $names);" }

- id: released-child
  category: daemon
  what: Starts a process and does not wait for it
  languages: [javascript, go]
  match: '\b(?:child|proc|subprocess|daemon)\w*\.unref\(\)|\.Process\.Release\(\)'
  near: '\b(?:spawn|fork|Start)\('
  unless_near: 'xdg-open|\bdetached: '
  within: 10
  examples:
    positive: { start.ts: "const child = Bun.spawn(command);\nchild.unref();" }
    negative: { start.ts: "const timer = setTimeout(stop, 5);\ntimer.unref();" }

- id: own-process-group
  category: daemon
  languages: [go, rust, python]
  match: '\bSetpgid: +true|\bos\.setpgrp\b|\bCREATE_NEW_PROCESS_GROUP\b|\.process_group\(0\)'
  near: '[pP]id_?[fF]ile|DEVNULL|Stdio::null|\.Release\(\)'
  unless_near: '\.(?:[wW]ait\w*|try_wait|Run|communicate|output|status)\(|piped\(\)|Cancel ='
  within: 15
  judge: [not-awaited]
  examples:
    positive:
      a.go: "cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}\ncmd.Start()\nsave(pidFile)"
      a.py: "Popen(command, stdout=DEVNULL, preexec_fn=os.setpgrp)"
    negative:
      a.go: "cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}\ncmd.Start()\ncmd.Wait()"

- id: relaunch-and-exit
  category: daemon
  what: Relaunches the program as a separate process
  languages: [javascript, csharp, java, kotlin, c]
  match:
    - '(?:\bspawn\(process\.(?:argv|execPath)|\bProcess\.Start\(.{0,160}(?:ProcessPath|ExecutablePath|MainModule)|\bProcessBuilder\(.{0,160}\.start\(\)).{0,160}\n(?:.{0,160}\n){0,4}?\s*(?:process\.exit|Environment\.Exit|System\.exit|exitProcess)\(0?\)'
    - '\bfork\(\)(?:.{0,160}\n){0,6}?.{0,160}> 0\)\s*\{?\s*_?exit\((?:0|EXIT_SUCCESS)'
  unless_near: '\.on(?:ce)?\(["''](?:exit|close)|WaitForExit|waitFor\(|waitpid|runas'
  examples:
    positive:
      a.js: "spawn(process.argv[0], process.argv.slice(1));\nprocess.exit(0);"
      A.cs: "Process.Start(Environment.ProcessPath);\nEnvironment.Exit(0);"
      a.c: "pid_t pid = fork();\nif (pid > 0) exit(0);"
    negative:
      a.js: "const child = spawn(process.execPath, args);\nchild.on(\"exit\", () => process.exit(0));"

- id: hangup-ignored
  category: daemon
  what: Makes the process outlive its terminal
  languages: [program]
  match: 'SIGHUP, (?:\w+(?:\.|::))?SIG_IGN|\bsignal\.Ignore\(syscall\.SIGHUP'
  examples:
    positive:
      a.c: "signal(SIGHUP, SIG_IGN);"
    negative:
      a.c: "signal(SIGHUP, reload);"

- id: own-daemon-started
  category: daemon
  what: Starts a process to run in the background
  languages: [program]
  ignore_case: true
  match: "daemon|tunnel|sidecar|background_?process|server_?running"
  unless: thread
  judge: [named-start, called, first-start]
  examples:
    positive:
      session.ts: "await ensureDaemonRunning();"
      cli.py: "pid = spawn_index_daemon(root)"
    negative:
      cli.py: "if is_daemon_running():\n    restart_daemon()"
      Pool.java: "thread.setDaemon(true);"

- id: hosted-worker
  category: daemon
  what: Has the hosting platform run the process
  when: for as long as the application is deployed
  paths: ["**/{render,heroku}.{yaml,yml}", "**/.do/*", "**/fly*.toml", "**/railway.{json,toml}"]
  under: '^services\.type$|^processes$|^run\.|^deploy\b|^workers\.'
  settings: { name: [name] }
  match:
    - '\btype: *worker\b'
    - '^\s*(?<name>worker|sidekiq|scheduler|queue|cron|jobs)\w* ?[=:] *"?(?<detail>[a-zA-Z./][^"\n]*)'
    - '"?\b(?:startCommand"? ?[=:]|run_command:) *"?(?<detail>[^"\n]+)'
  languages: [yaml, toml, json]
  examples:
    positive:
      render.yaml: "services:\n  - type: worker\n    name: mailer"
      fly.toml: "[processes]\nworker = \"node worker.js\""
      railway.json: '{ "deploy": { "startCommand": "node bot.js" } }'
    negative:
      fly.toml: "[env]\nworker = \"2\""

- id: kept-child
  category: daemon
  what: Starts a long-lived child process
  languages: [program]
  judge: [called, long-lived-child]
  match:
    - '\bPopen\(|\bcreate_subprocess_exec\(|\.spawn\(\)'
    - '(?<![\w.:])(?:(?:child_process|cp|Bun|Process|utilityProcess)\.)?(?:spawn|fork)\((?!async|move|\|)'
    - '(?:[cC]md|[pP]rocess|[pP]roc)\.Start\(\)|\bProcessBuilder\(.*\.start\(\)|\btry [\w.]*[pP]rocess\.run\(\)'
    - '(?<=(?:[cC]hild|[pP]roc\w{0,3}) = (?:await )?)spawn[A-Z_]\w*\('
  examples:
    positive:
      proxy.ts: "function start() {\n  this.child = spawn(binary, args);\n}"
      up.go: "func up() {\n\tcmd := exec.Command(self, \"daemon\")\n\tcmd.Start()\n}"
    negative:
      run.py: "def start(self):\n    self.proc = subprocess.Popen(args)\n    self.proc.wait()"

- id: attached-daemon
  category: daemon
  what: Has the application server keep a process running
  when: for as long as the server does, and again if it exits
  languages: [config, yaml]
  match: '^\s*(?:smart-)?attach-daemon2? *[=:] *(?<detail>.+)'
  examples:
    positive: { uwsgi.ini: "attach-daemon = ./manage.py mailer" }
    negative: { uwsgi.ini: "daemonize = false" }
