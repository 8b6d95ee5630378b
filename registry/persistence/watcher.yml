- id: javascript-watcher
  category: watcher
  languages: [javascript]
  match:
    - '\b(?:\w*[cC]hokidar(?:\.default)?|\w*Fs|fs\w*(?:\.promises)?|Deno|Bun|gulp)\s*\.watch(?:File|Fs)?\('
    - '\.createFileSystemWatcher\('
    - '\b(?:parcelW|w)atcher\.subscribe\('
    - '\bnew (?:Watchpack|FSWatcher|Gaze)\('
    - 'require\(["''](?:chokidar|(?:node:)?fs)["'']\)\.watch'
  examples:
    positive: { a.js: "chokidar.watch(folder).on('change', reload);" }
    negative: { a.js: "form.watch('name');\n$scope.$watch('name', update);" }

- id: javascript-imported-watch
  category: watcher
  languages: [javascript]
  match: '(?<![\w.$])(?:watch(?:File|Immediate)?|(?:fs|node|chokidar)Watch|watchFs)\('
  file: '\bwatch\w*\b[^;''"]{0,200}(?:from |require\()["''](?:(?:node:)?fs(?:/promises|-extra)?|chokidar|node-watch|@tauri-apps/plugin-fs)["'']'
  judge: [called]
  examples:
    positive: { a.ts: "import { watch } from 'node:fs';\nwatch(path, reload);" }
    negative: { a.ts: "import { watch } from 'vue';\nwatch(name, reload);" }

- id: python-watcher
  category: watcher
  languages: [python]
  match:
    - '\b(?:Polling)?Observer\(\)'
    - 'observer\.schedule\('
    - '(?<![\w.])(?:a?watch|a?run_process)\('
    - '\bwatchfiles\.\w+\('
    - '\.add_watch\('
    - '\bInotify(?:Tree)?\('
    - '\bQFileSystemWatcher\('
    - '\.schedule\(.*recursive='
  file: "watchdog|watchfiles|watchgod|inotify|QFileSystemWatcher"
  judge: [called]
  examples:
    positive: { a.py: "from watchfiles import awatch\nasync for changes in awatch(root):\n    sync(changes)" }
    negative: { a.py: "observer = Observer()\nsubject.attach(observer)" }

- id: native-watcher
  category: watcher
  languages: [program, powershell]
  match:
    - '\b(?:fs|i)notify\.New(?:Buffered)?Watcher\('
    - '(?:[pP]rovider|[fF]ile)\.Watch\(func'
    - '\bfsevents\.(?:EventStream\{|watch\()|\bNew\w*InformerFactory\w*\('
    - '\bFSEvent\.new\b'
    - '\bnotify(?:\.Watch|::watcher)\('
    - '\b(?:recommended_watcher|(?:Recommended|Poll)Watcher::new|new_debouncer|Hotwatch::new\w*|Inotify::init)\('
    - '\.watch\([^]{0,200}RecursiveMode'
    - '\bhotwatch\.watch\('
    - '\bnew FileSystemWatcher\b'
    - '\bFileSystemWatcher\??\s+\w+ = new\b'
    - 'IO\.FileSystemWatcher\b(?!;)'
    - '[wW]atcher\w*\.EnableRaisingEvents = true'
    - '\.newWatchService\('
    - '\.register\(.*ENTRY_(?:CREATE|MODIFY)'
    - '\b{{nativeWatchers}}\b'
    - ': FileObserver\('
    - '\bListen\.to\b'
    - '\bEVFILT_VNODE\b'
    - '\bnew_fs_event\('
    - '\breloadOnChange: true'
    - '\.monitor_(?:directory|file)\(|\bQFileSystemWatcher(?:\(| \w+[({;])|[wW]atcher(?:\.|->)addPaths?\('
    - '\bRegister-ObjectEvent\b.*(?:Changed|Created)|\bChangeToken\.OnChange\(|\b(?:Directory|File)Watcher\(\w|\bwatchRecursively\('
  judge: [called]
  examples:
    positive:
      a.go: "watcher, err := fsnotify.NewWatcher()"
      a.rs: watcher.watch(path, RecursiveMode::Recursive)?;
      A.cs: var watcher = new FileSystemWatcher(folder);
      a.rb: "listener = Listen.to(folder) { reload }"
    negative:
      a.rs: "let (tx, rx) = watch::channel(0);"
      A.cs: process.EnableRaisingEvents = true;

