# The classifier's word lists. Text is a list of plain words with commas between, in which * stands for any letters.
# A sequence is a list of expressions. Code reads a list as WORDS.name, and a pattern as {{name}}.

# Paths

proseExtensions: >-
  md, mdx, mdc, markdown, rst, adoc, asciidoc, org, tex, txt, text, rtf, pod, rdoc, man, htm, html, xhtml, haml, slim,
  twig, cshtml, razor, jsp, blade.php, xaml, resx, resw, isl, po, pot, xlf, xliff, strings, xcstrings, arb, ftl, css,
  scss, less
dataExtensions: >-
  csv, tsv, jsonl, ndjson, ipynb, log, out, lock, sum, snap, golden, patch, diff, map, d.ts, pyi, db, sqlite, sqlite3,
  parquet, npy, pkl, cast, kdl, proto, graphql, pbxproj
binaryExtensions: >-
  svg, png, jpg, jpeg, gif, webp, avif, ico, icns, bmp, tif, tiff, psd, pdf, doc, docx, xls, xlsx, ppt, pptx, woff,
  woff2, otf, ttf, eot, mp3, mp4, wav, ogg, flac, webm, mov, mo, zip, gz, xz, tgz, bz2, zst, 7z, tar, jar, whl, exe,
  dll, so, dylib, wasm, class, pyc, car
templateExtensions: j2, jinja, jinja2, tpl, tmpl, tftpl, template, in, erb, eex, ejs, hbs, example, sample, dist, stub, symlink, tt
# A file that is renamed to one of these is no longer read.
setAside: disabled, off, bak, backup, orig, old, removed, inactive
inertFiles: >-
  readme, changelog, changes, news, history, license, licence, copying, notice, authors, todo, codeowners, go.mod,
  .gitattributes, .cursorrules, .clinerules, .windsurfrules, package-lock.json, pnpm-lock.yaml
testFolders: >-
  spec, specs, e2e, cypress, testing, testdata, testutil, testutils, testhelper, testhelpers, testlib, testsuite,
  testsupport, fixture, fixtures, mock, mocks, molecule, smoke, bench, benches, benchmark, benchmarks, eval, evals
testFileWords: >-
  test, tests, spec, e2e, smoke, smoketest, selftest, mock, mocks, fixture, fixtures, conftest, stories, testutil, testutils,
  testhelper, testhelpers
testKinds: Unit, Integration, UI, Functional, Acceptance, E2E, android, common, jvm, ios, shared, desktop
vendoredFolders: node_modules, vendor, _vendor, third_party, third-party, thirdparty
textFolders: locale, locales, i18n, translations, issue_template
ciFolders: >-
  .github/workflows, .github/actions, .gitea/workflows, .forgejo/workflows, .circleci, .buildkite, .woodpecker,
  .semaphore, .gitlab/ci, .azure-pipelines, .ci
ciFiles: .gitlab-ci, .travis, .drone, .cirrus, .woodpecker, .appveyor, appveyor, cloudbuild, buildspec, copilot-setup-steps
gitHooks: >-
  pre-commit, pre-push, pre-merge-commit, pre-rebase, pre-receive, pre-applypatch, commit-msg, prepare-commit-msg,
  applypatch-msg, post-commit, post-merge, post-checkout, post-rewrite, post-receive, post-applypatch, post-update
startupFiles: >-
  bashrc, bash_profile, bash_login, zshrc, zshenv, zprofile, zlogin, kshrc, cshrc, tcshrc, xinitrc, xprofile, xsession,
  xsessionrc, bspwmrc
startupPaths:
  - '(?:\.|dot_)(?:profile|path|extra)'
  - 'config\.fish|conf\.d/[^/]+\.fish|(?:^|(?<=config/))zsh/.+\.zsh|\.?(?:ba|z)shrc\.d/[^/]+'
  - 'etc/profile|profile\.d/[^/]+|rc\.local'
  - '[\w-]+-autostart|autostart(?:\.sh|/(?!readme)[\w-]+(?:\.sh)?)?'
  - '[\w.]*powershell_profile\.ps1'

