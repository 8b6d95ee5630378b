- id: javascript-server
  category: listener
  languages: [javascript]
  match:
    - '\.listen\((?!\s*(?:["''`][a-zA-Z]|\(|async|function|\w+ =>))(?<detail>\d{2,5}\b)?'
    - '\b(?:Bun|Deno)\.(?:serve|listen)\('
    - '(?<![\w.])serve\(\s*(?:\{|app\b|async|\(req|handler)'
    - '\bnew (?:WebSocketServer|\w+\.Server|Server)\(\s*\{[^}]*\b(?:port|server)\b'
    - '\bnew (?:WebSocketServer\(|Server\((?:\d|port|PORT))'
    - '\bstartStandaloneServer\('
    - '\.bindAsync\('
    - '\b(?:socket|server|udp\w*)\.bind\((?!this|null)'
    - '\bnew (?:SocketIOServer|SMTPServer|\w*\.WebSocketServer)\(|@WebSocketGateway\(|\.startAllMicroservices\('
  unless: '\b(?:history|router|\w*[eE]vents?|channel|notifier|store|\w*[wW]indow|[rR]enderer|mswServer)\.listen\(|[cC]onnection!?\.listen\(\)'
  judge: [called, stays-open]
  keywords: [.listen(, serve(, Server(, bindAsync, socket.bind(, server.bind(, udp, Gateway(, Microservices(]
  examples:
    positive:
      a.js: app.listen(3000);
      b.ts: "Bun.serve({ port, fetch });"
    negative:
      a.js: "history.listen(update);\nbus.listen('saved', update);"
      b.js: "function findFreePort() {\n  server.listen(0);\n}"

- id: python-server
  category: listener
  languages: [python]
  match:
    - '\b(?:uvicorn|socketio|bottle|cherrypy|hypercorn)\.(?:run|Server|quickstart)\('
    - '\b\w*(?:app|mcp|server)\.run(?:_server)?\((?=[^)]*(?:host|port\b|debug=|transport=(?!["'']stdio)))'
    - '\.serve_forever\b'
    - '\b{{pythonServers}}\('
    - '(?<![\w.])serve\(.*(?:host|port)'
    - '\b\w*(?:sock|socket|server|srv|listener|app|\bs)\.listen\('
    - '\.bind\((?:\(|f?["''](?:tcp|ipc))'
    - '\b(?:demo|iface|interface)(?:\.queue\(\))?\.launch\('
    - '(?<![\w.])serve\(\w+, ["''][\w.:]*["''], '
    - '\.create_datagram_endpoint\(.*local_addr'
    - '\bcreate_(?:unix_)?server\((?:lambda|.*(?:host|port|path))'
    - '\b(?:WebsocketServer|SimpleWebSocketServer|WebSocketServer|QTcpServer|QLocalServer|QWebSocketServer|SimpleXMLRPCServer|FTPServer|Granian|make_server)\('
    - '(?<=\b(?:with|await) )(?:\w+\.)*(?:ws_|websocket_|unix_)?serve\('
    - '\bmcp\.run_(?:sse|http|streamable_http)\w*\(|\bui\.run\(|\bController\(.*\bport='
  judge: [called, stays-open]
  examples:
    positive:
      a.py: uvicorn.run(app, port=8000)
      b.py: "server.bind((host, port))\nserver.listen(5)"
    negative:
      a.py: "event.listen(engine, 'connect', prepare)\nasyncio.run(main())"
      b.py: "with socket.socket() as s:\n    s.bind(('', 0))\n    port = s.getsockname()[1]"

- id: flask-server
  category: listener
  languages: [python]
  match: '\b\w*app\.run\('
  file: '\b(?:Flask|Quart|Sanic|Bottle|Dash)\('
  examples:
    positive: { app.py: "app = Flask(__name__)\napp.run()" }
    negative: { app.py: "app = Application(layout)\napp.run()" }

- id: go-server
  category: listener
  languages: [go]
  match:
    - '\bListenAndServe\w*\('
    - '\b(?:net|tls|quic|winio|lc|\w*[lL]istenConfig)\.Listen\w*\('
    - '\.Serve(?:TLS)?\((?:l|ln|lis|\w*[lL]isten\w*)\b'
    - '\b(?:r|e|router|engine|app)\.(?:Run|Start|Listen)(?:TLS)?\((?:"[\w.]*:|\w*(?:[aA]ddr|[pP]ort)|fmt\.Sprintf\("[^"]*:)'
    - '\.Serve\(\w*[sS]ock\w*\)|\bhttp\.Serve(?:TLS)?\('
    - '\.Serve\(.{0,80}\b(?:ServeConfig|ServerConfig)\{'
    - '\bsocket\w*\.Listen\w*\(|\bzeroconf\.Register\(|\.StartServer\('
  judge: [called, stays-open]
  examples:
    positive: { main.go: 'log.Fatal(http.ListenAndServe(":8080", nil))' }
    negative: { port.go: "l, _ := net.Listen(\"tcp\", \":0\")\nl.Close()" }

- id: rust-server
  category: listener
  languages: [rust]
  match:
    - '\b(?:\w*Listener|UdpSocket|UnixDatagram|Server|axum_server)::bind\w*\('
    - '\b(?:axum|warp)::serve\('
    - '\b(?:HttpServer::new|Server::https?|rocket::(?:build|custom))\('
    - '\.serve(?:_with_\w+)?\(\w*(?:addr|incoming|stream)'
    - '\.with_http_listener\('
    - '\bsocket\.listen\('
    - '\bListenerOptions::new\('
    - '\.first_pipe_instance\('
    - '\bws::listen\(|\bSocketBuilder::listen|\.create_(?:tokio|sync)\(|\bServerOptions::new\(\)'
  unless: 'UdpSocket::bind\("(?:0\.0\.0\.0|\[::\]):0"'
  judge: [stays-open]
  examples:
    positive: { src/main.rs: let listener = TcpListener::bind(addr).await?; }
    negative:
      src/main.rs: "#[cfg(test)]\nmod tests {\n    fn helper() {\n        TcpListener::bind(addr);\n    }\n}"
      src/port.rs: TcpListener::bind(addr).is_ok()

- id: managed-server
  category: listener
  languages: [java, kotlin, groovy, csharp, swift, dart]
  match:
    - '\b(?:new )?(?<![\w])(?:(?:SSL|Local)?ServerSocket|TcpListener|HttpListener|NamedPipeServerStream|NWListener|WebSocketServer|embeddedServer)\s*(?:\(|\w+ = new\()'
    - '\b{{managedServers}}\('
    - '\b\w*[sS]ocket\.Listen\('
    - '\.(?:UseUrls|UseKestrel|Listen(?:AnyIP|Localhost|UnixSocket))\('
    - '^(?:await )?app\.Run(?:Async)?\('
    - '\bnew Server\(\w*(?:[pP]ort|\d)'
    - '\bextends (?:WebSocketServer|NanoHTTPD)\b|@ServerEndpoint\(|\bNSXPCListener\(|\bnew (?:SocketIOServer|WatsonWsServer|WebServer)\('
  judge: [called, stays-open]
  examples:
    positive:
      Main.java: ServerSocket server = new ServerSocket(port);
      Ipc.cs: using var pipe = new NamedPipeServerStream(name);
    negative:
      Ports.java: "static int findFreePort() {\n  ServerSocket probe = new ServerSocket(0);\n}"

- id: c-server
  category: listener
  languages: [c]
  match:
    - '(?<![\w.>])(?:listen\([^,()\n]+,|uv_listen\(|MHD_start_daemon\(|mg_(?:http_)?listen\(|evconnlistener_new_bind\(|evhttp_bind_socket\(|zmq_bind\()'
    - '(?:->|\.)(?:listen|BuildAndStart)\('
    - '\b(?:tcp|local::stream_protocol)::acceptor \w+\(|\.start_accept\(|\blws_create_context\(|\bCreateNamedPipe[AW]?\(|\b\w*server\w*\.begin\(\)'
  unless: '^\s*(?:extern |static )?(?:int|void) \w+\('
  judge: [stays-open]
  examples:
    positive: { server.c: "if (listen(fd, SOMAXCONN) == -1) {" }
    negative: { socket.h: "int listen(int fd, int backlog);" }

- id: scripting-server
  category: listener
  languages: [ruby, php, elixir, lua, powershell]
  match:
    - '\b(?:TCP|UNIX)Server\.(?:new|open)\b'
    - '\b(?:WEBrick::HTTPServer|Puma::Server|GRPC::RpcServer)\.new\b'
    - '\bRack(?:up)?::(?:Server\.start|Handler\S*\.run)'
    - '\.start_server\b|\.bind_(?:unix|tcp|tls)\b'
    - '\bSocket\.(?:tcp|unix|udp)_server_loop'
    - '\b(?:stream_socket_server|socket_listen|IoServer::factory)\('
    - '\bnew \\?(?:\w+\\)*(?:SocketServer|(?:Swoole|OpenSwoole)\\[\w\\]*Server|Worker(?=\(["'']\w+://))\('
    - ':gen_tcp\.listen\(|:ranch\.(?:start_listener|child_spec)\('
    - '\{(?:Plug\.Cowboy|Bandit),'
    - 'Net\.(?:Sockets\.Tcp|Http)Listener\b'
  judge: [stays-open]
  examples:
    positive: { server.rb: server = TCPServer.new(2000) }
    negative: { client.rb: "socket = TCPSocket.new(host, 2000)" }

- id: server-command
  category: listener
  what: Runs a server
  languages: [shell, docker, powershell, batch, config, yaml]
  in: command
  match:
    - '(?:^|[;&|=:]|\b(?:exec|nohup|CMD|ENTRYPOINT|run|-m|-c)) ?(?:\S*/)?(?:(?:uvicorn|gunicorn|hypercorn|daphne|waitress-serve) (?=.*\w:\w|-)|(?:uwsgi|puma|unicorn|websockify|http-server) [-\d$])'
    - '-m (?:http\.server|SimpleHTTPServer)\b'
    - '\bphp (?:-S |artisan (?:serve|octane:start|reverb:start))'
    - '\b(?:nc|ncat) -\w*l'
    - '\bsocat .*(?:TCP[46]?|UNIX|UDP|tcp|unix)-(?:LISTEN|listen)'
    - '\bmanage\.py runserver|\bnginx -g daemon off'
    - '\brails (?:server|s)\b'
    - '\b(?:flask|fastapi|streamlit) run\b'
  unless: '--reload|\binstall\b|--version'
  examples:
    positive:
      start.sh: exec gunicorn app:app --bind 0.0.0.0:8000
      Dockerfile: 'CMD ["uvicorn", "app:app"]'
    negative:
      setup.sh: pip install uvicorn gunicorn

- id: procfile
  category: listener
  what: Declares the server process
  when: for as long as the application is deployed
  languages: [procfile]
  match: '^(?<name>web\w*): *(?<detail>\S.*)'
  examples:
    positive: { Procfile: "web: bundle exec puma" }
    negative: { Procfile: "release: rake db:migrate" }

- id: server-configuration
  category: listener
  what: Configures a server to listen
  languages: [config, shell, docker, yaml]
  in: text
  unless_near: '^\[(?:client|mysql\w*)\]'
  match:
    - '^\s*listen\s+[\w.:[\]*${}/ -]*[\d}A-Z][\w }=:]*;'
    - '^\s*include \S*listen\S*;'
    - '^\s*Listen(?:(?:Stream|Datagram|SequentialPacket)=\S| \d)'
    - '^\s*(?:listen = [\d/]|listen \w+ [\d.*]*:\d|(?:http-)?socket ?= ?\S*(?::\d|\.sock)|bind (?:\*|[\d.]+)?:\d)'
  examples:
    positive:
      nginx/site.conf: "server {\n  listen 443 ssl;\n}"
      relay.socket: "[Socket]\nListenStream=8080"
    negative:
      nginx/site.conf: "server {\n  # listen 443 ssl;\n  root /srv;\n}"

- id: application-server-settings
  category: listener
  what: Configures an application server to listen
  paths: ["**/*{puma,unicorn,gunicorn}*", "**/puma/*.rb"]
  languages: [ruby, python, config]
  match: '^\s*(?:port|bind|listen)(?:[ (]+[^=\s]| ?= ?)'
  examples:
    positive: { config/puma.rb: 'port ENV.fetch("PORT", 3000)' }
    negative: { config/puma.rb: "threads 1, 5" }

- id: own-server-started
  category: listener
  languages: [program]
  match:
    - '(?:[sS]erver|\bsrv|\bhttpd)\w{0,12}(?:\(\))?(?:\??\.|->|::)(?:[sS]tart|[sS]erve|[lL]isten)(?:TLS|Async)?\('
    - '\b(?:[sS]tart|[rR]un|[sS]pawn)_?{{serverKinds}}_?[sS]erver\('
    - '\b[sS]tart_?[sS]erver\(.*[pP]ort\b'
    - '\.Serve(?:TLS)?\(\)'
    - '\.start\([^()]*(?:\bport|Port)\b'
  unless: "[lL]anguage|[lL]sp|[mM]cp|MCP|[sS]tdio|[mM]ock|[fF]ake|[tT]est|[aA]uth|[cC]allback|[oO]bserver|[aA]pollo|Net::"
  near: '[pP]ort\b|PORT|[aA]ddr|[hH]ttp|HTTP|[sS]ocket|[lL]isten|\bapi\b|_api'
  unless_near: '[sS]tdio|\.connect\((?:\w+\.)?transport\)'
  within: 20
  judge: [called, outside-interface, stays-open]
  keywords: [.start(, ">start(", ":start(", startAsync(, serve(, serveTLS(, listen(, server(]
  examples:
    positive:
      main.rb: "HealthServer.start(port: 9091)"
      main.go: "go startMetricsServer(addr)"
    negative:
      main.ts: "await languageServer.start(port);"

- id: embedded-server
  category: listener
  languages: [shell, powershell, yaml, docker]
  in: text
  match: '\.serve_forever\(|\b(?:server|app)\.listen\(|\buvicorn\.run\('
  examples:
    positive: { relay.sh: "python3 - <<EOF\nHTTPServer(address, Relay).serve_forever()\nEOF" }
    negative: { check.sh: "grep -q 'app.listen(' server.js" }

- id: own-server-helper
  category: listener
  languages: [program]
  ignore_case: true
  match: "server|proxy|gateway|dashboard|api\\(|web\\(|webhook\\(|http\\(|bridge|relay|exporter|metrics\\("
  unless: 'language|lsp|mcp(?!.*(?:http|port))|stdio|apollo|fixture|\btemp'
  unless_near: 'stdio(?:_?server|\()|detached: true|(?:child|proc)\w*\.unref\(\)'
  within: 60
  judge: [named-start, called, first-start, outside-interface, stays-open]
  examples:
    positive:
      main.ts: "await startServer(options);"
      main.py: "run_search_server(index, port=port)"
      main.c: "int main(void) {\n  setup_video_tcp_server();\n}"
      main.rs: "control_server.serve().await?;"
    negative:
      main.ts: "await startMcpServer();\nawait restartServer();"
      host.ts: "interface Host {\n  startServer(port: number): Promise<void>;\n}"
      video.h: "void\t\tsetup_video_tcp_server(void);"

- id: hosted-web-service
  category: listener
  what: Has the hosting platform run the server
  when: for as long as the application is deployed
  paths: ["**/{render,heroku,app,koyeb}.{yaml,yml}", "**/.do/*", "**/fly*.toml"]
  settings: { name: [name, app], detail: [startCommand] }
  unless_set: { runtime: static, env: static }
  match:
    - '\btype: *(?:web|pserv)\b'
    - '\b(?:internal|http)_port ?[:=] *\d'
    - '^entrypoint: *(?<detail>\S.*)'
    - '^\s+web: *(?<detail>[a-z].*)'
  languages: [yaml, toml]
  examples:
    positive:
      render.yaml: "services:\n  - type: web\n    name: api"
      .do/app.yaml: "services:\n  - name: api\n    http_port: 8080"
      fly.toml: "app = \"api\"\n[http_service]\ninternal_port = 8080"
    negative:
      render.yaml: "services:\n  - type: web\n    runtime: static"

- id: caddy-site
  category: listener
  what: Configures a server to listen
  paths: ["**/*Caddyfile*"]
  keywords: [" {"]
  match: '^(?<detail>(?:https?://|:\d|localhost|\{\$|[\w*-]+\.)\S*) \{'
  languages: [config]
  examples:
    positive:
      Caddyfile: "example.com {\n  reverse_proxy app:80\n}"
    negative:
      Caddyfile: "{\n  admin off\n}"

- id: announced-on-network
  category: listener
  what: Announces a service to the local network
  languages: [program]
  file: '\b(?:[mM][dD][nN][sS]|[zZ]eroconf|[bB]onjour|ciao|NsdManager|JmDNS)\b'
  match:
    - '\.(?:advertise|publish)\('
    - '\.(?:async_)?register_service\('
    - '\.registerService\('
    - '\bmdns\.(?:register|NewServer|Server)\('
  examples:
    positive:
      share.ts: "import { Bonjour } from \"bonjour-service\";\nnew Bonjour().publish({ name, type: \"http\", port });"
    negative:
      find.ts: "import { Bonjour } from \"bonjour-service\";\nnew Bonjour().find({ type: \"http\" });"

- id: listen-setting
  category: listener
  what: Configures a server to listen
  languages: [config, yaml, toml]
  paths: ["**", "!**/*{.example,.sample,env}*"]
  match:
    - '^\s*(?:\w+_listen_port|rpclisten|restlisten) ?[:=] ?(?<detail>\S*\d)'
    - '^\s*(?:inet_listener\b|HiddenServicePort \d)'
  examples:
    positive: { tempo.yaml: "http_listen_port: 3200", torrc: "HiddenServicePort 80 127.0.0.1:8080" }
    negative: { tempo.yaml: "http_listen_timeout: 30" }

- id: stdio-server
  category: listener
  what: Starts a server on standard input
  when: for as long as the program that launched it does
  languages: [javascript, python, rust, go]
  match:
    - '[sS]erver\.connect\((?:new StdioServerTransport|transport\))'
    - '\bmcp\.run\((?:\)|transport=.stdio)|\bstdio_server\(\)|\.(?:run|serve)_stdio\w*\(|\.ServeStdio\(|\.Run\(\w+, &?mcp\.(?:New)?StdioTransport|\.serve\((?:\w+::)*stdio\('
  file: "[sS]tdio|FastMCP"
  judge: [called]
  examples:
    positive: { mcp.ts: "await server.connect(new StdioServerTransport());" }
    negative: { mcp.ts: "await client.connect(new StdioClientTransport(options));" }

- id: load-balancer-listener
  category: listener
  what: Opens the load balancer's listener
  when: until it is destroyed
  languages: [terraform]
  match: '^resource "aws_a?lb_listener" "(?<name>[\w-]+)'
  examples:
    positive: { main.tf: "resource \"aws_lb_listener\" \"https\" {\n  port = 443\n}" }
    negative: { main.tf: "resource \"aws_lb_listener_rule\" \"api\" {\n  priority = 1\n}" }
