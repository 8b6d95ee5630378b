import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a as F,c as j,h as H}from"./chunk-LWD6ZJ5S.js";import{b as h,c as E,d as D,e as w}from"./chunk-B6APBW77.js";import{a as R,b as G,c as u,d as x,g as v,k as _}from"./chunk-2UGOP7AG.js";import{a as U,b as q,e as V}from"./chunk-INLTEXTD.js";import{a as z}from"./chunk-J5QA7SCK.js";import{b as J}from"./chunk-ACJKR5UG.js";import{a as M,b as W}from"./chunk-WRFONLAO.js";
import{b as N}from"./chunk-OXJBIWUM.js";import{a as B,d as k,e as T}from"./chunk-FIV3F3XH.js";import{a as L}from"./chunk-XWMTLBOS.js";import{a as b}from"./chunk-FT763FWX.js";import{e as O}from"./chunk-NTKJQDB4.js";import{createHash as ue}from"node:crypto";var K="{ __typename oid ... on Blob { byteSize text } }",$={presence:"{ oid }",entries:"{ oid ... on Tree { entries { name mode oid } } }",binary:"{ oid ... on Blob { isBinary } }",text:K,contents:`{ oid ... on Tree { entries { name mode oid object ${K} } } }`},pe=500;function Q(r,e,t){return`object(expression: ${JSON.stringify(`${r}:${e}`)}) ${$[t]}`}var Y=class{constructor(e){this.github=e}github;#e=new Map;#t=[];load(e,t,i){
let n=Q(e,t,i),s=this.#e.get(n)??new Promise(o=>{this.#t.push({commit:e,field:n,resolve:o})===1&&setImmediate(()=>this.#n())});return this.#e.set(n,s),s}async loadFolder(e,t){let i=await this.load(e,t,"contents");for(let{name:n,object:s}of i?.entries??[])s&&this.#e.set(Q(e,`${t}/${n}`,"text"),Promise.resolve(s));return i}#n(){for(;this.#t.length>0;){let e=this.#t.splice(0,pe),t=this.#i(e);e.forEach(
({resolve:i},n)=>i(t.then(s=>s[n]??null)))}}async#i(e){let t=b(e.map(({commit:s})=>`object(oid: ${JSON.stringify(s)}) { oid }`)),i=[...e.map(({field:s})=>s),...t],{repository:n}=await this.github.graphql(`query Objects($owner: String!, $repo: String!) {
        repository(owner: $owner, name: $repo) { ${i.map((s,o)=>`o${o}: ${s}`).join(`
`)} }
      }`);return i.map((s,o)=>{let a=n?.[`o${o}`];if(a===void 0||a===null&&o>=e.length)throw u("some files");return a})}};function Z(r,e){return ue(e.length===64?"sha256":"sha1").update(`blob ${r.length}\0`).update(r).digest("hex")}function Ge(r){if(r===null||r.__typename==="Tree"||r.__typename==="Commit")return B;if((r.byteSize??0)>L.fileBytes)return k;let e=Buffer.from(r.text??"");return Z(e,r.oid)===
r.oid?T(e):void 0}async function xe(r,e){let{data:t}=await r.octokit.rest.git.getBlob({...r.where,file_sha:e}),i=Buffer.from(t.content,"base64");if(Z(i,e)!==e)throw u("a file");return T(i)}var X=`id fullDatabaseId body lastEditedAt author ${w}`,fe="HEAD_REF_FORCE_PUSHED_EVENT BASE_REF_CHANGED_EVENT AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT LABELED_EVENT ASSIGNED_EVENT",y="first: 100, after: $after",ee={labels:`labels(${y}) { ${h} nodes { id name } }`,reviews:`reviews(${y}, states: [APPROVED, CHANGES_REQUESTED, DISMISSED]) {
    ${h} nodes { ${X} state submittedAt commit { oid } }
  }`,comments:`comments(${y}) { ${h} nodes { ${X} createdAt viewerDidAuthor } }`,timelineItems:`timelineItems(${y}, itemTypes: [${fe}]) {
    totalCount: filteredCount pageInfo { hasNextPage endCursor }
    nodes {
      __typename
      ... on HeadRefForcePushedEvent { id createdAt actor ${w} beforeCommit { oid } afterCommit { oid } }
      ... on BaseRefChangedEvent { id createdAt }
      ... on AutomaticBaseChangeSucceededEvent { id createdAt }
      ... on LabeledEvent { id createdAt label { name } }
      ... on AssignedEvent { id createdAt assignee { __typename ... on User { login } } }
    }
  }`,userContentEdits:`userContentEdits(${y}) { ${h} nodes { id editedAt deletedAt diff } }`},te=`statusCheckRollup { contexts(${y}) { ${h} nodes {
  __typename
  ... on StatusContext { id context state description targetUrl createdAt creator ${w} }
  ... on CheckRun {
    id databaseId name externalId status conclusion startedAt permalink detailsUrl
    checkSuite { databaseId ${_("app")} }
  }
} } }`,ne=`checkSuites(${y}) { ${h} nodes {
  id databaseId status conclusion createdAt workflowRun { databaseId event url ${_("runAttempt")} file { path } }
} }`;function ge(r,e){let{pull:t,commit:i,base:n,registryPath:s,wantsRegistry:o,wantsLatest:a}=e,l=N(s),m=[...l.map(g=>({at:`${n.sha??`refs/heads/${n.ref}`}:${g}`,whole:o})),...l.map(g=>({at:`HEAD:${g}`,whole:!1}))].map(({at:g,whole:A},P)=>`registry${P}: object(expression: ${JSON.stringify(g)}) ${A?$.text:$.presence}`),c=`{
    ${F} isDraft body createdAt lastEditedAt headRepository { nameWithOwner } changedFiles author ${w}
    ${Object.values(ee).join(`
`)}
  }`,[p,f]=typeof t=="number"?["Int",`pullRequest(number: $pull) ${c}`]:["String",`ofBranch: pullRequests(headRefName: $pull, states: OPEN, first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes ${c} }`];return r.graphql(`query Details($owner: String!, $repo: String!, $pull: ${p}!, $commit: GitObjectID!, $after: String) {
      viewer { login }
      repository(owner: $owner, name: $repo) {
        ${f}
        commit: object(oid: $commit) { ... on Commit { ${te} ${ne} } }
        ${n.sha===void 0?"":`base: object(oid: ${JSON.stringify(n.sha)}) { oid }`}
        defaultBranchRef { name target { oid } }
        ${m.join(`
`)}
        ${a?H:""}
      }
    }`,{pull:t,commit:i})}function ie({repository:r}){return r?.pullRequest??r?.ofBranch?.nodes?.[0]??void 0}async function re(r,e,t,i){let n=i==="first",s={pull:e.position.number,commit:e.queueSha??e.headSha,base:n?e.base:{ref:e.base.ref},registryPath:t,wantsRegistry:n,wantsLatest:!n},o=await ge(r,s),a=ie(o);if(a&&j(e.position,a))throw new x(a.number);return he(r,s,o)}async function he(r,e,t){let{
viewer:i,repository:n}=t,[s,o]=[ie(t),N(e.registryPath)],a=[...o,...o].map((d,C)=>n?.[`registry${C}`]),l=n?.defaultBranchRef;if(!s||!n||e.base.sha&&!n.base||!l?.target||!a.every(d=>d!==void 0))throw u(`PR #${e.pull}`);if(n.commit?.statusCheckRollup===void 0||!n.commit.checkSuites?.nodes)throw u("the CI results");let{statusCheckRollup:m,checkSuites:c}=n.commit,p=(d,C)=>be(r,e.commit,d,C),f=d=>ye(r,
s.number,d,s[d]),[g,A,P,le,de,me,ce]=await Promise.all([f("labels"),f("reviews"),f("comments"),f("timelineItems"),s.lastEditedAt===null?[]:f("userContentEdits"),m?E("CI results",async d=>(await p(te,d))?.statusCheckRollup?.contexts,m.contexts):[],E("check suites",async d=>(await p(ne,d))?.checkSuites,c)]);return{...s,labels:g,reviews:A,comments:P,timelineItems:le,userContentEdits:de,results:me,viewer:i.
login,registries:a.slice(0,o.length),registryKey:a.map(d=>d?.oid).join(),defaultBranch:{ref:l.name,sha:l.target.oid},suites:ce,recent:n.pullRequests?.nodes?.filter(d=>d!==null)??[]}}function ye(r,e,t,i){let n=`query List($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${ee[t]} } }
  }`;return E(t.replace(/[A-Z]/g,s=>` ${s.toLowerCase()}`),async s=>(await r.graphql(n,{number:e,after:s})).repository?.pullRequest?.[t],i)}async function be(r,e,t,i){let n=`query Results($owner: String!, $repo: String!, $commit: GitObjectID!, $after: String) {
    repository(owner: $owner, name: $repo) { commit: object(oid: $commit) { ... on Commit { ${t} } } }
  }`;return(await r.graphql(n,{commit:e,after:i})).repository?.commit??void 0}var se="--filter=blob:none",we=24e4,S=class{constructor(e){this.github=e}github;#e;#t;#n=Promise.resolve();#i=!1;#s=new Set;prepare(e){(this.#e??=this.#o(e)).catch(()=>{})}diff(e,t){return this.#r([e,t],t,i=>V(i,i.cwd,e,t))}compare(e,t){return this.#r([],e,async i=>{await I(i,[e,t],"--filter=tree:0");let[n,s]=await Promise.all([i.text(["merge-base",e,t]),U(i,["--reverse",`${e}..${t}`])]),o=s.map(a=>({
...a,author:q(a),login:null}));return{mergeBase:n.trim(),head:t,listed:null,commits:async()=>o}})}read(e,t,i=!1){return this.#r(t.map(({side:n})=>e[n]),e.head,async n=>(i||await Ee(n,e,t),z(n,e,t)))}async discard(){this.#i=!0,await this.#n,await(await this.#e?.catch(()=>{}))?.close(),this.#t?.remove()}#r(e,t,i){let n=async()=>{if(this.#i)throw new Error("The run is over.");let o=await(this.#e??=this.#o(
t)),a=b(e).filter(l=>!this.#s.has(l));try{a.length>0&&await I(o,a,se,"--depth=1");for(let l of a)this.#s.add(l);return await i(o)}catch(l){if(!(l instanceof M))throw l;let m=/timed out|Authentication failed|could not read Username|error: 40[134]|not found/.test(l.message);throw new R(m?"rejected":"transient",`This change must be read with git, which needs \`contents: read\`: ${O(l.message,400)}.`)}},
s=this.#n.then(()=>v(["transient"],n));return this.#n=s.catch(()=>{}),s}async#o(e){let{path:t}=this.#t=J(process.env.RUNNER_TEMP||void 0),i=new W(t,Se(this.github,t));return await i.text(["init","--quiet","--bare","--template=",`--object-format=sha${e.length===64?256:1}`]),i}};function I(r,e,...t){let i=["--quiet","--no-tags","--no-write-fetch-head","--no-auto-gc","--stdin"];return r.text(["fetch",
...i,...t,"origin"],{input:`${e.join(`
`)}
`,timeoutMs:we})}async function Ee(r,e,t){let i=new Set(t.map(({side:o,path:a})=>`${e[o]}:${a}`)),n=new Set;for(let o of b(t.map(({side:a})=>e[a])))for(let a of(await r.text(["ls-tree","-r","-z",o])).split("\0")){let[,l,m]=/^\d+ blob (\w+)\t(.*)$/s.exec(a)??[];l&&i.has(`${o}:${m}`)&&n.add(l)}let s=await r.text(["cat-file","--batch-all-objects","--unordered","--batch-check=%(objectname)"]);for(let o of s.
split(`
`))n.delete(o);n.size>0&&await I(r.with($e),[...n],se)}var $e={GIT_CONFIG_PARAMETERS:"'fetch.negotiationAlgorithm=noop'"};function Se(r,e){let t=`${r.repositoryUrl}.git`,i=[["remote.origin.url",t],["remote.origin.promisor","true"],["remote.origin.partialCloneFilter","blob:none"],[`http.${t}.extraHeader`,""],[`http.${t}.extraHeader`,`Authorization: Basic ${r.basicCredentials}`],["credential.helper",
""],["http.lowSpeedLimit","1"],["http.lowSpeedTime","60"],["protocol.version","2"],["fetch.recurseSubmodules","false"],["maintenance.auto","false"],["core.fsync","none"]],n=Number(process.env.GIT_CONFIG_COUNT)||0;return{GIT_DIR:e,GIT_WORK_TREE:void 0,GIT_COMMON_DIR:void 0,GIT_OBJECT_DIRECTORY:void 0,GIT_NO_LAZY_FETCH:void 0,GIT_ASKPASS:"",GIT_TERMINAL_PROMPT:"0",GIT_CONFIG_COUNT:String(n+i.length),
...Object.fromEntries(i.flatMap(([s,o],a)=>[[`GIT_CONFIG_KEY_${n+a}`,s],[`GIT_CONFIG_VALUE_${n+a}`,o]]))}}var it=300,Ae={added:"added",removed:"deleted",renamed:"renamed"},oe="100644";async function ae(r,e,t){try{return await Pe(r,e,t)}catch(i){if(!G(i,"rejected","transient")||![422,500,502,504].includes(i.status??0))throw i;let n=new S(r);return await n.compare(e,t).finally(()=>n.discard())}}async function Pe(r,e,t){let i=async(m={})=>{let c={...r.where,basehead:`${e}...${t}`,...m};return(await r.octokit.
rest.repos.compareCommitsWithBasehead(c)).data},{merge_base_commit:n,files:s,commits:o,total_commits:a}=await i();if(!n?.sha||!o)throw u("the change");let l=()=>D("commits",async m=>{let c=await i(m);return{total:c.total_commits,items:c.commits.map(p=>({...p,id:p.sha}))}});return{mergeBase:n.sha,head:t,listed:s?.map(_e)??null,commits:async()=>(o.length===a?o:await l()).map(Ce)}}function Ce({sha:r,
parents:e,commit:t,author:i,committer:n}){let s=t.verification?.verified&&[i?.login,"web-flow"].includes(n?.login),o=s&&e.length>1&&n?.login==="web-flow";return{sha:r,makers:o?[]:[i?.login,n?.login].filter(a=>a!==void 0).filter(a=>a!=="web-flow"),parents:e.map(a=>a.sha),message:t.message.trimEnd(),author:`${t.author?.name??""} <${t.author?.email??""}>`,login:s&&i?.login||null}}function _e(r){let e=Ae[r.
status]??"modified",t=r.additions+r.deletions,i=r.patch?.replace(/\n$/,"")??"",n=i!==""&&!/[\0\uFFFD]/.test(i)&&i.match(/\n[+-]/g)?.length===t;return{path:r.filename,previousPath:e==="renamed"?r.previous_filename:void 0,status:e,before:e==="added"?null:{mode:oe,oid:""},after:e==="deleted"?null:{mode:oe,oid:r.sha??""},patch:n?i:null,changedLines:n?t:null}}function at(r,e,t,i){let n=i?Promise.resolve(i):re(r,e,t,"first"),s=ae(r,e.targetSha,e.headSha);for(let o of[n,s])o.catch(()=>{});return{details:n,comparison:s}}export{Y as a,Z as b,Ge as c,xe as d,ge as e,ie as f,re as g,he as h,ye as i,S as j,it as k,oe as l,ae as m,at as n};