# Interface code

webFolders: >-
  frontend, front-end, client, web, webapp, webui, webview, ui, gui, static, public, assets, www, wwwroot, renderer,
  components, composables, views, pages, store, stores, theme, themes, javascript, javascripts, js
browserGlobals: >-
  document.getElement*, document.querySelector*, document.addEventListener, document.createElement*, document.body,
  document.hidden, document.visibilityState, window.location, window.addEventListener, window.setTimeout,
  window.setInterval, window.clear*, window.inner*, window.open, localStorage, navigator.*,
  jQuery, ipcRenderer, customElements
browserModules: react, preact, vue, svelte, solid-js, lit, ink, pinia, zustand, @angular, @hotwired, @tauri-apps
serverModules: fs, fs/promises, fs-extra, path, os, net, http, https, child_process, express, fastify, koa, ws, @nestjs/*
viewSuffixes: View, ViewModel, Activity, Fragment, Screen, Window, Dialog, Page, Form, Widget, Panel

# Text for people

# Calls and names that show text, or only compare it.
shows: >-
  print, printf, println, eprint, eprintf, eprintln, puts, echo, log, logger, logging, console, info, warn, warning,
  debug, trace, error, errorf, fatal, fatalf, panic, throw, raise, bail, anyhow, context, expect, assert, help, usage,
  hint, hints, tip, tips, message, messages, msg, description, desc, about, title, example, examples, demo, sample,
  epilog, instruction, instructions, suggestion, suggestions, recommend*, remediation, advice, fix, note, reason, prompt,
  placeholder, write line, stderr, stdout, notify, say, ohai, opoo, output, clipboard
compares: >-
  contains, includes, index of, start with, starts with, startswith, end with, ends with, endswith, has prefix, has
  suffix, regex, regexp, compile, pattern, patterns, deny*, denied*, blocked, blocklist, blacklist, allow, allowed,
  allowlist, whitelist, forbidden, dangerous, risky, destructive, disallowed, prohibited, restricted, needles,
  suspicious, banned, keywords, indicator, indicators, permissions, reg exp
# Those that run text or save it.
acts: >-
  exec*, spawn*, run, system, popen, subprocess, command, cmd, shell, sh, call, sudo, ssh, script, check output,
  write file, write text, write all, write string, append file
shellPrinters: >-
  echo, printf, print, puts, say, die, fail, fatal, abort, usage, ok, note, hint, tip, step, success, warn, warning, err,
  error, info, debug, msg, log, logger, gum, whiptail, dialog, notify-send, read, grep, egrep, rg, pgrep, pkill, which,
  type, alias, throw, man, write-host, write-output, write-warning, write-error, write-verbose, write-information,
  write-log
printerParts: log, print, echo, msg, info, warn, error, show, ui, assert
proseKeys: >-
  name, description, desc, summary, msg, message, title, label, help, prompt, note, notes, text, body, comment,
  placeholder, example, examples, usage, hint, fix, remediation, pattern, patterns, allow, deny, ask, when, regex, regexp,
  instruction, instructions
# What may stand before a command in a string, besides the wrappers that the shell reader knows.
commandWrappers: >-
  sudo, then, else, do, if, eval, call, start, su, sh, bash, ssh, cmd, powershell, pwsh, chroot, root, pnpm, yarn, bun,
  run, python, python3, php

# Loops

pauses:
  - 'sleep|\bdelay\s*\(|\.Delay\(|\bsetTimeout\('
  - 'range\s+(?:time\.\w*Tick|[\w.]+\.C\b|tick(?:Ch)?\b)|\btime\.After\(|<-\s*[\w.]*(?:\.C\b|tick|timer)'
  - '\bwait_?until_?(?:next|time)|\bwait\w*\([^()]*(?:interval|period)'
  - '\.tick\(\)|NextTick|\b(?:ticks?|ticker|interval)\w*\.next\(\)'
  - '\.wait\(\s*(?:timeout\s*=\s*)?[\w.]|\.WaitOne\(\s*\w|wait_for\(.*(?:stop|shutdown)'
  - 'recv_timeout|wait_timeout|\btimeout /t'
  - '(?<![\w.])(?:wait|pause|countdown|snooze)(?:_?(?:ms|seconds))?\([\w.]'
  - 'WaitForSingleObject\(\w+, *\d|\bwait_(?:for|until)\(\w*lock'
# A file with none of these has no loop that pauses or waits for work, and need not be read closely. `done` is the shell's.
pacing:
  - '[sS]leep|SLEEP|[dD]elay|[tT]ime(?:out|r|\.After)|[tT]ick|[wW]ait(?<!await)|\.C\b|[pP]ause|countdown|snooze'
  - '[qQ]ueue|\b(?:_?q|jobs|tasks)\.|<-|b[lr]pop|xread|_message|\.poll\(|\bdone\b'
# A loop that does this waits for its next piece of work.
takesWork:
  - 'await [\w.]+\.wait\(\)|(?:queue\w*|\b_?q|jobs|tasks)\.(?:get|take|pop|poll|dequeue)\('
  - '\b(?:b[lr]pop|xread(?:group)?|get_message|receive_messages?)\(|\bconsumer\.poll\('
  - ':?= <-\w'
shutdown: >-
  ctx, context, stop*, shutdown, shut down, shutting, cancel*, quit*, close, closed, closing, running, alive,
  interrupt*, abort*, terminat*, dispos*, sig*, exit*, disconnected, enabled, disabled, active, kill, trap, ctrl c, once,
  oneshot, one shot, dying
limits: deadline, attempt, attempts, retry, retries, tries, elapsed, timeout, timed out, expire*, remaining, waited, max, limit, try wait
# In the name of the function around a loop or a timer.
lastingPurposes: >-
  loop, daemon, worker, monitor*, watch*, heartbeat, keepalive, keep alive, serve, forever, background, periodic*,
  reconnect*, supervis*, schedule, scheduler, reaper, poller, collect*, listen*, execute async, polling, ticker,
  janitor, sweeper, pinger, updater, refresher, cleaner, pruner, syncer, consumer
briefPurposes: >-
  wait*, await, retry*, retries, until, acquire, lock, prompt, ask, confirm, spin*, animat*, progress, countdown, typing,
  download, upload, paginate, drain, tail, follow, logs, login, throttl*, debounce, settle, render, draw

# Processes, sockets and files

briefCommands: >-
  sleep, echo, printf, cat, tee, rm, cp, mv, find, curl, wget, git, kill, pkill, touch, mkdir, tar, rsync, open,
  xdg-open, notify-send, say, afplay, paplay, ossplay, aplay, osascript, timeout, *spin*, *progress*
# In the name of a function whose child hands something to the desktop.
errands: open browser, open url, open link, open file, try open, raise, reveal, play sound, play chime, notify
# In the name of a script of the project's own.
briefScripts: notify, notification, sound, chime, beep, play, speak, send, report, upload, track
longLivedPrograms: daemon, server, worker, proxy, tunnel, sidecar, backend, gateway, service, bridge, watcher, monitor
# In the name of a function that removes a thing or only asks about it.
undoes: >-
  uninstall, unregister, remove, delete, disable, stop, clean, cleanup, strip, purge, teardown, status, doctor, detect,
  validate, scan, audit, diagnose
probes: free, available, unused, ephemeral, probe, in use, busy, taken, occupied, bindable, can bind, can listen
writingCalls: >-
  write*, append file*, append to*, append line*, append text*, append all*, copy*, symlink*, put, create shortcut,
  file create, os create, save, dump, install file, add to, add line, o append, o wronly, set value, set string value,
  create lnk, os link, link sync, rename, move, cp, ln s, ln sf, output file*, ensure symlink*, create symbolic link,
  hardlink to, ofstream
shellWrites:
  - '(?<![-=<])>>?\s*|\btee\s+(?:-\S+\s+)*'
  - '\b(?:cp|ln|mv|install|rsync|COPY|ADD)\s+(?:-\S+\s+)*(?:\d+\s+)?(?:"[^"]*"|\$\([^()]*\)\S*|\S+)\s+'
  - '\s-o\s+|\binstall .*-t\s+'
  - '\b(?:Add-Content|Set-Content|Out-File|Copy-Item|(?:Set|New)-ItemProperty|CreateShortcut)\b.*'
  - '^\s*\w*(?:append|add_to|add_line|ensure_line|write|link)\w*\s.*'

# In patterns

# What a startup file's line may begin with and start nothing.
shellSettings: >-
  alias, export, unset, if, fi, then, else, elif, for, while, do, done, case, esac, function, end, local, return, set,
  setopt, unsetopt, shopt, bind, bindkey, zstyle, zle, autoload, typeset, declare, complete, compdef, abbr, echo, printf,
  unalias, umask, bspc, EOF
pythonServers: >-
  start_server, start_unix_server, start_http_server, websockets.serve, waitress.serve, web.run_app, TCPSite,
  UnixSite, wsgi.server, run_simple, HTTPServer, TCPServer, UDPServer, UnixStreamServer, WSGIServer,
  ThreadingHTTPServer, ThreadingTCPServer, ThreadingUDPServer, ThreadingUnixStreamServer, add_secure_port,
  add_insecure_port, listenTCP, listenUDP, listenUNIX, listenSSL
managedServers: >-
  ServerSocketChannel.open, AsynchronousServerSocketChannel.open, HttpServer.create, HttpsServer.create,
  HttpServer.bind, ServerSocket.bind, LocateRegistry.createRegistry, *ServerBuilder.forPort,
  *ServerBuilder.forAddress, Javalin.create, new ServerBootstrap, *.createServerSocket, *.createHttpServer, *io.serve
runFlags: >-
  running, stop, shutdown, shut_down, shutting, signal_rec, sigterm, cancel, quit, closed, terminat, interrupted, isActive, abort,
  shouldRun, should_run, shouldExit, should_exit, keepGoing, keep_going, keepAlive, keep_alive, disposed, ctx.Err,
  NextTick
scheduleResources: >-
  aws_scheduler_schedule, aws_autoscaling_schedule, aws_appautoscaling_scheduled_action, google_cloud_scheduler_job,
  kubernetes_cron_job*, azurerm_*_schedule, azurerm_*trigger_recurrence, cloudflare_worker*_cron_trigger,
  gitlab_pipeline_schedule
workloadResources: >-
  kubernetes_deployment*, kubernetes_stateful_set*, kubernetes_daemon*, aws_ecs_service, aws_apprunner_service,
  docker_service, google_cloud_run_service, google_cloud_run_v2_service, azurerm_container_app,
  azurerm_container_group, nomad_job
javascriptSchedulers: >-
  *cron.schedule, *Cron.schedule, scheduleJob, CronJob.from, Deno.cron, onSchedule, pubsub.schedule,
  upsertJobScheduler, agenda.every, schedules.task, crons.interval, crons.cron, crons.daily, crons.hourly,
  crons.weekly, crons.monthly, Schedule.cron, Schedule.rate, Schedule.expression, boss.schedule, addCronJob,
  addSimpleIntervalJob, app.timer
nativeWatchers: >-
  DirectoryWatcher.builder, new FileAlterationMonitor, inotify_add_watch, inotifyAddWatch, InotifyAddWatch,
  FSEventStreamCreate, ReadDirectoryChangesW, FindFirstChangeNotification*, uv_fs_event_start, g_file_monitor*, new
  QFileSystemWatcher, makeFileSystemObjectSource, Filewatcher.new, INotify::Notifier.new, FileSystem.start_link
agentEventPrefixes: >-
  Pre, pre, Post, post, Before, before, After, after, Session, session, Subagent, subagent, User, user, Permission,
  permission, Agent, agent, Task, task, Teammate, teammate, Worktree, worktree
# Programs that are often kept in a variable of their name.
tools: >-
  systemctl, launchctl, crontab, tmux, screen, nohup, setsid, schtasks, nssm, winsw, pm2, docker, podman, git, sc,
  brew, supervisorctl, inotifywait, fswatch, lefthook, prek

# Starters

startVerbs: >-
  start, run, serve, spawn, launch, init, initialize, initialise, setup, set up, install, register, enable, schedule,
  watch, listen, ensure, begin, boot, bootstrap, daemonize, activate, configure, autostart, poll, attach
# For what is installed rather than run.
installVerbs: create, add, write, apply, set, sync, toggle, load, copy, link, merge, inject
backgroundNouns: >-
  server, daemon, watcher, worker, scheduler, poller, monitor, loop, listener, heartbeat, watchdog, sweeper, reaper,
  janitor, cron, periodic, background, job, jobs, cleanup, timer, hook, hooks, keepalive, observer, task, updater,
  consumer
# With start verbs alone, these make a name that any module might have.
commonNames: >-
  and, async, all, new, create, main, app, service, task, with, context, forever, server, loop, worker, try, now, up,
  add, write, apply, set, sync, load, copy, update, file, config, subscribe, track, connect, open
# What runs a function that it is handed.
launchers:
  - '\bgo |(?<![\w.])target='
  - '\b(?:[sS]pawn\w*|[tT]hread|create_task|ensure_future|add_task|start_task|start_soon|submit|Go|Task\.Run)\('
  - '\.(?:then|action|setup)\('

# Messages

# What stands around the number and the unit of an interval.
durationWrappers: >-
  time, duration, span, from, of, std, chrono, tokio, timedelta, datetime, unit, new, ticker, interval, periodic,
  timer, int, uint64, float, number, const
# A name made only of these is not worth quoting.
vagueNames: >-
  self, this, cfg, config, opts, options, args, argv, arg, cmd, command, bin, binary, exe, executable, program, script,
  path, paths, dir, directory, folder, file, root, target, get, full, abs, interval, period, wait, delay, sleep, pause,
  duration, timeout, time, poll, tick, sec, secs, seconds, minutes, millis, next, number, int, float, run, start, loop,
  execute, async, init, main, serve, spawn, watch, work, spec, schedule, schedules, cron, crons, job, jobs, events,
  triggers, properties, env, environment, with, data, backup
# Commands that are not what a script is there for.
shellPlumbing: >-
  cd, pushd, popd, exit, test, true, false, read, shift, trap, source, break, continue, command, which, type, readonly,
  cat, grep, sed, awk, cut, tr, head, tail, sort, uniq, wc, jq, tee, mkdir, dirname, basename, sleep, git, ulimit
# An install script that is exactly one of these only compiles or generates the package's own code.
buildSteps: tsc, tsc -b, tsup, prisma generate, nuxt prepare, nuxi prepare, svelte-kit sync, wxt prepare, fumadocs-mdx
systemHookFolders: >-
  systemd/system-sleep, systemd/system-shutdown, NetworkManager/dispatcher.d, networkd-dispatcher, network/if-up.d,
  pacman.d/hooks, libalpm/hooks, kernel/postinst.d, renewal-hooks, update-motd.d, acpi/events
deviceWatchers: >-
  pyudev.MonitorObserver, MonitorObserver, udev_monitor_enable_receiving, MonitorBuilder::new,
  IOServiceAddMatchingNotification, DARegisterDiskAppearedCallback, NWPathMonitor, startMonitoringEvent,
  SCDynamicStoreSetNotificationKeys, AudioObjectAddPropertyListener*, ManagementEventWatcher,
  DeviceInformation.CreateWatcher, RegisterDeviceNotification*, RegNotifyChangeKeyValue, registerContentObserver,
  registerNetworkCallback, registerDefaultNetworkCallback, libusb_hotplug_register_callback, usbDetect.startMonitoring,
  watch_devices

# The words of a call of the project's own code, in lower case.

startingVerbs: start, starting, spawn, launch, fork, serve, arm
preparingVerbs: setup, init, initialize, initialise, ensure, enable, install, installing, begin, activate
callPrefixes: maybe, try, do, must, safe, safely, async, auto, also
callSuffixes: async, blocking, internal, locked, impl, inner, once, now, all, forever, v2, instance
# What may follow a noun and leave its meaning alone.
carriers: >-
  service, services, svc, manager, task, tasks, job, jobs, thread, process, goroutine, routine, engine, runner, loop,
  timer, interval, pool
# Once it is started, it goes on by itself.
backgroundAgents: >-
  poller, pollers, monitor, monitors, worker, workers, consumer, consumers, collector, ticker, syncer, checker, refresher,
  pruner, cleaner, reconciler, advertiser, pinger, updater, flusher, listener, subscriber, dispatcher, health check,
  health checks, healthcheck, healthchecks, loop, loops, supervisor
# Even to set it up is to start it.
recurringWork: polling, watchdog, heartbeat, heart beat, keepalive, keep alive, sweeper, reaper, janitor
# Work that recurs when a word from one of the next two lists follows it.
chores: >-
  cleanup, clean up, sync, refresh, poll, check, checks, update, updates, backup, backups, prune, purge, sweep, flush,
  gc, retention, expiry, expiration, eviction, maintenance, ping, health, renewal, rotation, metrics, stats
repeaters: timer, interval, ticker, loop
choreCarriers: thread, routine, goroutine, worker, service, runner, engine, manager, tasks, jobs
# It ends with the screen, the request or the test that started it.
briefWork: >-
  progress, perf, performance, memory monitor, typing, spinner, animation, render, game, audio, mock, fake, test, login,
  auth server, auth polling, oauth, callback, lr, frame, event loop, event listener, read loop, write loop, receive loop, recv loop, send loop,
  agent loop, tool loop, chat loop, retry loop, push loop, drain loop, goal loop
protocols: >-
  tcp, udp, http, https, web, webhook, websocket, ws, socket, api, rpc, grpc, ipc, metrics, health, dashboard, proxy, admin, control
watched: file, files, fs, file system, dir, dirs, directory, directories, folder, folders, path, paths, config, settings
# Watchers of something other than files and devices.
otherWatchers: text, event, idle, key, signal, pod, retry, store, state, window, stop, exit, toast

# Names of a project's own functions.

serverKinds: >-
  http, Http, HTTP, https, Https, HTTPS, api, Api, API, web*, Web*, grpc, Grpc, GRPC, rpc, Rpc, tcp, Tcp, socket,
  Socket, ipc, Ipc, metrics, Metrics, health*, Health*, proxy, Proxy, dashboard, Dashboard, admin, Admin, control,
  Control, remote, Remote, local, Local, ws, Ws, static, Static, bridge, Bridge, relay, Relay, gateway, Gateway,
  status, Status, debug, Debug
periodicTimers: >-
  add_periodic_timer, PeriodicTimer.new, addPeriodicTimer, Timer::tick, Timer.periodic, Observable.interval,
  Observable.Interval, Flux.interval, setPeriodic, timer.send_interval, wait.Forever, wait.Until,
  wait.UntilWithContext, wait.JitterUntil
agentEvents: >-
  PreToolUse, PostToolUse, PostToolUseFailure, SessionStart, sessionStart, SessionEnd, sessionEnd, UserPromptSubmit,
  PreCompact, SubagentStop, BeforeTool, AfterTool, BeforeAgent, AfterAgent, afterFileEdit, beforeShellExecution,
  beforeSubmitPrompt
loginEntries:
  - "[aA]uto_?(?:[sS]tart|[lL]aunch|[rR]un)"
  - "(?:[lL]aunch|[sS]tart|[rR]un)_?(?:[aA]t|[oO]n)_?(?:[lL]ogin|[bB]oot|[sS]tartup)"
  - "[tT]o_?[sS]tartup|[lL]ogin_?[iI]tem"
  - "[sS]tartup_?(?:[sS]hortcut|[eE]ntry)"
