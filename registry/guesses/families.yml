# Words that the model of guesses weighs as one, besides weighing each by itself. Endings such as -er and -ing are ignored.
# After a change here, train the weights again: docs/persistence.md has the command.

# A line is weighed only if it holds one of these words, alone or as part of a longer one.
cues:
  start: start, spawn, launch, serve, fork
  run: run, exec
  prepare: setup, init, initialize, ensure, enable, install, activate, deploy
  register: register, subscribe
  recur: periodic, periodical, periodically, recurring, repeat, every, daily, hourly, nightly, weekly, interval, cron, crontab, tick, forever
  schedule: schedule, sched, enqueue
  agent: worker, poll, monitor, watchdog, consumer, heartbeat, keepalive, reaper, janitor, collector, loop, background
  watch: watch, observer, inotify
  listen: listen, accept
  daemon: daemon, detach, nohup, supervisor, supervisord, restart
  job: job, task, thread, goroutine, service, timer
  system: systemd, systemctl, launchd, launchctl, autostart, startup, boot, login, bashrc, zshrc, profile, entrypoint
  hook: hook
  repeat: while, sleep

others:
  add: add, append, push, handle, attach, use
  make: new, create, build, make
  undo: stop, close, remove, delete, cancel, clear, disable, uninstall, unregister, kill, shutdown, destroy, dispose
  ask: get, is, has, find, list, status, parse, validate, load, read, fetch
  chore: cleanup, clean, sync, refresh, prune, purge, sweep, flush, retention, expiry, expire, backup, maintenance, health, ping
  unit: second, minute, hour, day, ms, millis, sec, duration
  network: port, addr, address, socket, http, tcp, udp, grpc, proxy, host
  brief: once, retry, attempt, timeout, deadline, debounce, wait, progress, spinner, request
  test: test, assert, expect, mock, fake
  save: write, copy, cp, ln, symlink, tee

# Guesses are made only in a change with a commit whose subject has one of these. Training does not read this list.
announcing: >-
  periodic, periodically, recurring, daily, hourly, nightly, weekly, interval, cron, cronjob, crontab, ticker, timer, schedule,
  worker, poll, monitor, watchdog, consumer, heartbeat, keepalive, alive, reaper, loop, background, watch, inotify, fsnotify,
  reload, listen, server, socket, daemon, detach, nohup, supervisor, supervisord, restart, job, service, systemd, launchd,
  openrc, autostart, startup, boot, bashrc, zshrc, hook, husky, postinstall
