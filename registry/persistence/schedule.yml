- id: ci-schedule
  category: schedule
  what: Schedules the workflow
  name: file
  under: '^(?!.*(?:\.with|\.env|inputs)\.)'
  languages: [ci]
  match: '["'']?\b(?:cron|cronline)["'']?\s*:\s*["'']?(?<detail>[^"''\n}]*)|\b(?:cron|pollSCM)\s*\(?\s*["'']'
  examples:
    positive:
      .github/workflows/test.yml: "on:\n  schedule:\n    - cron: '0 3 * * *'"
      Jenkinsfile: "triggers {\n  cron('H 3 * * *')\n}"
    negative:
      .github/workflows/test.yml: "on:\n  push:\n  # schedule:\n  #   - cron: '0 3 * * *'"

- id: cron-setting
  category: schedule
  what: Schedules a job
  languages: [yaml, json, toml, terraform, xml, config]
  paths: ["**", "!**/{dependabot,renovate,.renovaterc}*", "!**/{values,variables}*", "!**/*{schema,openapi,swagger}*"]
  ignore_case: true
  match:
    - '["'']?\b(?:(?:\w{1,20}on)?crons?|schedules?|recurrence|(?:cron|schedule)[_-]?(?:expression|schedule|triggers?)|rate)["'']?\s*[:=]\s*(?:[[-]\s*)?["'']?(?<detail>(?:[\d*/,-]+ +){2}[\w*/,?#-]+(?: +[\w*/,?#-]+){2,4}|@(?:every \w+|hourly|daily|weekly|monthly|yearly|midnight)|(?:rate|cron)\([^)\n]+\)|every \d* ?\w+)'
    - '^\s*every: *["''[]?\d+ ?[smhd]'
    - '"minute": "[\d*][\d*/,-]*",\s*"hour": "[\d*]'
  unless_near: 'enabled"?\s*[:=]\s*false|suspend: true|^kind: CronJob'
  settings: { name: [name, path, class, task] }
  examples:
    positive:
      vercel.json: '{ "crons": [{ "path": "/api/sync", "schedule": "0 5 * * *" }] }'
      wrangler.toml: "[triggers]\ncrons = [\"*/30 * * * *\"]"
      config/recurring.yml: "sweep:\n  class: SweepJob\n  schedule: every hour"
      serverless.yml: "events:\n  - schedule: rate(10 minutes)"
    negative:
      .github/dependabot.yml: "schedule: '0 5 * * *'"
      chart/values.yaml: "schedule: '0 5 * * *'"
      training.yml: "schedule: cosine"

- id: job-table
  category: schedule
  what: Schedules a job
  languages: [yaml]
  paths: ["**/{schedule,recurring,sidekiq,cron}*", "**/*_schedule.*"]
  match: '^\s+(?:cron|schedule|every|interval): +(?<detail>\S.*)'
  examples:
    positive: { config/schedule.yml: "sweep:\n  cron: <%= ENV['SWEEP'] %>" }
    negative: { config/schedule.yml: "sweep:\n  queue: low" }

- id: kubernetes-cronjob
  category: schedule
  what: Defines the cluster job
  inspect: kubectl {options}get cronjob {name}
  stop: kubectl {options}delete cronjob {name}
  in: text
  match: '^[ \t]*kind: *["'']?(?:CronJob|CronWorkflow|ScheduledBackup)\b(?=\s+(?:metadata|apiVersion|spec):|\s*$(?![^]))(?:\s+metadata:\s+name: *(?<name>\S+))?'
  near: 'schedule: *["'']?(?<detail>[^"''\n]*)'
  within: 40
  settings: { name: [metadata.name], detail: [spec.schedule] }
  unless_set: { spec.suspend: "true" }
  examples:
    positive: { job.yaml: "kind: CronJob\nmetadata:\n  name: sweep\nspec:\n  schedule: '0 1 * * *'" }
    negative: { job.yaml: "kind: Job\nmetadata:\n  name: sweep" }

- id: cloud-schedule
  category: schedule
  what: Defines a cloud schedule
  languages: [terraform, yaml, json]
  match:
    - '^\s*resource "{{scheduleResources}}"'
    - '^\s*(?:schedule_expression|schedule)\s+= (?!null|"")["a-z]'
    - '\bScheduleExpression"?:'
    - '"type": *"timerTrigger"|\btimerTriggers: '
  unless_near: '^\s*(?:variable|module) "|object\(\{'
  examples:
    positive: { main.tf: "resource \"aws_cloudwatch_event_rule\" \"sweep\" {\n  schedule_expression = var.rate\n}" }
    negative: { main.tf: "variable \"schedule_expression\" {\n  default = \"rate(1 day)\"\n}" }

