- id: endless-loop
  category: loop
  languages: [program, shell, powershell, config, docker]
  match:
    - '\b[wW]hile\s*\(?\s*(?:\$?(?:[tT]rue|TRUE)|1|:|\[\[? (?:1|true) \]\]?)\s*(?:\)|:|;|\{|do\b|$)'
    - '\bfor \{'
    - '\bfor ?\( ?; ?; ?\)'
    - '\bloop (?:\{|do\b)'
    - '\bwhile sleep\b'
    - '\buntil false\b'
    - '\bfor ; (?:true)?; |\bin itertools\.count\('
    - '\bwhile let Some\(_\w*\) = \w*(?:tick|interval)'
  file: "{{pacing}}"
  judge: [endless, outside-interface]
  examples:
    positive:
      a.py: "while True:\n    sweep()\n    time.sleep(60)"
      a.go: "for {\n\tselect {\n\tcase <-ctx.Done():\n\t\treturn\n\tcase <-ticker.C:\n\t\tsweep()\n\t}\n}"
      a.sh: while true; do sweep; sleep 60; done
      a.rs: "loop {\n    interval.tick().await;\n    sweep().await;\n}"
      A.cs: "while (true)\n{\n    Sweep();\n    await Task.Delay(1000);\n}"
    negative:
      a.py: "while True:\n    page = fetch(cursor)\n    if not page:\n        break\n    time.sleep(1)"
      a.go: "for {\n\tif time.Now().After(deadline) {\n\t\treturn\n\t}\n\ttime.Sleep(time.Second)\n}"
      a.rs: "loop {\n    let token = lexer.next();\n}"

- id: loop-until-shutdown
  category: loop
  languages: [program, shell]
  ignore_case: true
  match: '\b(?:while|until|for(?= !| ctx))\b ?\(?(?:not |!|await )?[\w.@$>()?-]{0,40}?{{runFlags}}'
  unless: '[<>] |deadline|attempt|retries|timeout\b(?!=)|\bis_?running\(\w'
  file: "{{pacing}}"
  judge: [endless, outside-interface]
  keywords: [while, "until ", "for !", ctx.Err]
  examples:
    positive:
      a.py: "while not self._stop.wait(30):\n    self.sweep()"
      Worker.cs: "while (!stoppingToken.IsCancellationRequested)\n{\n    Sweep();\n    await Task.Delay(1000, stoppingToken);\n}"
    negative:
      a.py: "while job.running:\n    time.sleep(1)"

- id: embedded-shell-loop
  category: loop
  in: text
  match: '\bwhile (?:(?:true|:|sleep \S+) ?(?:; ?do\b|$)|\(\$true\))'
  judge: [endless]
  examples:
    positive: { install.sh: "cat > /opt/monitor <<EOF\nwhile true; do\n  check\n  sleep 5\ndone\nEOF" }
    negative: { install.sh: "echo 'while true; do check; sleep 5; done'" }

- id: ticker
  category: loop
  what: Starts a ticker
  languages: [go]
  match: '\brange (?:time\.Tick\(|[\w.]+\.C \{|tick(?:Ch)? \{|time\.NewTicker)'
  judge: [endless]
  examples:
    positive: { a.go: "for range ticker.C {\n\tsweep()\n}" }
    negative: { a.go: "for range ticker.C {\n\tif ready() {\n\t\treturn\n\t}\n}" }

- id: interval
  category: loop
  what: Starts a repeating timer
  languages: [javascript]
  match: '(?<!window\.)\bsetInterval\('
  judge: [called, outside-interface, keeps-ticking]
  examples:
    positive: { server.js: "setInterval(sweep, 60_000);" }
    negative:
      Clock.tsx: "setInterval(tick, 1000);"
      page.js: "const clock = document.querySelector('#clock');\nsetInterval(tick, 1000);"
      wait.js: "const timer = setInterval(() => {\n  if (ready) clearInterval(timer);\n}, 100);"

