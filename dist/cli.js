#!/usr/bin/env node
import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a as o,c as a}from"./chunks/chunk-QWSWFK6C.js";import{a as n}from"./chunks/chunk-6LYDZHO2.js";import{b as i,c as s}from"./chunks/chunk-5GBGGZ7M.js";import"./chunks/chunk-QTFLI5Q3.js";var m={check:()=>import("./chunks/check-3FPZJV6P.js"),run:()=>import("./chunks/run-4STEQIWY.js"),draft:()=>import("./chunks/draft-QXL3RAXY.js"),validate:()=>import("./chunks/validate-I6XZGLY6.js"),init:()=>import("./chunks/init-M3LBEDK5.js"),doctor:()=>import("./chunks/doctor-NTPFH6ZK.js"),hook:()=>import("./chunks/hook-OAN2S62F.js"),plan:()=>import("./chunks/plan-2FEWG33I.js"),dispatch:()=>import("./chunks/dispatch-EGCMXQ4I.js"),
ledger:()=>import("./chunks/ledger-H5BXU2QX.js"),replay:()=>import("./chunks/replay-4XQK36X5.js"),history:()=>import("./chunks/history-LZ2VWWKK.js"),queue:()=>import("./chunks/queue-ZW7HGS7I.js")},t=process.argv[2]??"",p=t==="hook"?1:2;for(let r of[process.stdout,process.stderr])r.on("error",({code:e})=>{e!=="EPIPE"&&(process.exitCode=p)});try{let r=new a("review-gate").description("Holds an agent's pull \
request to its claims, and says what is left for a human to judge.").version(n).showHelpAfterError("Add --help to see the options.").exitOverride();for(let[e,c]of Object.entries(m))(e===t||!Object.hasOwn(m,t))&&(await c()).register(r,d=>process.exitCode=d);await r.parseAsync()}catch(r){r instanceof o||process.stderr.write(`review-gate: ${i(r).split(`
`).map(s).join(`
`)}
`),process.exitCode=r instanceof o&&r.exitCode===0?0:p}