- id: crontab-entry
  category: schedule
  what: Adds a cron entry
  inspect: crontab -l
  stop: crontab -e
  in: text
  match: '(?:^[ \t]*|["''])(?<detail>(?:[\d*/,$-][\w*/,${}-]*[ \t]+){2}(?:[\d*/,-]+[ \t]+){2}(?:[\d*/,-]+|[a-zA-Z]{3})|@(?:reboot|daily|hourly|weekly|monthly))[ \t]+(?:[a-z][\w-]* +)*(?:[/$~{%.]|[A-Z_]+=|cd |[a-z][\w-]* -|(?:php|python3?|node|bash|sh|curl|root) )'
  keywords: ["*   *", "*       *", "* * ", "@reboot", "@daily", "@hourly", "@weekly", "@monthly", " 1 * "]
  examples:
    positive:
      cronjobs: 0 1 * * * /usr/bin/php /app/sweep.php
      Dockerfile: RUN echo "*/5 * * * * root /app/sweep" > /etc/cron.d/sweep
    negative:
      install.sh: 'echo "0 1 * * * /app/sweep"'
      cronjobs: "# 0 1 * * * /app/sweep"

- id: crontab-file
  category: schedule
  what: Adds a cron entry
  languages: [crontab]
  match: '^(?<detail>(?:[\d*/,-]+\s+){4}[\w*/,-]+|@[a-z]+|\$?\{+ ?\w*(?:CRON|SCHEDULE|cron|schedule)\w* ?\}+)\s+\S'
  examples:
    positive: { etc/cron.d/sweep: "0 1 * * * www sweep" }
    negative: { etc/cron.d/sweep: MAILTO=root }

- id: crontab-install
  category: schedule
  what: Installs a crontab
  inspect: crontab -l
  stop: crontab -e
  in: command
  match:
    - '(?<![\w./-])crontab(?: -u \S+)? (?:-(?![\w-])|[$/~.]|[\w-]+[./]\w|\w*cron\w*$|<)'
    - '\| ?(?:sudo )?crontab ?$'
    - '\bwhenever (?:--update-crontab|-[iw])\b'
  unless: 'grep -\w*v(?!.*(?:echo|printf|cat))|sed .*/d\b'
  judge: [creates]
  examples:
    positive: { install.sh: '(crontab -l; echo "$job") | crontab -' }
    negative: { install.sh: "crontab -l | grep -v sweep | crontab -\ncrontab -r" }

- id: cron-folder
  category: schedule
  what: Installs a cron job
  in: text
  match: '(?:/etc|sysconfdir\})/cron\.(?:d|daily|hourly|weekly|monthly)\b(?:/(?<name>[\w-]+)(?![\w${-]))?|/etc/(?:crontabs?|periodic)\b|/var/spool/cron'
  judge: [written]
  examples:
    positive: { Dockerfile: COPY sweep /etc/cron.daily/sweep }
    negative: { remove.sh: rm -f /etc/cron.daily/sweep }

- id: managed-cron
  category: schedule
  what: Installs a scheduled job
  when: on every host that it is applied to, on its schedule
  languages: [yaml, ruby, config]
  match:
    - '^[\s-]*(?:ansible\.builtin\.)?cron:(?=[^]*\bjob[:=])'
    - '\bwin_scheduled_task:'
    - '^\s*cron(?:_d)? (?:["''].* do$|\{)'
    - '\bcron\.present\b'
  unless_near: "state[:=] ?absent|action :delete"
  settings: { detail: [job] }
  examples:
    positive: { tasks/main.yml: "- cron:\n    name: sweep\n    job: /app/sweep" }
    negative: { tasks/main.yml: "- cron:\n    job: /app/sweep\n    state: absent" }

- id: systemd-timer
  category: schedule
  what: Defines the systemd timer
  inspect: systemctl {options}list-timers
  stop: systemctl {options}disable --now {name}
  in: text
  match:
    - '\b(?<detail>On(?:Calendar|Unit(?:Active|Inactive)Sec|BootSec|ActiveSec|StartupSec) ?= ?[^\n\\]+)|^\s*startAt = "'
    - '(?<=["''`]|\\n)\[Timer\](?=\\n|["''`])'
  examples:
    positive: { sweep.timer: "[Timer]\nOnCalendar=daily" }
    negative: { sweep.timer: "[Timer]\nPersistent=true" }

- id: systemd-timer-enabled
  category: schedule
  what: Enables the systemd timer
  inspect: systemctl {options}list-timers
  stop: systemctl {options}disable --now {name}
  in: command
  match:
    - '\bsystemctl(?: -\S+)* (?:enable|start)(?: [^\s;&|]+)*? (?:(?<name>[\w@.-]+\.timer)|\S*[tT]imer)'
    - '\bsystemd-run .*--on-(?:calendar|unit-active|active|boot)'
  examples:
    positive: { install.sh: systemctl --user enable --now sweep.timer }
    negative: { install.sh: systemctl disable sweep.timer }