- id: repeating-timer
  category: loop
  what: Starts a repeating timer
  languages: [program]
  match:
    - '\bnew (?:System\.(?:Threading|Timers)\.)?Timer\((?![^;]*(?:Infinite\w*|-1)\s*\))(?=[^;]*(?:,[^;]*,|\d|[iI]nterval)|.*=> ?\{?$)'
    - '[tT]imer = new\((?![^;]*(?:Infinite\w*|-1)\s*\))(?=[^;]*TimeSpan)|\.run_interval\(|[tT]imer\w*\.Change\([^,]+, (?!.*(?:Infinite|-1|\b0\b|Zero))'
    - '[tT]imer\w*\.Elapsed \+='
    - '\b{{periodicTimers}}\b|= time\.Tick\('
    - '\.scheduledTimer\(.*repeats: true'
    - '\b(?:GLib|GObject)\.timeout_add(?:_seconds)?\(|\bg_timeout_add(?:_seconds)?\(|\bglib::timeout_add\w*\('
    - '\bDispatchSource\.makeTimerSource\(|\bTimer\.publish\(every|\brumps\.(?:Timer|timer)\(|\bTimer\(timeInterval:.*repeats: true'
    - '[tT]imer\w*\.timeout\.connect\(|&QTimer::timeout\b|\bnew PeriodicTimer\(|[tT]imer\w*\.Tick \+='
  judge: [outside-interface, keeps-ticking]
  unless_near: 'AutoReset = false|[sS]ingleShot|return (?:False|G_SOURCE_REMOVE|GLib\.SOURCE_REMOVE)|[dD]ebounce|[aA]nimat'
  examples:
    positive: { Monitor.cs: "_timer = new Timer(Check, null, 0, 5000);" }
    negative: { Monitor.cs: "_timer = new Timer(Check, null, 5000, Timeout.Infinite);" }

- id: self-rearming-timer
  category: loop
  what: Starts a timer that sets itself again
  languages: [javascript, python, go]
  match: '\b(?:setTimeout|(?:threading\.)?Timer|call_later|time\.AfterFunc)\('
  judge: [rearms, outside-interface]
  examples:
    positive: { worker.js: "function poll() {\n  sweep();\n  setTimeout(poll, 5000);\n}" }
    negative: { worker.js: "function poll() {\n  setTimeout(finish, 5000);\n}" }

- id: ticking-branch
  category: loop
  what: Adds periodic work to a long-running loop
  languages: [program, shell]
  ignore_case: true
  keywords: ["case <-", .tick(), NewTicker, interval, every]
  unless: "progress|log_?(?:interval|every)|retry|backoff|reconnect"
  match:
    - '\bcase <-(?:[\w.]*tick\w*(?:\.C)?|time\.After\(.*\)):|\.tick\(\)(?:, if [^=]+)? =>|\btime(?:\.NewTicker|::interval)\('
    - '\bif\b.{1,120} (?:>=?|%|-g[et]) "?\$?[\w.?]{0,60}(?:interval|every)'
  judge: [in-endless-loop, outside-interface]
  examples:
    positive: { a.go: "for {\n\tselect {\n\tcase <-sweepTicker.C:\n\t\tsweep()\n\t}\n}" }
    negative: { a.go: "select {\ncase <-ticker.C:\n\tsweep()\n}" }

- id: hosted-service
  category: loop
  what: Registers the background service
  when: for as long as its host does
  languages: [csharp]
  match: '\.AddHostedService\b(?:<(?<name>\w+)>)?'
  # Such a one does its work once, as the host starts.
  unless: "Initiali[sz](?:er|ation)(?:Hosted)?(?:Service)?>"
  examples:
    positive: { Program.cs: services.AddHostedService<Poller>(); }
    negative: { Program.cs: services.AddSingleton<Poller>(); }

- id: batch-loop
  category: loop
  languages: [batch]
  ignore_case: true
  match: '^\s*timeout /t .*\s+goto :?\w*(?:loop|again|start|top|begin)'
  unless_near: '^\s*if .*(?:goto|exit)'
  examples:
    positive:
      a.bat: ":again\ncheck.exe\ntimeout /t 60\ngoto again"
    negative:
      a.bat: ":again\nif exist ready goto done\ntimeout /t 1\ngoto again"

