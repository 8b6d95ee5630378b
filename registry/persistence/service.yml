- id: systemd-unit
  category: service
  what: Defines the systemd service
  when: once it is enabled, from every boot or login
  inspect: systemctl {options}status {name}
  stop: systemctl {options}disable --now {name}
  name: file
  paths: ["**/*.service", "**/*.service.*"]
  languages: [config]
  match: '^\s*(?:ExecStart ?= ?(?<detail>\S.*)|WantedBy ?=)'
  settings: { detail: [Service.ExecStart] }
  examples:
    positive:
      deploy/relay.service: "[Service]\nExecStart=/usr/bin/relay"
      templates/relay.service.j2: "[Service]\nExecStart={{ prefix }}/relay"
    negative:
      deploy/relay.service: "[Service]\n#ExecStart=/usr/bin/relay\nEnvironment=A=1"

- id: systemd-unit-embedded
  category: service
  what: Writes a systemd service
  when: once it is enabled, from every boot or login
  inspect: systemctl {options}status {name}
  stop: systemctl {options}disable --now {name}
  paths: ["**", "!**/*.service", "!**/*.service.*", "!**/*.service.d/*"]
  in: text
  match: '(?:^\s*|["''`]|\\n)ExecStart=(?![\s"''`]*$)(?<detail>[^\n\\"''`]{3,})?'
  near: '\[Service\]|WantedBy=|Restart='
  unless_near: '^\s*ExecStart=$'
  within: 25
  examples:
    positive:
      install.sh: "cat > /etc/systemd/system/relay.service <<EOF\n[Service]\nExecStart=/usr/bin/relay\nEOF"
      unit.go: "const unit = `[Service]\nExecStart=%s serve\n`"
    negative:
      install.sh: "cat <<EOF\nSave this as a unit:\n[Service]\nExecStart=/usr/bin/relay\nEOF"
      parse.py: "if line.startswith('ExecStart=/'):\n    section = '[Service]'"

- id: systemctl
  category: service
  what: Enables or starts the systemd service
  when: until it is stopped, and from every boot if it is enabled
  inspect: systemctl {options}status {name}
  stop: systemctl {options}disable --now {name}
  in: command
  ignore_case: true
  match: '(?:systemctl\w*\}?|deb-systemd-(?:helper|invoke))(?: (?:--(?:root|machine|host) \S+|-\S+|[$*{]\S+|\.{3}\S+|\w*(?:scope|flag|user)\w*))*[ _](?:re-?enable|enable|start)(?![\w-])(?: -\S+)*(?: (?<name>[\w@.-]+\.(?:service|socket|path|target)|(?<!_)[a-z][a-z\d-]+(?= ?$| [|&>2])))?'
  unless: '\.{{setAside}}\b|(?:enable|start)(?: -\S+)* (?:\S+ ?\.timer|(?:default|graphical|multi-user|network|poweroff|reboot|sleep|suspend)[\w-]*\.target)\b|NOPASSWD|\(\) ?\{'
  examples:
    positive:
      install.sh: sudo systemctl enable --now relay.service
      setup.py: "subprocess.run([\n    'systemctl',\n    '--user',\n    'enable',\n    unit,\n])"
      src/install.rs: Command::new("systemctl").arg("start").arg(unit).status()?;
      install.go: 'if err := exec.Command("systemctl", "enable", name).Run(); err != nil {'
      .github/workflows/deploy.yml: "steps:\n  - run: ssh deploy@$HOST 'systemctl enable relay'"
    negative:
      install.sh: "echo \"Run: sudo systemctl enable relay\"\nsystemctl disable relay\nsystemctl is-enabled relay"
      setup.py: "import subprocess\nprint('systemctl start relay')\nDENIED = [\n    'systemctl enable',\n]"
      .github/workflows/ci.yml: "steps:\n  - run: sudo systemctl start mysql"
      README.md: systemctl enable relay