- id: launchd-interval
  category: schedule
  what: Schedules the launchd job
  inspect: launchctl list {name}
  stop: launchctl remove {name}
  in: text
  match: '<key>Start(?:Calendar)?Interval</key>|["'']Start(?:Calendar)?Interval["'']\s*(?::|\] =)'
  examples:
    positive: { sweep.plist: "<key>StartInterval</key>\n<integer>60</integer>" }
    negative: { sweep.plist: "<key>ThrottleInterval</key>" }

- id: schedule-command
  category: schedule
  what: Creates a scheduled task
  in: command
  ignore_case: true
  match:
    - '\bschtasks(?:\.exe)? (?:/f )?/create\b'
    - '\bNew-ScheduledTaskTrigger .*-(?:Daily|Weekly|RepetitionInterval)'
    - '\b(?:Register|Enable)-Scheduled(?:Task|Job)\b'
    - '\bkubectl create cronjob'
    - '\bgcloud scheduler jobs create'
    - '\baws (?:scheduler create-schedule|events put-rule .*--schedule)'
    - '\| at (?:now|\d|-)'
  unless_near: '-AtLogOn|-AtStartup|\bONLOGON\b|\bONSTART\b'
  within: 12
  keywords: [schtasks, -Scheduled, cronjob, scheduler jobs, create-schedule, put-rule, "| at "]
  examples:
    positive:
      a.ps1: Register-ScheduledTask -TaskName Sweep -Trigger $daily -Action $action
      b.bat: schtasks /Create /SC DAILY /TN Sweep /TR sweep.exe
    negative:
      a.ps1: Unregister-ScheduledTask -TaskName Sweep

- id: windows-task-api
  category: schedule
  what: Registers a Windows scheduled task
  inspect: schtasks /query
  languages: [csharp, c, xml, powershell]
  match: '\bnew (?:Daily|Weekly|Monthly|MonthlyDOW|Time|Idle)Trigger\b|\.RegisterTaskDefinition\(|<CalendarTrigger>'
  unless_near: "LogonTrigger|BootTrigger"
  within: 25
  examples:
    positive: { Tasks.cs: "task.Triggers.Add(new DailyTrigger());" }
    negative: { Tasks.cs: "service.RootFolder.DeleteTask(name);" }

- id: python-scheduler
  category: schedule
  what: Registers a recurring job
  languages: [python]
  match:
    - '\.add_(?:job|schedule|periodic_task)\('
    - '@[\w.]*(?:scheduled_job|periodic_task|periodic|repeat_every|crontab|cron|timer_trigger|tasks\.loop)\('
    - '\b(?:schedule|scheduler)\.(?:every|cron|cyclic|(?:minute|hour|dai|week)ly)\('
    - '["'']schedule["'']\s*:\s*(?:crontab|(?:\w+\.)?timedelta|\d{2}|\d\.\d)'
    - '\.run_(?:repeating|daily|monthly)\('
    - '\b(?:PeriodicCallback|LoopingCall|ScheduleDefinition|async_track_time_interval|PeriodicTask\.objects\.\w*create)\('
    - '\b(?:schedule_interval|cron_schedule|schedule)=(?:["''](?:[@\d*]|every )|timedelta|modal\.)'
    - '\.register_\w*job\(|\bschedule\.run_pending\('
    - '^\s*cron\(\w|\bschedule_type=Schedule\.(?!ONCE)|\bclient\.create_schedule\('
    - '\b(?:CronTrigger(?:\.from_crontab)?|IntervalTrigger)\(.*\),$|\bregister_timer\(|\.enqueue_in\(.*\brepeat='
  unless: '["'']date["'']'
  judge: [called]
  examples:
    positive:
      a.py: scheduler.add_job(sweep, "interval", minutes=5)
      b.py: schedule.every(10).minutes.do(sweep)
      settings.py: "BEAT = {\n    'sweep': {'task': 'sweep', 'schedule': crontab(hour=1)},\n}"
    negative:
      a.py: "def add_job(self, job):\n    scheduler.remove_job(job)"

- id: javascript-scheduler
  category: schedule
  what: Registers a recurring job
  languages: [javascript]
  match:
    - '\b{{javascriptSchedulers}}\('
    - '\bnew (?:\w+\.)?(?:CronJob|Cron)\((?![^,\n]*\)[.;])'
    - '@(?:Cron|Interval)\('
    - '\brepeat: \{\s*(?:cron|every|pattern)'
    - '\{ cron: ["''][\d*T]'
    - 'alarms\.create\([^]*periodInMinutes'
    - '(?<![\w.])(?<!new )Cron\([^,()\n]+,'
    - '\bnew (?:Bree|ToadScheduler|SimpleIntervalJob|Agenda)\(|\bBun\.cron\(|\blater\.setInterval\('
  unless: '\b(?:update|parse|validate)\w*\('
  unless_near: '\bpaused: true'
  within: 3
  judge: [called, outside-interface]
  examples:
    positive:
      a.js: cron.schedule("0 * * * *", sweep);
      b.ts: "class Jobs {\n  @Cron(EVERY_HOUR)\n  sweep() {}\n}"
    negative:
      a.js: "const next = new Cron(expression).nextRun();\ncron.validate(text);"