- id: self-posted-message
  category: loop
  what: Starts a timer that sets itself again
  languages: [java, kotlin, elixir]
  match:
    - '\.postDelayed\(this,|\bsend_after\(self\(\), :(?!\w*(?:timeout|retry|reconnect|expire|clear|hide|stop|close))'
    - ':timer\.apply_interval\('
  judge: [outside-interface]
  examples:
    positive:
      A.java: "handler.postDelayed(this, 60000);"
      a.ex: "Process.send_after(self(), :sweep, 60_000)"
    negative:
      A.java: "handler.postDelayed(hide, 300);"
      a.ex: "Process.send_after(self(), :timeout, 5000)"

- id: own-background-work-started
  category: loop
  what: Starts recurring background work
  languages: [program]
  ignore_case: true
  match: 'start|spawn|launch|\bgo |create_task|target=|thread\(|periodic|recurring|background|loop\(|timer\(|interval\(|ticker\(|poller\(|monitor\(|worker\(|{{recurringWork}}'
  judge: [named-start, called, first-start, not-one-shot, outside-interface, stays-open]
  unless_near: '\bmsw\b|setupWorker|onUnhandledRequest'
  examples:
    positive:
      main.ts: "startInboxPoller(bot);"
      app.py: "asyncio.create_task(cleanup_loop())"
      main.go: "go s.heartbeatLoop(ctx)"
      a.py: "await self.health_monitor.start()"
      b.ts: "schedulePeriodicChecks();"
    negative:
      a.py: "progress_monitor.start()"
      a.go: "go c.readLoop()"
      main.ts: "startRenderLoop();\nrestartPolling();"
      mocks.ts: "const worker = setupWorker(...handlers);\nworker.start();"
      Inbox.tsx: "startPolling();"
      poll.ts: "function reset() {\n  stopPolling();\n  startPolling();\n}"

- id: started-with-context
  category: loop
  what: Starts a background worker
  languages: [go]
  match:
    - '(?:Service|[sS]vc|[a-z](?:er|or))\.Start\([\w.]{0,20}[cC]tx\)'
    - '\bgo func\(\) \{\s+(?:if err := |_ = )?(?![\w.]{0,60}(?:[sS]erver|srv|[wW]atch|[sS]chedul|[cC]ron))[\w.]{1,60}\.(?:Run|Start)\([\w.]{0,20}[cC]tx\)'
    - '\bgo [\w.]{1,60}\.(?:[rR]un|[sS]tart)\([\w.]{0,20}(?:[cC]tx|Background\(\))[,)]'
  unless: "[mM]ock|[fF]ake|[sS]erver|[wW]atch|[sS]chedul|[cC]ron|[cC]ontainer|[tT]imer|[tT]racer|[sS]pinner"
  judge: [outside-interface]
  examples:
    positive:
      main.go: "updateService.Start(ctx)"
      app.go: "go outbox.Run(ctx)"
    negative:
      trace.go: 'ctx, span := tracer.Start(ctx, "load")'

- id: chat-bot-polling
  category: loop
  what: Starts a bot that polls for messages
  languages: [javascript, python, go]
  match: '[bB]ot\.(?:launch\(|polling\(|start\((?=\)|\{))|\bpolling: true\b|\.GetUpdatesChan\('
  file: "grammy|telegraf|telebot|telegram"
  examples:
    positive:
      bot.ts: "import { Bot } from \"grammy\";\nawait bot.start();"
      bot.py: "import telebot\nbot.polling()"
    negative:
      bot.ts: "import { Telegraf } from \"telegraf\";\nbot.start((chat) => chat.reply(greeting));"

- id: main-loop
  category: loop
  languages: [program]
  unless: '[<>]|len\(|\.length|deadline|attempt|retr(?:y|ies)|read|next|poll\(\)|empty|pending|remaining'
  judge: [main-loop, endless, outside-interface]
  match: '^\s*while\b(?! ?\(?(?:[tT]rue|1|let)\b)(?=[^]*(?:[sS]leep|[dD]elay\(|\.[wW]ait))'
  examples:
    positive:
      power.py: "async def poll_device(self):\n    while self.interval is not None:\n        await self.refresh()\n        await asyncio.sleep(self.interval)"
    negative:
      upload.py: "def send(self):\n    while self.busy:\n        self.step()\n        time.sleep(1)"