- id: service-manager-verb
  category: service
  what: Enables or starts a service
  languages: [program]
  in: text
  match: '["''](?:enable|bootstrap|load|kickstart(?!["''], ["'']-k))["'']\s*(?:,|\.(?:to_|into)|\))'
  unless: 'case |==|\.(?:on|once|addEventListener|command)\('
  near:
    - '["''/](?:systemctl|launchctl|--now|daemon-reload)["'']'
    - '\b_?(?:run_?)?(?:[sS]ystemctl|[lL]aunchctl)\w*\('
    - '\b\w*(?:CTL|[cC]tl)(?:_?(?:BIN|Bin|bin|PATH|Path|path))?,'
  unless_near: "[tT]imer"
  within: 4
  judge: [creates]
  file: "systemctl|launchctl|--now|daemon-reload|Systemctl|Launchctl"
  examples:
    positive:
      service.py: "manager = 'systemctl'\nrun([manager, 'enable', unit])"
    negative:
      flags.py: "run([tool, 'enable', feature])"

- id: init-command
  category: service
  what: Enables or starts the service
  when: until it is stopped, and from every boot if it is enabled
  inspect: service {name} status
  stop: service {name} stop
  in: command
  match:
    - '(?<![\w./-])(?:rc-)?service (?<name>[\w${}.@-]+) (?:start|enable|onestart)\b'
    - '\bchkconfig (?:--add |(?:--level \d+ )?\S+ on\b)'
    - '\bupdate-rc\.d (?:-f )?\S+ (?:defaults|enable)'
    - '\brc-update add '
    - '/etc/(?:init|rc)\.d/\S+ (?:start|enable)\b'
    - '\bsysrc \S+_enable= ?YES'
    - '\b(?:rcctl|initctl|svcadm|dinitctl) (?:enable|start) '
    - '\binsserv [^-]'
  keywords:
    [
      "service ",
      'service"',
      "service'",
      chkconfig,
      update-rc.d,
      rc-update,
      init.d/,
      rc.d/,
      sysrc,
      rcctl,
      insserv,
      initctl,
      svcadm,
    ]
  examples:
    positive:
      a.sh: service nginx start
      b.sh: chkconfig relay on
      c.sh: rc-update add relay default
      d.sh: sysrc relay_enable="YES"
    negative:
      a.sh: "service nginx status\nchkconfig relay off\nupdate-rc.d -f relay remove"

- id: init-script
  category: service
  what: Defines an init script
  when: from every boot, once it is enabled
  in: text
  match:
    - '\bstart-stop-daemon\s.*(?:--start|-S)\b'
    - '\brun_rc_command\s'
    - '\bprocd_set_param command\b'
    - '^\s*start on (?:runlevel|start|filesystem|\(|local-|net-)'
    - '^\s*(?:command_background|supervisor)='
    - '^\s*command=["''/$]'
    - '^rc_cmd \$1'
    - '^\s*start(?:\)|\(\))'
  file:
    - "start-stop-daemon"
    - "run_rc_command"
    - "procd_"
    - '^\s*start on '
    - '^\s*depend\(\)'
    - "command_args="
    - 'rc\.subr'
    - "init-functions"
    - 'init\.d/functions'
    - "/var/lock/subsys"
    - '/var/run/\S+\.pid'
    - '^PID_?FILE=[^]*^\s*stop(?:\)|\(\))'
    - '/etc/init\.d/\S*["''`]?\s*(?:<<|$)'
  examples:
    positive:
      etc/init.d/relay: "#!/bin/sh\nstart-stop-daemon --start --exec /usr/bin/relay"
      relay.initd: "#!/sbin/openrc-run\ncommand=/usr/bin/relay\ndepend() {\n  need net\n}"
      relay.conf: "start on runlevel [2345]\nexec relay"
    negative:
      stop.sh: start-stop-daemon --stop --exec /usr/bin/relay
      tool.sh: "case $1 in\n  start) echo hello ;;\nesac"

- id: supervised-folder
  category: service
  what: Defines a supervised service
  when: whenever its supervisor does, and again if it exits
  paths:
    [
      "**/{services.d,s6-rc.d,service,services,sv,runit,s6}/**/run",
      "**/*.{runit,init,initd,openrc}",
      "**/{init.d,rc.d}/*",
    ]
  languages: [shell, config]
  match: '^\s*(?:exec\s+(?![\d>])|daemon\s|s6-setuidgid|chpst)'
  examples:
    positive:
      rootfs/etc/services.d/relay/run: "#!/usr/bin/with-contenv bash\nexec relay"
    negative:
      rootfs/etc/services.d/relay/finish: "#!/bin/sh\nexec true"