- id: go-watch-added
  category: watcher
  languages: [go]
  match: '[wW]atcher\.Add(?:Recursive|With|Watch)?\(|\.WatchConfig\(\)'
  file: "(?:fs|i)notify|radovskyb/watcher|spf13/viper"
  examples:
    positive: { a.go: "import \"github.com/spf13/viper\"\nfunc load() {\n\tviper.WatchConfig()\n}" }
    negative: { a.go: watcher.Add(subscriber) }

- id: own-watcher-started
  category: watcher
  languages: [program]
  paths: ["**", "!**/*.{vue,svelte,jsx,tsx}", "!**/*ViewModel.*"]
  ignore_case: true
  match: "watch|hot_?reload"
  judge: [named-start, called, first-start]
  examples:
    positive:
      main.go: "go config.StartWatcher(ctx)"
      main.ts: "store.watchSettingsFile(reload);"
    negative:
      Timing.java: "stopWatch.start();"
      task.rs: "let all = task.watch_files().len();"

- id: watch-command
  category: watcher
  languages: [script]
  in: command
  match:
    - '(?:inotifywait|fswatch|watchexec)\}? [-$/.~]|\| entr |\bwatchman (?:watch|-- trigger)|\bwatchmedo \w'
    - '\budevadm monitor\b|\bdbus-monitor |\bwl-paste .*--watch'
    - '(?<![\w-])watchfiles [-$/.]'
    - '\b(?:tail|journalctl|logread) (?:[^|\n]* )?(?:-\w*[fF]|--follow)\b.*\| ?while\b'
  unless: '\binstall\b|command -v|\bwhich\b|--pid=\$\$'
  examples:
    positive: { sync.sh: 'inotifywait -m "$dir" | while read -r event; do sync; done' }
    negative: { sync.sh: command -v inotifywait >/dev/null }

- id: path-unit
  category: watcher
  what: Has the service manager watch a path
  when: on every change to that path
  in: text
  match:
    - '^\s*(?:Path(?:Changed|Modified|Exists|ExistsGlob)|DirectoryNotEmpty)=(?<detail>.+)'
    - "<key>(?:WatchPaths|QueueDirectories)</key>"
  examples:
    positive: { reload.path: "[Path]\nPathChanged=/etc/relay" }
    negative: { relay.service: "[Unit]\nConditionPathExists=/etc/relay" }

- id: renamed-watch
  category: watcher
  what: Imports a file watch under another name
  languages: [javascript, python]
  match:
    - '\ba?watch(?:File)? as \w+'
    - '\bwatch(?:File)?: \w+(?=.*\} = require)'
    - '\b(?:import (?!watch\b|type\b)\w+|import \{ subscribe \}) from ["''](?:node-watch|@parcel/watcher)'
  near: '(?:from |require\()(?:["''](?:(?:node:)?fs(?:/promises)?|chokidar|node-watch|@parcel/watcher)["'']|watchfiles)'
  within: 2
  examples:
    positive: { a.ts: "import { watch as onChange } from 'node:fs';\nonChange(folder, reload);" }
    negative: { a.ts: "import { watch as onChange } from 'vue';" }

- id: rust-watch-added
  category: watcher
  languages: [rust]
  match: '\.watch\([^,\n]+,'
  file: '\buse notify'
  examples:
    positive:
      a.rs: "use notify::Watcher;\ndebouncer.watch(&path, mode)?;"
    negative:
      a.rs: "store.watch(&key, mode)?;"

- id: device-watcher
  category: watcher
  what: Starts watching devices or system settings
  languages: [program, powershell]
  judge: [called]
  match:
    - '\b{{deviceWatchers}}\('
    - '\bpyudev\.Monitor\.from_netlink\('
    - '\busb\.on\(["'']attach'
  examples:
    positive:
      usb.py: "observer = pyudev.MonitorObserver(monitor, changed)"
      Net.swift: "let monitor = NWPathMonitor()"
    negative:
      usb.py: "devices = pyudev.Context().list_devices()"