- id: queue-worker
  category: loop
  what: Starts a queue worker
  languages: [javascript, python]
  file: '["''](?:bullmq|bull|bee-queue|pg-boss|kafkajs)["'']|\bpika\b|\bfrom rq\b'
  match:
    - '\bnew Worker(?:<.*>)?\('
    - '[qQ]ueue\.process\(|\bboss\.work\(|\bconsumer\.run\(|\.start_consuming\(|\bworker\.work\('
    - '\.work<.*>\(|\.work\(\s*[\w"''].*,'
  examples:
    positive:
      worker.ts: "import { Worker } from \"bullmq\";\nconst worker = new Worker(\"mail\", send, { connection });"
    negative:
      pool.ts: "import { Worker } from \"node:worker_threads\";\nconst worker = new Worker(file);"

- id: background-service-class
  category: loop
  what: Defines the background service
  when: for as long as its host does
  languages: [csharp]
  keywords: [BackgroundService]
  match: '\bclass (?<name>\w+)(?:\([^()]*\))?\s*: BackgroundService\b'
  examples:
    positive:
      Poller.cs: "public class Poller : BackgroundService\n{\n}"
    negative:
      Poller.cs: "public class Poller : IPoller\n{\n}"

- id: event-loop-forever
  category: loop
  what: Runs an event loop
  languages: [python]
  unless_near: '(?:start|create)_(?:unix_)?server|\.serve\('
  within: 30
  match: 'loop\w*(?:\(\))?\.run_forever\b|\.loop_(?:forever|start)\(\)'
  examples:
    positive:
      bridge.py: "def _run(self):\n    self.loop.run_forever()"
    negative:
      once.py: "loop.run_until_complete(main())"

- id: timer-task
  category: loop
  what: Starts a repeating timer
  languages: [java, kotlin]
  match: '\.schedule\((?:new|object ?:) TimerTask\(\)'
  near: '^\s*\}, [^,\n]+, [^,\n]+\);?$'
  within: 60
  judge: [outside-interface]
  examples:
    positive:
      A.java: "timer.schedule(new TimerTask() {\n  public void run() { sweep(); }\n}, 0, 5000);"
    negative:
      A.java: "timer.schedule(new TimerTask() {\n  public void run() { hide(); }\n}, 5000);"

- id: queue-worker-command
  category: loop
  what: Starts a queue worker
  languages: [shell, docker, yaml]
  in: command
  match:
    - '(?<![\w./-])(?:celery (?:\S+ ){0,6}?worker|(?:rq|taskiq) worker|good_job start|dramatiq \w+\.\w+)\b'
    - '\b(?:(?:rake|rails|exec) (?:jobs:work|solid_queue:start)|bin/jobs start)\b'
    - '\bartisan (?:queue:(?:work|listen)|horizon)(?![\w:])|\bconsole messenger:consume\b'
    - '\bmanage\.py (?:rqworker|run_huey|qcluster|rundramatiq|process_tasks|db_worker)\b'
    - '\bexec (?:\S*/)?(?:sidekiq|shoryuken|karafka|sneakers)\b'
  unless: '--once|--burst|--stop-when-empty|\binstall\b'
  unless_near: 'restart: |ExecStart|\[program:|\bcontainers:'
  within: 20
  examples:
    positive:
      entry.sh: "exec celery -A shop worker -l info"
      Dockerfile: 'CMD ["php", "artisan", "queue:work"]'
    negative:
      drain.sh: "php artisan queue:work --stop-when-empty\ncelery -A shop inspect ping"

- id: called-every
  category: loop
  what: Starts a repeating timer
  languages: [program]
  match: '\b(?:[rR]un_?[eE]very|[rR]epeat\.Every|(?:start|init)_periodical|RunContinuous(?:Async)?)\('
  judge: [called, outside-interface]
  examples:
    positive: { a.cpp: "loop->runEvery(1.0, broadcast);" }
    negative: { a.cpp: "loop->runAfter(1.0, broadcast);" }

- id: worker-listed
  category: loop
  what: Registers the background worker
  languages: [program]
  ignore_case: true
  match: '\b_?(?:workers|pollers|monitors|watchers|daemons)\.(?:push|append|add)\((?:new )?(?<name>\w+(?:worker|poller|monitor|watcher|daemon))\('
  judge: [outside-interface]
  examples:
    positive: { daemon.ts: "this.workers.push(new FanWorker(this));" }
    negative: { pool.ts: "this.workers.push(new Worker(file));" }