- id: supervisord-program
  category: service
  what: Defines the supervised program
  when: whenever its supervisor does
  inspect: supervisorctl status {name}
  stop: supervisorctl stop {name}
  in: text
  match: '\[(?:program|watcher|eventlistener):(?<name>[^\]\n]+)\]'
  examples:
    positive: { supervisord.conf: "[program:worker]\ncommand=worker" }
    negative: { supervisord.conf: ";[program:worker]" }

- id: process-manager
  category: service
  what: Starts a service under a process manager
  in: command
  match:
    - '\bsupervisorctl (?:-\S+ \S+ )?(?:start|add)\b'
    - '\b(?:foreman|honcho|overmind) start\b|\bs6-service add |\bsystemctl (?:--user )?add-wants '
    - '\bbrew services (?:start|run)\b(?: (?<name>[a-z][\w@.-]+))?'
    - '\bpm2(?:-runtime)? (?:start|startup|startOrRe\w+)\b'
    - '\bloginctl enable-linger'
    - '\b(?:nssm|winsw)(?:\.exe)? (?:install|start)\b'
    - '(?<![\w.-])sv (?:up|start) '
    - '\bln -s\w* \S+ /(?:var|etc)/service'
    - '(?<![\w.-])sc(?:\.exe)? (?:\$ ?)?(?:create |start |config \S+ start= ?(?:auto|delayed))'
    - '\bnet start \S'
    - 'svc\.sh (?:install|start)'
    - '\bsnap(?:ctl)? start '
    - '\b(?:cloudflared|gitlab-runner|tailscaled|caddy) (?:service )?install\b'
    - '(?<![\w./-])(?:/[\w/]+/)?(?:supervisord -[cn]|(?:runsvdir|s6-svscan) [-/$])'
    - '\bdh_(?:installsystemd|systemd_enable) (?!.*--no-enable)'
    - '\bpm2\.start '
  keywords:
    [
      supervisor,
      runsvdir,
      s6-svscan,
      foreman,
      honcho,
      overmind,
      s6-service,
      add-wants,
      brew,
      pm2,
      linger,
      nssm,
      winsw,
      "sv up",
      "sv start",
      /var/service,
      /etc/service,
      "sc create",
      "sc start",
      "sc config",
      sc.exe,
      '"sc"',
      "'sc'",
      net start,
      svc.sh,
      snapctl,
      snap start,
      '"snap"',
      service install,
      runner install,
      dh_installsystemd,
      dh_systemd,
    ]
  examples:
    positive:
      a.sh: brew services start redis
      b.bat: sc create Relay binPath= C:\relay.exe
      package.json: '{ "scripts": { "serve": "pm2 start app.js" } }'
    negative:
      a.sh: "brew services stop redis\npm2 list"
      .claude/settings.json: '{ "permissions": { "allow": ["Bash(pm2 start:*)"] } }'

- id: pm2-ecosystem
  category: service
  what: Defines the PM2 application
  inspect: pm2 list
  stop: pm2 delete {name}
  paths: ["**/{ecosystem,pm2,process}*.{js,cjs,json,yml,yaml}", "**/*.pm2.*"]
  match: '["'']?\bscript["'']?\s*:'
  file: '\bapps(?:["'']?\s*:|\.push\()'
  settings: { name: [name] }
  languages: [javascript, json, yaml]
  keywords: [" script", "{script", '"script"']
  examples:
    positive: { ecosystem.config.js: 'module.exports = { apps: [{ script: "app.js" }] };' }
    negative: { process.js: 'const job = { script: "app.js" };' }