- id: jvm-scheduler
  category: schedule
  what: Registers a recurring job
  languages: [java, kotlin, groovy]
  match:
    - '@Schedule[ds]?\(|@EnableScheduling\b'
    - '\.schedule(?:AtFixedRate|WithFixedDelay|Job|Periodically\w*|SyncRepeatingTask)\('
    - '\bfixedRateTimer\('
    - '\bPeriodicWorkRequest(?:Builder|\.Builder)\b'
    - '\.enqueueUniquePeriodicWork\('
    - '\.set(?:Inexact)?Repeating\('
    - '\.runTaskTimer\w*\('
    - '\.add(?:Cron|FixedRate|FixedDelay|Trigger)Task\('
    - '\.schedule\(.*(?:Cron|Periodic)Trigger'
    - '[tT]imer\w*(?:\(\))?\.schedule\([^,()]+(?:\(\))?,[^,]+,[^,]+\)'
    - '\b(?:cronSchedule|repeat(?:Secondly|Minutely|Hourly)Forever)\('
    - '[tT]imer\.schedule\([^,()]+,[^,()]+\) \{'
  judge: [outside-interface]
  examples:
    positive: { Jobs.java: "@Scheduled(fixedRate = 5000)\nvoid sweep() {}" }
    negative: { Jobs.java: "executor.schedule(this::flush, 2, SECONDS);" }

- id: ruby-scheduler
  category: schedule
  what: Registers a recurring job
  languages: [ruby]
  match:
    - '^\s*every[ (](?:\d|:\w|["''])'
    - '(?:[sS]cheduler|SCHEDULER|\bs)\.(?:every|cron|interval)[ (]'
    - '^\s*cron[ (]["''][\d*]'
    - '\bSidekiq::Cron::Job\.(?:create|load_from)|[sS]idekiq\.set_schedule\b'
    - '\bcron: ["''](?:[\d*]|every )'
    - '^\s*recurrence \{'
    - '\bTimerTask\.(?:new|execute)'
  examples:
    positive: { config/schedule.rb: "every 1.day do\n  rake 'sweep'\nend" }
    negative: { app/job.rb: SweepJob.perform_in(5.minutes) }

- id: php-scheduler
  category: schedule
  what: Registers a recurring job
  languages: [php]
  match:
    - '(?:\$schedule->|\bSchedule::)(?:command|call|job|exec)\('
    - '\bwp_schedule_event\('
    - '\bas_schedule_(?:recurring|cron)_action\('
    - '\bRecurringMessage::(?:every|cron)\('
    - '#\[As(?:Cron|Periodic)Task'
    - '\$this->setInterval\('
    - '\$this->schedule\w*\(\$schedule\b'
    - '\$schedule\s+->(?:command|call|job|exec)\('
    - '->(?:command|call|job|exec)\(.*\)\s*->(?:every[A-Z]|hourly|daily|weekly|monthly|twice|cron\()'
  examples:
    positive: { routes/console.php: "<?php\nSchedule::command('sweep')->daily();" }
    negative: { app/Rule.php: "<?php\nwp_clear_scheduled_hook('sweep');" }

