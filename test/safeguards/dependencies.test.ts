import { expect, test } from "vitest";
import { rows, said, saidOfEdit } from "./support.ts";

test.each(rows`
  package.json ¦ {"dependencies": {"a": "1"{+, "bullmq": "^5"+}}} ¦ bullmq
  package.json ¦ {"name": "x"{+, "devDependencies": {"@scope/b": "1"}+}} ¦ @scope/b
  pyproject.toml ¦ [project]⏎dependencies = ["a"{+, "httpx[http2]>=0.27"+}] ¦ httpx
  pyproject.toml ¦ [dependency-groups]⏎dev = [{+"ruff"+}] ¦ ruff
  pyproject.toml ¦ [tool.poetry.group.dev.dependencies]⏎{+ruff = "^0.6"+} ¦ ruff
  Pipfile ¦ [packages]⏎{+flask = "*"+} ¦ flask
  requirements/dev.txt ¦ -r base.txt⏎{+Flask ~= 3.0  # web+} ¦ Flask
  requirements.txt ¦ types-redis⏎{+redis+} ¦ redis
  Tests.props ¦ <Project>{+<PackageReference Include="Polly" />+}</Project> ¦ Polly
  setup.py ¦ setup(name="x", install_requires=["a"{+, "rich>=13"+}]) ¦ rich
  setup.cfg ¦ [options]⏎install_requires =⏎  a⏎{+  rich>=13+} ¦ rich
  go.mod ¦ module x⏎require (⏎	a.io/a v1.0.0⏎{+	b.io/b v1.2.0⏎	c.io/c v1.0.0 // indirect⏎+}) ¦ b.io/b
  Cargo.toml ¦ [target.'cfg(unix)'.dependencies]⏎{+nix = { version = "0.29" }+} ¦ nix
  Cargo.toml ¦ [workspace.dependencies]⏎{+serde = "1"+} ¦ serde
  Gemfile ¦ gem "rails"⏎{+gem 'sidekiq', "~> 7"+} ¦ sidekiq
  x.gemspec ¦ s.name = "x"⏎{+s.add_runtime_dependency "rack"+} ¦ rack
  pom.xml ¦ <project><dependencies>{+<dependency><groupId>g</groupId><artifactId>a</artifactId></dependency>+}</dependencies></project> ¦ g:a
  app/build.gradle.kts ¦ dependencies {⏎{+  testImplementation("g:a:1.0")⏎+}} ¦ g:a
  gradle/libs.versions.toml ¦ [libraries]⏎{+a = { module = "g:a", version.ref = "a" }+} ¦ g:a
  App/App.csproj ¦ <Project><ItemGroup>{+<PackageReference Include="Polly" />+}</ItemGroup></Project> ¦ Polly
  composer.json ¦ {"require": {"php": "^8"{+, "guzzlehttp/guzzle": "^7"+}}} ¦ guzzlehttp/guzzle
  package.json ¦ {"dependencies": {"a": "{+npm:@other/a@+}1"}} ¦ @other/a
  go.mod ¦ module a.b/c⏎require x.io/y v1.0.0⏎{+replace x.io/y => z.io/y v1.0.1+} ¦ z.io/y
`)("%s: %j adds one", async (path, edit, name) => {
  expect(await saidOfEdit("new-dependency", path, edit)).toBe(`Adds 1 dependency: \`${name}\`.`);
});

test.each(rows`
  package.json ¦ {"dependencies": {"a": "[-1-]{+latest+}"}}
  package.json ¦ {"[-devD-]{+d+}ependencies": {"a": "1"}}
  package.json ¦ {"dependencies": {"a": "1"{+, "b": "workspace:*", "c": "file:../c", "@types/a": "1", "@types/node": "1"+}}}
  package.json ¦ {"name": "@us/a", "dependencies": {{+"@us/b": "*"+}}}
  package.json ¦ {"scripts": {{+"lint": "1.0.0"+}}}
  package-lock.json ¦ {"dependencies": {{+"a": "1"+}}}
  test/fixtures/app/package.json ¦ {"dependencies": {{+"a": "1"+}}}
  examples/app/package.json ¦ {"dependencies": {{+"a": "1"+}}}
  pyproject.toml ¦ [project]⏎dependencies = ["[-Py_Yaml-]{+py-yaml>=6+}"]
  pyproject.toml ¦ [project]⏎dependencies = [{+"core"+}]⏎[tool.uv.sources]⏎core = { workspace = true }
  requirements.txt ¦ PyYAML==6⏎{+types-PyYAML+}
  requirements.txt ¦ # Made by pip freeze⏎a==1⏎{+c==2+}
  requirements.txt ¦ a==1⏎    # via b⏎{+c==2⏎    # via a+}
  go.mod ¦ module x⏎require a.io/a[- v1.0.0-]{+/v2 v2.0.0+}
  go.mod ¦ module x⏎require a.io/a v1.0.0[- // indirect-]
  go.mod ¦ module x⏎{+require x.io/lib v0.0.0⏎replace x.io/lib => ../lib+}
  Cargo.toml ¦ [dependencies]⏎{+core = { path = "../core" }⏎serde.workspace = true+}
  Gemfile ¦ gem "rails"⏎{+gem "core", path: "core"⏎# gem "later"+}
  app/build.gradle ¦ dependencies {⏎{+  implementation project(":core")⏎+}}
  App/App.csproj ¦ <Project>{+<ProjectReference Include="../Core/Core.csproj" />+}</Project>
  composer.json ¦ {"require": {"php": "^8"{+, "ext-intl": "*"+}}}
  package.json ¦ {"dependencies": {"a": "1"{+, "a2": "npm:a@2"+}}}
  go.mod ¦ module a.b/c⏎require x.io/y v1.0.0⏎{+replace x.io/y => x.io/y v1.0.1+}
`)("%s: %j adds none", async (path, edit) => {
  expect(await saidOfEdit("new-dependency", path, edit)).toBe("");
});

