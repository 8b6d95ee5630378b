#!/usr/bin/env node
import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a as o,c as a}from"./chunks/chunk-QWSWFK6C.js";import{a as n}from"./chunks/chunk-6LYDZHO2.js";import{b as i,c as s}from"./chunks/chunk-5GBGGZ7M.js";import"./chunks/chunk-QTFLI5Q3.js";var m={check:()=>import("./chunks/check-TADLQKW3.js"),run:()=>import("./chunks/run-SZRMNQJR.js"),draft:()=>import("./chunks/draft-2F5MY3PV.js"),validate:()=>import("./chunks/validate-SMDTSHMY.js"),init:()=>import("./chunks/init-XAEM2NNV.js"),doctor:()=>import("./chunks/doctor-FB3J6SXF.js"),hook:()=>import("./chunks/hook-RE4JA7LM.js"),plan:()=>import("./chunks/plan-7N65Z6R6.js"),dispatch:()=>import("./chunks/dispatch-BIJ2ABUH.js"),
ledger:()=>import("./chunks/ledger-6OVBNBUH.js"),replay:()=>import("./chunks/replay-BKHMSXWC.js"),history:()=>import("./chunks/history-JI2W3M3Q.js"),queue:()=>import("./chunks/queue-X3ALREXZ.js")},t=process.argv[2]??"",p=t==="hook"?1:2;for(let r of[process.stdout,process.stderr])r.on("error",({code:e})=>{e!=="EPIPE"&&(process.exitCode=p)});try{let r=new a("review-gate").description("Holds an agent's pull \
request to its claims, and says what is left for a human to judge.").version(n).showHelpAfterError("Add --help to see the options.").exitOverride();for(let[e,c]of Object.entries(m))(e===t||!Object.hasOwn(m,t))&&(await c()).register(r,d=>process.exitCode=d);await r.parseAsync()}catch(r){r instanceof o||process.stderr.write(`review-gate: ${i(r).split(`
`).map(s).join(`
`)}
`),process.exitCode=r instanceof o&&r.exitCode===0?0:p}