- id: compiled-scheduler
  category: schedule
  what: Registers a recurring job
  languages: [go, rust, csharp, elixir, swift, dart, sql]
  match:
    - '\.(?:AddFunc|NewCronJob)\('
    - '\b(?:c|\w*[cC]ron|\w*[sS]cheduler)(?:\(\))?\.(?:AddJob|MustAdd|Add(?=\((?:"|\w+, func))|Register(?=\("[@\d*]))\('
    - '\bcron\.NewCron\(|\bgocron\.(?:(?!Remove)\w+Job|NewScheduler)\('
    - '\.Cron\(.*\.Do\('
    - '\briver\.NewPeriodicJob\('
    - '\bJob::new(?:_async|_repeated\w*|_cron\w*)?\((?=\s*(?:"[\d*]|.*(?:parse\(|[sS]chedule|cron|Duration)))'
    - '\b[sS]cheduler\s*\.every\('
    - '[rR]ecurringJob\w*\.AddOrUpdate\b'
    - '\.With(?:Cron|Simple)Schedule\(|\.AddJob<\w+>\(|\.Add(?:HangfireServer|QuartzHostedService|TickerQ)\('
    - '\[TimerTrigger\('
    - '\bscheduler\.Schedule(?:Async)?[<(]'
    - '\.registerPeriodicTask\('
    - '\bBG\w+TaskRequest\('
    - '\bcron\.schedule\('
    - '\b(?:SELECT|select) (?:\w+\.)?add_(?:job|(?:retention|compression|continuous_aggregate)_policy)\('
    - '\bOban\.Plugins\.Cron\b'
    - '\.Every\(.*\.Do\('
    - '\bJob::new_async(?:_tz)?\('
    - '[sS]cheduler\.ScheduleJob\('
    - '\bNSBackgroundActivityScheduler\(|\.Schedule\(\w+, cron\.|\bScheduleCron\w*\(|\bQuantum\.Job\b'
  examples:
    positive:
      main.go: c.AddFunc("@hourly", sweep)
      main.rs: sched.add(Job::new("0 * * * * *", sweep)?);
      Jobs.cs: RecurringJob.AddOrUpdate("sweep", () => Sweep(), Cron.Daily);
      migration.sql: select cron.schedule('sweep', '0 3 * * *', 'vacuum');
    negative:
      main.rs: let job = Job::new(id, payload);

- id: cron-expression-registered
  category: schedule
  what: Registers a recurring job
  languages: [program]
  match:
    - '(?:\b(?:[aA]dd|[rR]egister|[sS]chedule|[cC]ron|[eE]very|[sS]pawn|[sS]tart|[rR]un|\w*(?:Job|Task|_job|_task))\w*(?:<\w+>)?\([^()\n]{0,80}|^\s*\{|(?<=[(,] ?|^\s*)\w*crons?=\[?)["''](?<detail>(?:[\d*$%][\w*/,.${}%-]* ){2}[\w*/,?-]+(?: [\w*/,?-]+){2,3}|@every \w+)["'']'
    - '^\s*["''](?<detail>(?:[\d*][\d*/,-]* ){4}[\w*/,-]+)["'']: ?\['
  unless: "[pP]arse|[vV]alid|[dD]efault|\\b(?:update|save|edit|get)|Expression|Option|Flag|argument"
  judge: [outside-interface]
  keywords: ["* * ", '* *"', "* *'", '* ?"', "@every"]
  examples:
    positive:
      jobs.go: 'registerJob("sweep", "0 * * * *", sweep)'
      flow.py: 'sweep.serve(name="sweep", cron="0 3 * * 1")'
      hooks.py: "events = {\n    \"0 3 * * 1\": [\"shop.sweep\"],\n}"
    negative:
      jobs.go: 'cron.Parse("0 * * * *")'
      labels.py: "LABELS = {\n    \"0 * * * *\": \"Hourly\",\n}"

- id: cron-entry-in-script
  category: schedule
  what: Adds a cron entry
  inspect: crontab -l
  stop: crontab -e
  languages: [shell]
  match:
    - '\b(?:echo|printf) +"\$\{?\w*(?:CRON|SCHEDULE|cron|schedule)\w*\}? [^"\n]+" *>.*cron(?:tab|\.d/)'
    - '(?<=^\s*)(?:setup|install|add|create)_(?!cron$)(?:\w+_)?cron(?:_?job|tab)?s?(?: [^(]|$)'
  judge: [creates]
  examples:
    positive: { start.sh: 'echo "$BACKUP_CRON bash backup" >> /app/crontab', setup.sh: "setup_backup_cronjob" }
    negative: { start.sh: 'echo "$BACKUP_CRON is set" >> cron.log', setup.sh: "remove_backup_cronjob" }

- id: scheduled-handler
  category: schedule
  what: Handles a worker's cron triggers
  languages: [javascript]
  match: '\basync scheduled\('
  judge: [outside-interface]
  examples:
    positive:
      {
        worker.ts: "export default {\n  async scheduled(controller, env): Promise<void> {\n    await sweep(env);\n  },\n};",
      }
    negative: { worker.ts: "const due = await queue.scheduled();" }

- id: crontab-helper
  category: schedule
  what: Adds a cron entry
  inspect: crontab -l
  stop: crontab -e
  languages: [shell]
  in: text
  match: '(?<=^\s*(?:\w*(?:job|cron)\w* )?)["''](?<detail>(?:[\d*][\d*/,-]* ){4}[\w*/,-]+)["''] \S'
  file: '\bcrontab\b'
  keywords: ["* * ", '* *"', "* *'"]
  examples:
    positive: { setup.sh: "add_job \"15 2 * * *\" backup\necho \"$jobs\" | crontab -" }
    negative: { menu.sh: 'add_job "15 2 * * *" backup' }

