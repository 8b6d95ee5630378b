import { describe, expect, test } from "vitest";
import { checkNames, matchingJobs, namesOverlap, readWorkflow } from "../../src/actions/workflows.ts";

const read = (source: string, file = "ci.yml") => readWorkflow(`.github/workflows/${file}`, source);
const namesOf = (job: string) => checkNames(read(`on: push\njobs:\n  test: ${job}\n`).jobs[0]);

describe("reading a workflow", () => {
  test("steps that run side by side are steps", () => {
    const { jobs } = read("on: push\njobs:\n  ci:\n    steps: [{ run: a }, { parallel: [{ run: b }, { run: c }] }]\n");
    expect(jobs[0]?.steps.map(({ run }) => run)).toEqual(["a", "b", "c"]);
  });

  const source = `name: CI
on:
  pull_request:
    branches: main
    paths-ignore: ["docs/**"]
  merge_group:
permissions: { contents: read }
defaults: { run: { working-directory: app } }
jobs:
  test:
    if: false
    needs: build
    continue-on-error: true
    steps:
      - uses: actions/checkout@v4
      - run: npm test
        continue-on-error: false
`;

  test("gives triggers, jobs and steps with their lines", () => {
    expect(read(source)).toMatchObject({
      name: "CI",
      permissions: { contents: "read" },
      triggers: [
        { event: "pull_request", line: 3, branches: ["main"], pathsIgnore: ["docs/**"], paths: undefined },
        { event: "merge_group", line: 6 },
      ],
      jobs: [
        {
          id: "test",
          line: 10,
          if: "false",
          needs: ["build"],
          continueOnError: "true",
          steps: [
            { line: 15, uses: "actions/checkout@v4" },
            { line: 16, run: "npm test", continueOnError: undefined, workingDirectory: "app" },
          ],
        },
      ],
    });
  });

  test("a byte-order mark and CRLF change nothing", () => {
    expect(read(`\uFEFF${source.replaceAll("\n", "\r\n")}`)).toEqual(read(source));
  });

  test("odd shapes are passed over, and broken YAML is named", () => {
    expect(read("on: [push, {a: 1}]\njobs: {a: 3, b: {steps: x}}")).toMatchObject({
      triggers: [{ event: "push" }],
      jobs: [{ id: "a" }, { id: "b", steps: [] }],
    });
    expect(read("on: push\njobs: [\n")).toMatchObject({ jobs: [], problem: { message: /YAML/ } });
  });
});

describe("check names", () => {
  test.each([
    { job: "{}", names: ["test"] },
    { job: "{name: Unit tests}", names: ["Unit tests"] },
    { job: "{strategy: {matrix: {os: [a, b], node: [20]}}}", names: ["test (a, 20)", "test (b, 20)"] },
    { job: "{name: T, strategy: {matrix: {x: [{a: 1, b: 2}]}}}", names: ["T (1, 2)"] },
    { job: "{strategy: {matrix: {a: [1, 2], exclude: [{a: 2}]}}}", names: ["test (1)"] },
    {
      job: "{strategy: {matrix: {a: [1], include: [{a: 1, b: x}, {a: 2, b: y}]}}}",
      names: ["test (1)", "test (2, y)"],
    },
    { job: "{name: 'N ${{ matrix.b }}', strategy: {matrix: {a: [1], include: [{a: 1, b: x}]}}}", names: ["N x"] },
    { job: "{name: 'N ${{ matrix.a || 1 }} z', strategy: {matrix: {a: [1]}}}", names: ["N * z"] },
    { job: "{strategy: {matrix: '${{ fromJSON(needs.a.outputs.m) }}'}}", names: ["test (*)"] },
    { job: "{uses: org/repo/.github/workflows/x.yml@v1}", names: ["test / *"] },
  ])("$job", ({ job, names }) => {
    expect(namesOf(job)).toEqual(names);
  });

  test("a workflow that calls itself has an end", () => {
    const loop = read("on: push\njobs: {a: {uses: ./.github/workflows/ci.yml}}");
    expect(checkNames(loop.jobs[0], [loop])).toEqual(["a / a / a / a / a / *"]);
  });

  test.each([
    ["test", "test (20)", false],
    ["test*", "test (20)", true],
    ["test (20)", "test (*)", true],
    ["lint*", "test (*)", false],
    ["*(20)", "test (*)", true],
  ])("%s against %s", (a, b, overlap) => {
    expect(namesOverlap(a, b)).toBe(overlap);
  });
});

test("a `ci` entry finds its jobs by name, workflow and app", () => {
  const workflows = [
    read("on: pull_request\njobs: {test: {}, call: {uses: ./.github/workflows/shared.yml}}"),
    read("on: push\njobs: {test: {}}", "other.yml"),
    read("on: workflow_call\njobs: {inner: {}}", "shared.yml"),
  ];
  const found = (ci) => matchingJobs(ci, workflows).map(({ workflow, job }) => `${workflow.path.slice(18)}:${job.id}`);
  expect(found("test")).toEqual(["ci.yml:test", "other.yml:test"]);
  expect(found({ name: "test", workflow: "other.yml" })).toEqual(["other.yml:test"]);
  expect(found({ name: "test", app: "circleci" })).toEqual([]);
  expect(found("call / inner")).toEqual(["ci.yml:call"]);
  expect(found("inner")).toEqual([]);
});
