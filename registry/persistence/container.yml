- id: compose-restart
  category: container
  what: Sets a restart policy on the Compose service
  when: again whenever it exits, and after a reboot
  inspect: docker compose {options}ps {name}
  stop: docker compose {options}down {name}
  languages: [yaml]
  match: '\b(?:restart: *["'']?(?<detail>always|unless-stopped|on-failure|\$\{[^}\n]*\}|\{\{[^}\n]*\}\})|condition: *(?:any|on-failure))'
  under: '^(?:x-[^.]+|(?:services\.)?(?<name>[^.]+))\.(?:restart|deploy\.restart_policy\.condition)$'
  examples:
    positive: { compose.yml: "services:\n  db:\n    restart: unless-stopped" }
    negative:
      { compose.yml: "services:\n  db:\n    restart: 'no'\n    depends_on:\n      cache:\n        restart: true" }

- id: restart-policy
  category: container
  what: Sets a container's restart policy
  when: again whenever it exits, and after a reboot
  inspect: docker ps
  stop: docker rm --force {name}
  in: text
  match:
    - '--restart["'']?(?:[= ]|, *)["'']?(?<detail>always|unless-stopped|on-failure)'
    - '(?:\brestart(?:_policy)?|\bRestartPolicy)["'']?\s*[:=]\s*(?:(?:\w+\.\w+)?\{\s*["'']?Name["'']?: *)?["'']?(?:always|unless-stopped|on-failure)\b'
    - '--restart[= ]["'']?\$'
    - '(?<=\breturn |[pP]olicy\w* :?= )["''](?<detail>unless-stopped)["'']'
    - '\bcontainer\.RestartPolicy(?:Always|UnlessStopped|OnFailure)\b'
  near: '--name[= ]["'']?(?<name>[\w.-]+)|docker|podman|nerdctl|[cC]ontainer|\bimage\b|compose|services:'
  within: 25
  examples:
    positive:
      run.sh: "docker run -d \\\n  --restart always \\\n  redis"
      tasks.yml: "- docker_container:\n    name: db\n    restart_policy: always"
      run.py: 'client.containers.run(image, restart_policy={"Name": "always"})'
    negative:
      run.sh: echo "docker run --restart always redis"

- id: kubernetes-workload
  category: container
  what: Defines the cluster workload
  when: until it is deleted, and is restarted if it exits
  in: text
  match: '^[ \t]*"?kind"?: *(?:\{\{.*)?["'']?(?<detail>Deployment|StatefulSet|DaemonSet|ReplicaSet|ReplicationController|DeploymentConfig|Rollout)\b(?:["'']?\s+metadata:\s+name: *(?<name>\S+))?'
  paths: ["**", "!**/*{patch,kustomization}*", "!**/patches/**"]
  file: '\bcontainers"?:|\binclude\b|\btemplate:'
  unless_near: 'Ref"?:|\btarget:|ownerReferences|\bpatch'
  within: 3
  under: '^(?:items\.|objects\.)?kind$|^$|(?:content|definition|manifests?|run|data\.[^.]+)(?:\.kind)?$'
  settings: { name: [metadata.name] }
  unless_set: { spec.replicas: "0" }
  inspect: kubectl {options}get all
  examples:
    positive:
      app.yaml: "kind: Deployment\nmetadata:\n  name: web\nspec:\n  template:\n    spec:\n      containers: []"
      templates/agent.yaml: "{{- if .Values.agent }}\nkind: DaemonSet\nspec:\n  template: {}\n{{- end }}"
    negative:
      hpa.yaml: "kind: HorizontalPodAutoscaler\nspec:\n  scaleTargetRef:\n    kind: Deployment"

- id: infrastructure-workload
  category: container
  what: Defines a long-running workload
  when: until it is destroyed
  languages: [terraform, yaml, javascript, python]
  match:
    - '^\s*resource "{{workloadResources}}" "(?<name>[\w-]+)'
    - '\bType: *AWS::ECS::Service\b'
    - '\bnew [\w.]*(?:FargateService|Ec2Service|apps\.v1\.(?:Deployment|StatefulSet|DaemonSet))\('
    - '\.create_namespaced_(?:deployment|stateful_set|daemon_set)\('
    - '"?boot\.autostart"?\s*[:=]\s*"?(?:true|1)'
    - '\b(?:onboot|start_on_boot)\s*[:=]\s*(?:true|yes|1)'
    - '^job "[^]*\btype\s*= "(?:service|system)"'
  examples:
    positive: { main.tf: 'resource "aws_ecs_service" "web" {}' }
    negative: { main.tf: 'data "aws_ecs_service" "web" {}' }