- id: database-event
  category: schedule
  what: Schedules an event in the database
  inspect: SHOW EVENTS
  languages: [program, sql, shell]
  in: text
  match: '\bCREATE EVENT\b(?! TRIGGER| SESSION)(?: (?:IF NOT EXISTS )?(?<name>\w+)(?![\w.]))?'
  unless_near: "ON SCHEDULE AT"
  examples:
    positive:
      store.ts: "await query(`CREATE EVENT IF NOT EXISTS expire ON SCHEDULE EVERY 60 SECOND DO CALL sweep()`);"
      events.sql: "CREATE EVENT app.expire\n  -- daily\n  ON SCHEDULE EVERY 1 DAY DO CALL sweep();"
    negative:
      audit.sql: "CREATE EVENT TRIGGER audit ON ddl_command_end EXECUTE FUNCTION note();"
      once.sql: "CREATE EVENT expire ON SCHEDULE AT NOW() DO CALL sweep();"

- id: automatic-upgrades
  category: schedule
  what: Turns on the package manager's periodic runs
  inspect: apt-config dump APT::Periodic
  in: text
  match: 'APT::Periodic::[\w-]+ \\?"[1-9]|\bdpkg-reconfigure\b.* unattended-upgrades'
  examples:
    positive: { 20auto-upgrades: 'APT::Periodic::Unattended-Upgrade "1";' }
    negative: { 20auto-upgrades: 'APT::Periodic::Unattended-Upgrade "0";' }

- id: ansible-timer
  category: schedule
  what: Enables the systemd timer
  inspect: systemctl {options}list-timers
  stop: systemctl {options}disable --now {name}
  languages: [yaml]
  match: '\bname[:=] *["'']?(?:(?<name>[\w@.-]+\.timer)|.*\.timer)\b'
  near: '\bstate[:=] ?started|\benabled[:=] ?(?:true|yes)'
  within: 3
  examples:
    positive: { site.yml: "- systemd:\n    name: sweep.timer\n    enabled: true" }
    negative: { site.yml: "- systemd:\n    name: sweep.timer\n    enabled: false" }

- id: crontab-library
  category: schedule
  what: Adds a cron entry
  inspect: crontab -l
  stop: crontab -e
  languages: [python]
  match: '\.new\(\s*command='
  examples:
    positive: { install.py: job = cron.new(command="sweep") }
    negative: { install.py: 'image = Image.new("RGB", size)' }

- id: cron-daemon
  category: schedule
  what: Starts the cron daemon
  inspect: crontab -l
  languages: [shell, docker, yaml]
  in: command
  match: '(?<=^ ?|[;&] ?|\b(?:exec|CMD|ENTRYPOINT|busybox|command:) )(?:/[\w/]+/)?(?:crond?(?= -[a-zA-Z]| &(?!&)| ?$)|supercronic (?!.*-test\b)[-/$])'
  examples:
    positive:
      entry.sh: "crond -b -l 8"
      Dockerfile: 'CMD ["cron", "-f"]'
    negative:
      setup.sh: "apt-get install cron -y\npgrep crond"

- id: job-table-entry
  category: schedule
  what: Adds a job to a table of recurring jobs
  languages: [program]
  match:
    - '["'']?\b(?:[cC]ron|[sS]chedule|pattern(?=: +["''][\d*][\d*/,-]* [\d*]))["'']?: +(?:["''](?:[\d*@]|every )|[A-Z_]{4}|\d|timedelta|crontab)'
    - '\b(?:intervalMs|everyMs): (?!number)'
    - '\b[iI]nterval: +time\.'
    - '^\s*[({[]["''](?:[\d*][\d*/,-]* [\d*][\d*/, -]* \*|@(?:hourly|daily|weekly|monthly|reboot))'
    - '\binterval: ["''](?:every |at |\d+ ?[smhd])'
    - '["'']?\b(?:trigger(?:_?[tT]ype)?|schedule_?[tT]ype)["'']?: ["''](?:schedule|interval|cron|daily|hourly|weekly)'
    - '["'']?\b(?:interval|every|frequency)(?:_?(?:[sS]ec|[mM]in|[hH]our)\w*)?["'']?: +(?:\d|timedelta)'
  judge: [in-job-table, outside-interface]
  keywords:
    [
      cron,
      schedule,
      interval,
      every,
      frequency,
      "pattern:",
      "trigger:",
      'trigger"',
      "trigger'",
      triggerType,
      trigger_type,
      '* *"',
      "* *'",
      '{"@',
    ]
  examples:
    positive:
      jobs.ts: "const jobs = [\n  { name: \"sweep\", cron: \"0 3 * * *\", run: sweep },\n];"
      settings.py: "BEAT_SCHEDULE = {\n    \"sweep\": {\n        \"schedule\": SWEEP_SECONDS,\n    },\n}"
    negative:
      presets.ts: "const CRON_PRESETS = [\n  { label: \"Daily\", cron: \"0 3 * * *\" },\n];"

