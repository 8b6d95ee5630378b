#!/usr/bin/env node
import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a as o,c as a}from"./chunks/chunk-QWSWFK6C.js";import{a as n}from"./chunks/chunk-6LYDZHO2.js";import{b as i,c as s}from"./chunks/chunk-5GBGGZ7M.js";import"./chunks/chunk-QTFLI5Q3.js";var m={check:()=>import("./chunks/check-P5Y7B3HS.js"),run:()=>import("./chunks/run-TN667UZY.js"),draft:()=>import("./chunks/draft-NQP3LJZ2.js"),validate:()=>import("./chunks/validate-HZO4QBHF.js"),init:()=>import("./chunks/init-YUTQFEYZ.js"),doctor:()=>import("./chunks/doctor-7IAYUUW6.js"),hook:()=>import("./chunks/hook-U56UE5XB.js"),plan:()=>import("./chunks/plan-OQV4MSOV.js"),dispatch:()=>import("./chunks/dispatch-MRI6R5J6.js"),
ledger:()=>import("./chunks/ledger-H5BXU2QX.js"),replay:()=>import("./chunks/replay-WSVQHIIH.js"),history:()=>import("./chunks/history-DMBZ3QG6.js"),queue:()=>import("./chunks/queue-IBKN2U5K.js")},t=process.argv[2]??"",p=t==="hook"?1:2;for(let r of[process.stdout,process.stderr])r.on("error",({code:e})=>{e!=="EPIPE"&&(process.exitCode=p)});try{let r=new a("review-gate").description("Holds an agent's pull \
request to its claims, and says what is left for a human to judge.").version(n).showHelpAfterError("Add --help to see the options.").exitOverride();for(let[e,c]of Object.entries(m))(e===t||!Object.hasOwn(m,t))&&(await c()).register(r,d=>process.exitCode=d);await r.parseAsync()}catch(r){r instanceof o||process.stderr.write(`review-gate: ${i(r).split(`
`).map(s).join(`
`)}
`),process.exitCode=r instanceof o&&r.exitCode===0?0:p}