- id: launchd-job
  category: service
  what: Defines the launchd job
  when: once it is loaded, from every boot or login
  inspect: launchctl list {name}
  stop: launchctl remove {name}
  in: text
  match:
    - '<key>(?:(?:Bundle)?Program(?:Arguments)?</key>|(?:RunAtLoad|KeepAlive)</key>(?:\s|\\n)*<true)'
    - '["'']?\b(?:RunAtLoad|run_at_load)["'']?\s*(?::|=>?)\s*[tT]rue'
  near: '<key>Label</key>\s*<string>(?<name>[^<]+)|(?<!<key>)RunAtLoad|run_at_load|</key>(?![^]*<key>Label)'
  within: 30
  examples:
    positive:
      com.example.relay.plist: "<key>Label</key>\n<string>com.example.relay</string>\n<key>RunAtLoad</key>\n<true/>"
      agent.py: "plistlib.dump({'Label': label, 'RunAtLoad': True}, file)"
    negative:
      Info.plist: "<key>CFBundleName</key>\n<!-- <key>RunAtLoad</key><true/> -->"

- id: launchctl
  category: service
  what: Loads a launchd job
  when: as its property list says
  inspect: launchctl list
  stop: launchctl remove {name}
  in: command
  ignore_case: true
  match: 'launchctl\w* (?:asuser \S+ )?(?:load|bootstrap|enable|start|submit|kickstart(?! -\w*k))\b'
  examples:
    positive: { install.sh: launchctl load -w "$PLIST" }
    negative: { install.sh: launchctl unload "$PLIST" }

- id: windows-service
  category: service
  what: Installs or starts a Windows service
  inspect: Get-Service {name}
  stop: Stop-Service {name}
  in: command
  ignore_case: true
  match:
    - '(?<![\w/\\-])(?:New|Start|Install)-Service(?![\w.-])(?: (?:-Name )?(?<name>\w[\w.-]*))?'
    - '\bSet-Service\b.*-StartupType Automatic'
  examples:
    positive: { setup.ps1: Set-Service -Name Relay -StartupType Automatic }
    negative: { setup.ps1: Set-Service -Name Relay -StartupType Disabled }

- id: service-api
  category: service
  what: Installs or runs as an operating-system service
  languages: [program, xml]
  match:
    - '\b(?:CreateService|StartService|StartServiceCtrlDispatcher)[AW]\(|\bStartServiceCtrlDispatcher\(|\bCreateService\(\s*\w*(?:scm|[mM]anager)'
    - '\.CreateService\((?!ctx)\w+,'
    - '\bServiceBase\.Run\('
    - '\.(?:Use|Add)(?:WindowsService|Systemd)\('
    - '\bServiceStartMode\.Automatic\b'
    - '\bsvc\.Run\('
    - '\bservice\.New\(\w+, &?\w*(?:[cC]onfig|[cC]fg)'
    - '\bservice_dispatcher::start'
    - '\bServiceInstallCtx \{'
    - '\bServiceStartType::AutoStart'
    - '\bwin32serviceutil\.(?:InstallService|StartService|HandleCommandLine)\('
    - '\bSMAppService\.(?:daemon|agent)\((?!.*(?:\.status|unregister))'
    - '\bSMJobBless\('
    - '\.(?:EnableUnitFiles|StartUnit|enable_unit_files|start_unit)(?:Context)?\('
    - '<ServiceInstall\b'
    - '\b(?:startForegroundService|startForeground)\((?!\))'
  unless: "[=!]= ?ServiceStartMode"
  judge: [called]
  examples:
    positive:
      Program.cs: builder.Services.AddWindowsService();
      Sync.kt: context.startForegroundService(intent)
    negative:
      Status.cs: var automatic = service.StartType == ServiceStartMode.Automatic;

- id: service-library
  category: service
  what: Installs or starts an operating-system service
  languages: [program]
  match:
    - '\b(?:s|sc|svc|service|controller|\w*[sS]erviceController)\.(?:[iI]nstall|Start)\(\)'
    - '\bservice\.(?:Control\(|start(?:::<|\(&))'
  file: 'kardianos/service|node-(?:windows|mac|linux)|\bServiceController\b|windows/svc/mgr|windows_service'
  examples:
    positive: { install.js: "const { Service } = require('node-windows');\nsvc.install();" }
    negative: { plugin.js: service.install(); }