- id: cron-list-entry
  category: schedule
  what: Schedules a job
  languages: [json, yaml]
  match: '^[\s-]*["''](?<detail>[\d*][\w*/, -]+)["''],?$'
  near: '\b(?:crons|schedules)["'']?: ?(?:\[|$)'
  keywords: ['* *"', "* *'"]
  examples:
    positive:
      wrangler.jsonc: "{ \"triggers\": { \"crons\": [\n  \"0 3 * * *\"\n] } }"
    negative:
      presets.json: "{ \"choices\": [\n  \"0 3 * * *\"\n] }"

- id: odoo-cron
  category: schedule
  what: Registers a recurring job
  languages: [xml]
  in: text
  match: '<record\b.*model="ir\.cron"'
  examples:
    positive:
      data/cron.xml: '<record id="sweep" model="ir.cron">'
    negative:
      data/menu.xml: '<record id="sweep" model="ir.ui.menu">'

- id: own-schedule-installed
  category: schedule
  what: Sets up recurring jobs
  languages: [program]
  ignore_case: true
  match: "sched|cron|recurring|periodic|repeating|daily|nightly|hourly|weekly"
  unless: 'optimi[sz]er|^[^(]*\b(?:repo\w*|db|store|queries|prisma)\.'
  judge: [named-start, called, creates, first-start, outside-interface]
  examples:
    positive:
      cli.ts: "installBackupScheduler({ hours: 6 });"
      app.py: "setup_cron_jobs(app)"
      main.go: "scheduler.Start(ctx)"
      main.py: await scheduler.start()
    negative:
      train.py: "scheduler = setup_scheduler(optimizer)\nuninstall_cron()"
      main.py: await scheduler.stop()

- id: own-job-registered
  category: schedule
  what: Registers a recurring job
  languages: [program]
  ignore_case: true
  match: '\b_?(?:register\w{1,40}job(?:Async)?\(|(?:start|schedule|add)\w{0,40}job(?:Async)?\((?=[^\n]{0,120}(?:cron|interval)))'
  file: "cron|recurring|periodic|quartz"
  judge: [called, creates, outside-interface]
  examples:
    positive:
      Jobs.cs: "using Quartz;\nawait RegisterSweepJob(settings);"
      jobs.ts: "jobs.startJob(sweep, settings.cron);"
    negative:
      queue.ts: "registerExportJob(queue);"

- id: self-enqueued-job
  category: schedule
  what: Has a job put itself back in the queue
  when: again after each run
  languages: [program]
  judge: [requeues]
  match:
    - '\.perform_(?:in|at)\b|\.set\(wait(?:_until)?:'
    - '(?:::|\b)dispatch\(.*->delay\('
    - '\.apply_async\(.*(?:countdown|eta)=|\.(?:enqueue_in|send_with_options)\('
    - '\bschedule_in: |\bBackgroundJob\.Schedule\b|\.scheduler\.runAfter\('
  examples:
    positive:
      sweep_job.rb: "class SweepJob\n  def perform\n    sweep\n    self.class.perform_in(5.minutes)\n  end\nend"
    negative:
      order.rb: "class Order\n  def place\n    MailJob.perform_in(5.minutes)\n  end\nend"

- id: job-with-schedule
  category: schedule
  what: Defines a recurring job
  languages: [program]
  keywords: [cron, schedule, run_every, runEvery, interval]
  judge: [in-job, outside-interface]
  match:
    - '\b(?:[cC]ron\w*|\w*[sS]chedule|run_?[eE]very)["'']?(?:\(\))? ?(?:=>|[=:]) ?(?:["''](?:[\d*][\d*/,-]* [\d*]|@[a-z]{5})|[A-Z_]*(?:CRON|SCHEDULE)[A-Z_]*\b|timedelta\(|Schedule\(|CronExpression\.|\w+\.(?:[dD]aily|[hH]ourly|[wW]eekly|DAILY|HOURLY|WEEKLY))'
    - '\b[iI]nterval: +time\.'
    - '\bTimeSpan (?:Default)?Interval(?:$| =>)|^\s*interval = timedelta\('
  examples:
    positive:
      sweep.py: "class SweepTask(PeriodicTask):\n    def __init__(self):\n        super().__init__(\n            cron_string=SWEEP_CRON,\n        )"
      Sweep.cs: "class SweepJob : IJob\n{\n    public string Schedule => \"0 3 * * *\";\n}"
    negative:
      settings.py: "class Settings:\n    cron_string = \"0 3 * * *\""