const manifest = (name: string, ...names: string[]) =>
  JSON.stringify({ name, dependencies: Object.fromEntries(names.map((each) => [each, "1"])) });

test("names that the root or another package has are not new, and the rest are one item", async () => {
  const before = {
    "package.json": manifest("root", "zod"),
    "packages/ui/package.json": manifest("ui", "react"),
    "apps/web/package.json": manifest("web"),
    "Cargo.toml": "[dependencies]\n",
  };
  const after = {
    "apps/web/package.json": manifest("web", "zod", "react", "ui", "ky"),
    "Cargo.toml": '[dependencies]\nzod = "1"\n',
  };
  expect(await said("new-dependency", before, after)).toBe(
    "Adds 2 dependencies: `zod`, `ky`. See `Cargo.toml`, `apps/web/package.json`.",
  );
  const ignore = [{ code: "safeguard/new-dependency", paths: ["Cargo.toml"] }];
  expect(await said("new-dependency", before, after, { version: 1, ignore })).toBe("Adds 1 dependency: `ky`.");
});

test("a manifest that cannot be parsed is named", async () => {
  expect(await saidOfEdit("not-compared", "Cargo.toml", "[dependencies]\n{+a = +}")).toContain("`Cargo.toml`");
});

test("a package's types come with it", async () => {
  const [before, after] = [manifest("a"), manifest("a", "@types/ky", "ky")].map((text) => ({ "package.json": text }));
  expect(await said("new-dependency", before!, after!)).toBe("Adds 1 dependency: `ky`.");
});

test("two spellings of one name are one dependency", async () => {
  const edit = (names: string) => saidOfEdit("new-dependency", "requirements.txt", `flask\n{+${names}+}`);
  expect(await edit("a-b\na_b\n")).toMatch(/^Adds 1 dependency/);
  expect(await edit("a-b\nab\n")).toMatch(/^Adds 2 dependencies/);
});

test.each(rows`
  <parent><groupId>g</groupId><artifactId>starter</artifactId></parent> ¦ <groupId>ours</groupId> ¦ new
  <groupId>g</groupId> ¦ <groupId>g</groupId><modules><module>b</module></modules> ¦ new
  <parent><groupId>g</groupId></parent> ¦ <groupId>g</groupId><modules><module>libs/a</module></modules> ¦ ours
  <parent><groupId>g</groupId></parent> ¦ <parent><groupId>g</groupId></parent><artifactId>a</artifactId> ¦ ours
`)("for a Maven module with %s, under a root with %s, `g:a` is %s", async (heading, root, expected) => {
  const dependency = "<dependency><groupId>g</groupId><artifactId>a</artifactId></dependency>";
  const edit = `<project>${heading}<dependencies>{+${dependency}+}</dependencies></project>`;
  const message = await saidOfEdit("new-dependency", "shop/pom.xml", edit, { "pom.xml": `<project>${root}</project>` });
  expect(message).toBe(expected === "new" ? "Adds 1 dependency: `g:a`." : "");
});

test("a name is in use if a package in another top-level folder has it", async () => {
  const edit = '{"dependencies": {"a": "1"{+, "zod": "3", "left-pad": "1"+}}}';
  const others = { "frontend/package.json": '{"dependencies": {"zod": "3"}}' };
  expect(await saidOfEdit("new-dependency", "worker/package.json", edit, others)).toBe(
    "Adds 1 dependency: `left-pad`.",
  );
});

test.each([
  ["", ""],
  ['<PackageReference Include="polly" />', "Adds 1 dependency: "],
])("a central version beside the project %j is told as %j", async (reference, phrase) => {
  const files = (version: string, inProject: string) => ({
    "Directory.Packages.props": `<Project>${version}</Project>`,
    "App/App.csproj": `<Project>${inProject}</Project>`,
  });
  const after = files('<PackageVersion Include="Polly" Version="8" />', reference);
  expect((await said("new-dependency", files("", ""), after)).slice(0, 19)).toBe(phrase);
});

test.each([
  ["requirements/runtime.txt", "Adds 1 dependency: `httpcore`."],
  ["requirements/runtime-constraints.txt", ""],
])("a constraint installs nothing, so of %s the gate says %j", async (path, message) => {
  expect(await said("new-dependency", { [path]: "httpx==1\n" }, { [path]: "httpx==1\nhttpcore==1\n" })).toBe(message);
});