- id: service-wrapper
  category: service
  what: Enables or starts a service
  languages: [shell, php, python, ruby, config]
  match:
    - '^\s*(?:enable_(?:and_start_)?(?:service|unit)|(?:service|systemd)_enable|ynh_\w*systemd\w*)[ (]["''$\w]'
    - '->(?:start|enable)Service\('
    - '\bhost\.service_(?:start|resume)\('
    - '^%systemd_post\b'
  unless: '\(\) *\{'
  examples:
    positive: { setup.sh: enable_service docker }
    negative: { setup.sh: "enable_service() {\n  :\n}" }

- id: ansible-service
  category: service
  what: Enables or starts the service
  when: on every host that it is applied to, until it is stopped
  languages: [yaml]
  match:
    - '\bstate: *["'']?(?:started|\{\{.*started)'
    - '\benabled: *["'']?(?:[yY]es|[tT]rue)'
    - '\bstart_mode: *(?:auto|delayed)'
    - '\b(?:state|enabled): *["'']\{\{'
  under:
    - '(?:^|\.)(?:service|systemd|systemd_service|sysvinit|win_service|supervisorctl|runit|launchd|homebrew_services|openwrt_init)\.(?:state|enabled|start_mode)$'
    - '^systemd\.units\.enabled$'
  file: '^\s*- (?:name|hosts|[\w.]*(?:service|systemd)):'
  unless_near: '\.timer\b|\bClusterIP\b|\bport:'
  within: 3
  settings: { name: [name] }
  examples:
    positive:
      tasks/main.yml: "- name: Run nginx\n  ansible.builtin.service:\n    name: nginx\n    state: started"
    negative:
      tasks/main.yml: "- name: Wait\n  wait_for:\n    state: started\n- service:\n    state: stopped\n    enabled: no"
      values.yaml: "service:\n  enabled: true"

- id: ansible-service-inline
  category: service
  what: Enables or starts a service
  when: on every host that it is applied to, until it is stopped
  languages: [yaml, shell]
  in: text
  match: '\b(?:state=started|enabled=(?:yes|true))'
  near: '\b(?:service|systemd|supervisorctl|win_service)(?::| name=| -a)'
  within: 3
  examples:
    positive: { site.yml: "- service: name=nginx state=started" }
    negative: { site.yml: "- wait_for: port=80 state=started" }

- id: configuration-management-service
  category: service
  what: Declares a running service
  when: on every host that it is applied to, until it is stopped
  languages: [ruby, config, yaml, nix]
  match:
    - '^\s*action\s.*(?::enable|:start|%i[[(].*(?:enable|start))'
    - '\bensure\s*=>\s*["'']?running'
    - '\bservice\.(?:running|enabled)\b(?::|$)'
    - '\b(?:systemd\.(?:user\.)?services|launchd\.(?:user\.)?(?:agents|daemons))\.\S+ = (?:[\w.]*mkIf \S+ )?\{'
    - '^\s*services\.[\w.-]+(?:\.enable = true| = \{\s*enable = true)'
    - '^\s*service do$|^\s*brew .*\b(?:re)?start_service: (?!false)'
  unless: '\{\{'
  examples:
    positive:
      recipes/default.rb: "service 'nginx' do\n  action [:enable, :start]\nend"
      manifests/init.pp: "service { 'nginx':\n  ensure => running,\n}"
      host.nix: services.openssh.enable = true;
      Formula/relay.rb: "service do\n  run opt_bin/'relay'\nend"
    negative:
      recipes/default.rb: "service 'nginx' do\n  action :stop\nend"
      host.nix: services.openssh.enable = false;

- id: service-file-installed
  category: service
  what: Installs a service definition
  when: once it is enabled or started
  in: text
  judge: [written]
  match: 'Launch(?:Agents|Daemons)\b|(?:/etc|SYSCONFDIR\W)/(?:init|rc)\.d/\S|supervisor/conf\.d/'
  examples:
    positive: { install.sh: cp relay.plist ~/Library/LaunchAgents/ }
    negative: { uninstall.sh: rm /etc/init.d/relay }

- id: other-service-definition
  category: service
  what: Defines the service
  name: file
  languages: [xml, config]
  match: '<executable>|<exec_method\b|^type = (?:bg)?process$'
  file: "^<service>|<service_bundle|^command = "
  examples:
    positive:
      relay.xml: "<service>\n  <executable>java</executable>\n</service>"
      dinit.d/relay: "type = process\ncommand = /usr/bin/relay"
    negative:
      pom.xml: "<configuration>\n  <executable>java</executable>\n</configuration>"