- id: entry-with-cron
  category: schedule
  what: Registers a recurring job
  languages: [program]
  keywords: ['* *"', "* *'"]
  unless: "example|placeholder|value|label"
  near: '^\s*["'']?(?:[tT]ask|[hH]andler|[jJ]ob|[fF]unc|[rR]un|callback|onTick|class)["'']? ?(?::|=>)'
  within: 4
  judge: [outside-interface]
  match: '^\s*["'']?\w+["'']? ?(?::|=>?) +["''](?<detail>[\d*][\d*/,-]* [\d*][\d*/,-]*(?: [\w*/,?-]+){3,4})["''],?$'
  examples:
    positive:
      jobs.ts: "register({\n  sweep: {\n    match: \"*/5 * * * *\",\n    handler: sweep,\n  },\n});"
    negative:
      form.ts: "const field = {\n  example: \"*/5 * * * *\",\n};"

- id: periodic-subclass
  category: schedule
  what: Defines the recurring job
  languages: [program]
  unless: 'abstract|Base\w*(?:\(| ext| ?[:<])|Error|Exception|Config|Serializer|Admin|Form'
  match:
    - '\bclass (?<name>\w+)(?:\(| extends | ?[:<] )[\w.:]*(?:Periodic\w+|Recurring\w+|TimedJob|CronJobBase|LoopService|AbstractScheduledService)\b'
    - '\bclass (?<name>\w+)(?:\([^()]*\))?(?: extends \w+)?(?: implements | ?: | extends )(?:\w+, )*I?(?:Scheduled|Periodic|Recurring|Cron)(?:Task|Job)\b'
    - '\bclass (?<name>\w+)\(\w*Scheduler\):(?=[^]*(?:_seconds|interval) = \d)'
  examples:
    positive:
      jobs.py: "class Recent(Scheduler):\n    loop_seconds = 5"
      Sweep.php: "<?php\nclass Sweep extends TimedJob {"
    negative:
      train.py: "class Warmup(LRScheduler):\n    steps = 5"

- id: work-given-a-period
  category: schedule
  what: Registers a recurring job
  languages: [program]
  ignore_case: true
  keywords:
    [
      "job(",
      job.,
      "job<",
      "task(",
      "task<",
      "timer(",
      schedule,
      jobs.,
      tasks.,
      "jobs->",
      "jobs::",
      "tasks->",
      "tasks::",
    ]
  match: '\b_?(?:(?:add|register|schedule|start|spawn|run|new ?)\w{0,30}(?:job|task|timer)|create_?(?:cron_?)?job|\w{1,40}job\.(?:enqueue|schedule)\w{0,10}|(?:scheduler?|jobs|tasks)(?:\.|->|::)(?:add|register|schedule)\w{0,20})(?:<\w+>)?\((?=[^;]{0,400}?(?:interval|cron|every|period|frequency|hourly|daily|weekly))'
  unless: '\bnew ?Timer\('
  judge: [called, creates, given-period, outside-interface]
  examples:
    positive:
      main.go: 'registerTask("prune", prune, pruneInterval)'
      app.py: "scheduler.register(\n    prune,\n    every=60,\n)"
    negative:
      app.py: "add_task(send_mail, user)"

- id: scheduler-command
  category: schedule
  what: Starts a job scheduler
  when: its jobs until its process ends
  languages: [shell, docker, yaml, config]
  in: command
  match: '\bcelery (?:\S+ ){0,6}?(?:beat|--beat|-B)\b|\b(?:artisan schedule:work|(?:taskiq|airflow) scheduler)\b|\bacme\.sh .*--install-cronjob'
  unless: '\b(?:pip3?|apt-get) install\b'
  examples:
    positive:
      entry.sh: "exec celery -A shop beat"
    negative:
      entry.sh: "celery -A shop status"

- id: cron-script
  category: schedule
  what: Adds the cron job
  name: file
  languages: [cron-script]
  match: '\S'
  judge: [new-file]
  examples:
    positive: { etc/cron.daily/prune: "#!/bin/sh\nprune --all" }
    negative: { etc/cron.daily/prune: "# nothing yet" }

- id: annotated-with-period
  category: schedule
  what: Defines a recurring job
  languages: [program]
  ignore_case: true
  keywords: [interval, cron, every, schedule]
  match:
    - '^\s*[@[][\w.]*(?:job|task|actor|worker)\(.*\b(?:interval|cron|every|run_every|schedule)\w* ?='
    - '^\s*@interval\('
    - '\bnew (?:Scheduled|Recurring|Periodic)(?:Task|Job) ?\{'
  examples:
    positive:
      jobs.py: "@system_job(interval=60)\ndef sweep(): ..."
      SweepJob.cs: '[Job(Description = "Sweeps", Interval = "1h")]'
    negative:
      jobs.py: "@task(retry_interval=60)\ndef send(): ..."
      SendJob.cs: '[Job(Description = "Sends")]'