- id: ansible-container
  category: container
  what: Starts a container
  when: on every host that it is applied to, until it is stopped
  languages: [yaml]
  match: '\bstate: *started'
  under: '(?:docker|podman|lxd|lxc)_container\.state$'
  unless_near: "auto_remove: (?:true|yes)|detach: (?:false|no)|cleanup: (?:true|yes)"
  settings: { name: [name], detail: [image] }
  examples:
    positive: { site.yml: "- docker_container:\n    name: db\n    state: started" }
    negative: { site.yml: "- docker_container:\n    name: db\n    state: absent" }

- id: ansible-compose
  category: container
  what: Starts the containers of a Compose project
  when: on every host that it is applied to, until they are stopped
  languages: [yaml]
  match: '\bproject_src: *(?<detail>.+)'
  under: 'docker_compose(?:_v2)?\.project_src$'
  unless_near: "state: (?:absent|stopped|restarted)|restarted: (?:true|yes)"
  within: 5
  examples:
    positive: { site.yml: "- docker_compose_v2:\n    project_src: /opt/wiki" }
    negative: { site.yml: "- docker_compose_v2:\n    project_src: /opt/wiki\n    state: absent" }

- id: workload-command
  category: container
  what: Creates a long-running workload
  when: until it is removed
  in: command
  match:
    - '\bkubectl create deploy(?:ment)? '
    - '\bdocker (?:service create|stack deploy) '
    - '\b(?:lxc|incus) config set .*boot\.autostart[ =](?:true|1)'
    - '\bpct (?:create|set) .*-onboot 1'
  examples:
    positive: { deploy.sh: docker service create --name web nginx }
    negative: { deploy.sh: docker service rm web }

- id: quadlet
  category: container
  what: Defines the Podman container unit
  when: from every boot or login
  name: file
  paths: ["**/*.container", "**/*.container.*"]
  match: "^Image=(?<detail>.+)"
  languages: [config]
  examples:
    positive: { web.container: "[Container]\nImage=nginx" }
    negative: { web.container: "[Container]\nLabel=web" }

- id: templated-workload
  category: container
  what: Defines a cluster workload
  when: until it is deleted, and is restarted if it exits
  inspect: kubectl {options}get all
  languages: [yaml]
  paths: ["**/*{deployment,statefulset,daemonset,workload}*"]
  match: '^kind: \{\{'
  file: '\bcontainers:|\btemplate:'
  examples:
    positive: { templates/workload.yaml: "kind: {{ .Values.kind }}\nspec:\n  template: {}" }
    negative: { templates/role.yaml: "kind: {{ .Values.kind }}\nrules: []" }

- id: platform-restart
  category: container
  what: Has the platform keep a container running
  languages: [toml, json, yaml]
  ignore_case: true
  match: '"?\brestartPolicyType"? ?[:=] ?"(?:always|on_failure)|^\s*"?boot"?: "?auto\b'
  examples:
    positive:
      railway.toml: "[deploy]\nrestartPolicyType = \"ON_FAILURE\""
      relay/config.yaml: "slug: relay\nboot: auto"
    negative:
      railway.toml: "[deploy]\nrestartPolicyType = \"NEVER\""

- id: workload-object
  category: container
  what: Defines a cluster workload
  when: until it is deleted, and is restarted if it exits
  languages: [javascript, python]
  match: '["'']?\bapiVersion["'']?: ["'']apps/v1["''],\s+["'']?kind["'']?: ["''](?:Deployment|StatefulSet|DaemonSet)'
  near: '\bcontainers["'']?:'
  within: 30
  judge: [outside-interface]
  examples:
    positive:
      app.ts: 'const web = { apiVersion: "apps/v1", kind: "Deployment", spec: { containers: [] } };'
    negative:
      app.ts: 'const ref = { apiVersion: "apps/v1", kind: "Deployment", name };'

- id: nix-container
  category: container
  what: Sets a container to start at boot
  languages: [nix]
  match: '\bautoStart = true\b'
  file: '\b(?:oci-)?containers\b'
  examples:
    positive:
      wiki.nix: "virtualisation.oci-containers.containers.wiki = {\n  autoStart = true;\n};"
    negative:
      vpn.nix: "services.openvpn.servers.office = {\n  autoStart = true;\n};"

- id: detached-container
  category: container
  what: Starts a detached container
  when: until it is stopped
  inspect: docker ps
  stop: docker rm --force {name}
  languages: [shell, powershell]
  in: command
  unless: "--rm|--restart"
  unless_near: '\btrap\b'
  within: 30
  match: '\b(?:docker|podman) run (?=(?:\S+ )*?(?:-[it]*d[it]*|--detach) )(?:.*--name[= ](?<name>[\w.-]+))?'
  examples:
    positive:
      install.sh: "docker run -d --name cache redis"
    negative:
      try.sh: "docker run -d --rm redis"