- id: service-manager-in-variable
  category: service
  what: Enables or starts a service
  in: command
  ignore_case: true
  match: '[${]\w+\}? (?:--user )?enable --now |[${]\w*(?:ctl|_cmd)\}? (?:--user )?(?:enable|start) '
  unless: "timer"
  file: 'systemctl|launchctl|\.service\b'
  examples:
    positive:
      a.sh: "CTL=\"systemctl --user\"\n$CTL enable --now relay"
      b.py: "import os\nos.system(f\"{ctl} enable --now {name}.service\")"
    negative:
      a.sh: "$CTL disable --now relay"

- id: service-verb-in-variable
  category: service
  what: Enables or starts a service
  in: command
  ignore_case: true
  match: '\b(?:systemctl|launchctl)(?: -\S+)* [${]{0,2}(?:action|verb|op|operation|cmd|command|subcommand|state|mode)\b'
  file: '(?:action|verb|op|operation|cmd|command|state|mode)\w*(?: in | ?:?= ?).{0,40}(?<![\w-])(?:enable|start|load|bootstrap)(?:["''; ]|$)'
  judge: [creates]
  examples:
    positive:
      a.sh: "for action in enable start; do\n  systemctl \"$action\" relay\ndone"
      b.py: "verb = \"enable\" if on else \"disable\"\nsubprocess.run([\"systemctl\", verb, unit])"
    negative:
      a.sh: "for action in stop disable; do\n  systemctl \"$action\" relay\ndone"

- id: start-and-stop-script
  category: service
  what: Defines a start and stop script
  languages: [shell]
  match: '^start\(\)$'
  file: "^PID_?FILE="
  examples:
    positive:
      ctl/relay: "#!/bin/sh\nPIDFILE=/run/relay.pid\nstart()\n{\n  relay\n}\nstop()\n{\n  halt\n}"
    negative:
      watch.sh: "start()\n{\n  date\n}"

- id: supervised-run-script
  category: service
  what: Defines a supervised service
  when: whenever its supervisor does, and again if it exits
  languages: [run-script]
  match: '\S'
  judge: [new-file]
  examples:
    positive: { etc/services.d/relay/run: "#!/bin/sh\nrelay --foreground" }
    negative: { etc/services.d/relay/finish: "#!/bin/sh\nrelay --stop" }

- id: supervised-type
  category: service
  what: Defines a supervised service
  when: whenever its supervisor does, and again if it exits
  paths: ["**/s6-rc.d/**/type"]
  languages: [config]
  match: "^longrun"
  examples:
    positive: { s6-rc.d/relay/type: longrun }
    negative: { s6-rc.d/relay/type: oneshot }

- id: snap-daemon
  category: service
  what: Defines the snap service
  languages: [yaml]
  match: '\bdaemon: (?:simple|forking|notify|dbus)'
  under: '^apps\.(?<name>[^.]+)\.daemon$'
  examples:
    positive:
      snapcraft.yaml: "apps:\n  relay:\n    daemon: simple"
    negative:
      snapcraft.yaml: "apps:\n  relay:\n    command: relay"

- id: monit-process
  category: service
  what: Has Monit keep a process running
  languages: [config, shell]
  in: text
  match: '^\s*start program\b'
  examples:
    positive:
      monitrc: "check process relay with pidfile /run/relay.pid\n  start program = \"/usr/bin/relay\""
    negative:
      monitrc: "check process relay with pidfile /run/relay.pid"

- id: own-service-installed
  category: service
  what: Installs a service
  when: once it is enabled or started
  languages: [program]
  ignore_case: true
  match:
    - '\b_?(?:(?:install|enable|register|setup)\w{0,20}(?:systemd|launchd|launch_?(?:agent|daemon)|windows_?service)(?:_?(?:user|service|unit|agent|plist|job)){0,2}|(?:re)?install\w{0,20}(?:service|daemon)|setup\w{1,20}daemon|enable_?service)\('
    - '\b(?:daemon|systemd|launchd)(?:\.|::)install\(|\bservice::install\('
  judge: [called, creates]
  keywords: [systemd, launchd, launchAgent, launch_, windowsService, windows_service, service(, daemon(, install(]
  examples:
    positive:
      cli.py: "install_service(user=True)"
      setup.ts: "await setupLaunchAgent(label);"
      main.go: "if err := daemon.Install(config); err != nil {"
    negative:
      cli.py: "uninstall_service()\nregister_service(container, Mailer)"

- id: process-compose
  category: service
  what: Defines the supervised program
  paths: ["**/process-compose*.{yaml,yml}"]
  under: '^processes\.(?<name>[^.]+)\.command$'
  match: '\bcommand: *(?<detail>.*)'
  languages: [yaml]
  examples:
    positive:
      process-compose.yaml: "processes:\n  api:\n    command: ./api"
    negative:
      process-compose.yaml: "shell:\n  command: bash"

- id: service-file-variable
  category: service
  what: Installs a service definition
  when: once it is enabled or started
  languages: [program, shell, make]
  ignore_case: true
  in: text
  file: "systemctl|launchctl|systemd/|LaunchAgents"
  unless: 'info\.plist|\.conf\b|\.timer\b'
  judge: [written-here]
  match: '(?<![a-z])(?:unit|plist|service|systemd|launchagent|launch_agents?)(?:_?(?:path|file|dest|dst|dir))\b'
  examples:
    positive:
      service.py: "def install():\n    unit_path.write_text(render())\n    run([\"systemctl\", \"daemon-reload\"])"
    negative:
      service.py: "def show():\n    print(unit_path.read_text(), \"systemctl\")"

- id: unit-file-placed
  category: service
  what: Installs the systemd service
  when: once it is enabled or started
  inspect: systemctl {options}status {name}
  stop: systemctl {options}disable --now {name}
  languages: [script]
  in: command
  unless: '\.{{setAside}}\b|[bB]ackup|BACKUP|dbus'
  keywords: [.service, link, preset, add-wants]
  judge: [creates]
  match: '\b(?:cp|ln|install|COPY) (?:-\S+ |\d+ )*\S*?(?<name>[\w@-]+)\.service (?:[$~%](?!\W?(?:DATA|DIST|BUILD|OUT)\b)|\S*systemd)|\bsystemctl (?:--user )?(?:link|preset|add-wants) '
  examples:
    positive:
      install.sh: 'ln -sf "$PWD/relay.service" "$target"'
      b.sh: "systemctl --user link ./relay.service"
    negative:
      install.sh: 'mv "$units/relay.service" "$units/relay.service.disabled"'

- id: packaged-unit
  category: service
  what: Packages the systemd service
  when: once it is enabled or started
  inspect: systemctl {options}status {name}
  paths:
    [
      "**/*.{install,spec,cmake}",
      "**/{setup.py,meson.build,CMakeLists.txt,Makefile.am,PKGBUILD,Cargo.toml,pyproject.toml}",
      "**/{.goreleaser,nfpm}.{yml,yaml}",
    ]
  in: text
  unless: "mkdir|^%dir"
  match: '(?:systemd/(?:system|user)/?|_unitdir\}/)(?:(?<name>[\w@-]+)\.service|["\'']|$)|systemd_?(?:user|system)_?unit_?dir'
  languages: [script, python, toml]
  examples:
    positive:
      nfpm.yaml: "contents:\n  - dst: /lib/systemd/system/relay.service"
    negative:
      nfpm.yaml: "contents:\n  - dst: /usr/bin/relay"

- id: systemd-unit-installed
  category: service
  what: Installs the systemd service
  inspect: systemctl {options}status {name}
  stop: systemctl {options}disable --now {name}
  in: text
  judge: [written]
  match:
    - 'systemd/(?:system|user)/(?:[\w.-]+\.wants/|[^"''/\n]{1,80}\.service(?![\w.]))'
    - 'systemd/(?:system|user)(?:/(?:\{\{ ?\w+ ?\}\}|\$\{?\w+\}?)?)?(?=["''\s]|$)'
  examples:
    positive:
      install.sh: "cp relay.service /etc/systemd/system/relay.service"
    negative:
      uninstall.sh: "rm /etc/systemd/system/relay.service"

- id: systemd-preset
  category: service
  what: Has a preset enable the systemd unit
  when: from every boot or login
  paths: ["**/*.preset"]
  match: '^enable (?<name>\S+)'
  languages: [config]
  examples:
    positive:
      system-preset/10-relay.preset: "enable relay.service"
    negative:
      system-preset/10-relay.preset: "disable relay.service"

- id: systemd-wants-link
  category: service
  what: Has a link enable the systemd unit
  when: from every boot or login
  name: file
  paths: ["**/*.wants/*"]
  match: '^\S+\.(?:service|timer|socket|path)$'
  languages: [config]
  examples:
    positive:
      multi-user.target.wants/relay.service: "../relay.service"
    negative:
      system/relay.conf: "../relay.service"

- id: dbus-service
  category: service
  what: Defines the D-Bus service
  when: whenever a client asks for it
  languages: [config]
  match: '^\[D-BUS Service\]'
  near: '^Name=(?<name>[\w.-]+)'
  examples:
    positive: { org.shop.Sync.service: "[D-BUS Service]\nName=org.shop.Sync\nExec=/usr/bin/sync" }
    negative: { shop.desktop: "[Desktop Entry]\nName=Shop\nExec=/usr/bin/shop" }

- id: unit-restart
  category: service
  what: Has systemd restart the service
  when: again whenever it exits
  inspect: systemctl {options}status {name}
  stop: systemctl {options}disable --now {name}
  name: file
  paths: ["**/*.service", "**/*.service.*"]
  languages: [config]
  match: "^Restart ?= ?(?:always|on-)"
  examples:
    positive: { relay.service: "Restart=always" }
    negative: { relay.service: "Restart=no" }

- id: own-service-command
  category: service
  what: Installs a service through a program or script of its own
  languages: [shell, powershell, docker]
  in: command
  match:
    - '(?<=^ ?|[;&] ?|\b(?:sudo|RUN|then|if|!) )[\w$./{}-]+ (?:service|daemon) (?:install|enable)\b'
    - '[\w/]/(?:install[_-]service|service[_-]install)\.(?:sh|ps1)\b'
    - '(?<=^ ?|\b(?:then|if|!) )(?:install|enable)_(?:\w+_)?(?:service|launch_?agent|launch_?daemon)(?: [^(]|$)'
  unless: '\b(?:chmod|cp|COPY|test)\b|\[ -'
  judge: [creates]
  examples:
    positive: { setup.sh: '"$bin/relay" service install' }
    negative: { setup.sh: '"$bin/relay" service status' }

- id: supervised-folder-copied
  category: service
  what: Adds the supervised service
  when: whenever its supervisor does, and again if it exits
  languages: [docker]
  match: '^(?:COPY|ADD) .* /etc/(?:s6-overlay/s6-rc\.d|services\.d|service)/(?<name>[\w-]+)'
  examples:
    positive: { Dockerfile: "COPY s6/relay /etc/services.d/relay" }
    negative: { Dockerfile: "COPY relay.conf /etc/relay/relay.conf" }

- id: unit-restart-embedded
  category: service
  what: Has systemd restart the service
  when: again whenever it fails
  paths: ["**", "!**/*.service", "!**/*.service.*"]
  in: text
  match: '^\s*Restart=(?:always|on-)'
  near: '(?<name>[\w@-]+)\.service\.d/'
  within: 10
  examples:
    positive:
      setup.sh: "cat > /etc/systemd/system/relay.service.d/restart.conf <<EOF\n[Service]\nRestart=always\nEOF"
    negative:
      setup.sh: "cat > /etc/systemd/system/relay.service.d/restart.conf <<EOF\n[Service]\nRestart=no\nEOF"

- id: run-script-written
  category: service
  what: Writes the supervised service
  when: whenever its supervisor does, and again if it exits
  languages: [shell, docker]
  in: text
  match: '(?<=>>? ?["'']?[\w/.${}-]{0,80})/(?:service|services\.d|sv)/(?<name>[\w-]+)/run(?![\w./-])'
  examples:
    positive: { Dockerfile: "RUN echo 'exec relay' >> /opt/service/relay/run" }
    negative: { Dockerfile: "RUN chmod +x /opt/service/relay/run" }
