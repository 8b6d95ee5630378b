import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a as H,c as j,g as M}from"./chunk-XJ4U56A3.js";import{b as h,c as E,d as $,e as b}from"./chunk-PDZXZAKR.js";import{a as x,b as v,c as u,d as D,g as k,k as R}from"./chunk-QD3EWREO.js";import{a as U,b as q,e as J,f as z}from"./chunk-FJRZLPVQ.js";import{a as K,b as Q}from"./chunk-P3DPW4W7.js";import{b as Y}from"./chunk-ACJKR5UG.js";import{a as W,c as V}from"./chunk-GHSZD3EZ.js";
import{b as T}from"./chunk-OXJBIWUM.js";import{a as B,d as F,e as O}from"./chunk-FIV3F3XH.js";import{a as L}from"./chunk-XWMTLBOS.js";import{a as w}from"./chunk-7V4L44EY.js";import{e as G}from"./chunk-NTKJQDB4.js";import{createHash as he}from"node:crypto";var Z="{ __typename oid ... on Blob { byteSize text } }",S={presence:"{ oid }",entries:"{ oid ... on Tree { entries { name mode oid } } }",binary:"{ oid ... on Blob { isBinary } }",text:Z,contents:`{ oid ... on Tree { entries { name mode oid object ${Z} } } }`},ye=500;function X(r,e,n){return`object(expression: ${JSON.stringify(`${r}:${e}`)}) ${S[n]}`}var ee=class{constructor(e){this.github=e}github;#e=new Map;#t=[];load(e,n,i){
let t=X(e,n,i),s=this.#e.get(t)??new Promise(o=>{this.#t.push({commit:e,field:t,resolve:o})===1&&setImmediate(()=>this.#n())});return this.#e.set(t,s),s}async loadFolder(e,n){let i=await this.load(e,n,"contents");for(let{name:t,object:s}of i?.entries??[])s&&this.#e.set(X(e,`${n}/${t}`,"text"),Promise.resolve(s));return i}#n(){for(;this.#t.length>0;){let e=this.#t.splice(0,ye),n=this.#i(e);e.forEach(
({resolve:i},t)=>i(n.then(s=>s[t]??null)))}}async#i(e){let n=w(e.map(({commit:s})=>`object(oid: ${JSON.stringify(s)}) { oid }`)),i=[...e.map(({field:s})=>s),...n],{repository:t}=await this.github.graphql(`query Objects($owner: String!, $repo: String!) {
        repository(owner: $owner, name: $repo) { ${i.map((s,o)=>`o${o}: ${s}`).join(`
`)} }
      }`);return i.map((s,o)=>{let a=t?.[`o${o}`];if(a===void 0||a===null&&o>=e.length)throw u("some files");return a})}};function te(r,e){return he(e.length===64?"sha256":"sha1").update(`blob ${r.length}\0`).update(r).digest("hex")}function Le(r){if(r===null||r.__typename==="Tree"||r.__typename==="Commit")return B;if((r.byteSize??0)>L.fileBytes)return F;let e=Buffer.from(r.text??"");return te(e,r.
oid)===r.oid?O(e):void 0}async function Be(r,e){let{data:n}=await r.octokit.rest.git.getBlob({...r.where,file_sha:e}),i=Buffer.from(n.content,"base64");if(te(i,e)!==e)throw u("a file");return O(i)}function je(r,e,{withPulls:n=!1}={}){return $("workflow runs",async i=>{let t={...r.where,...i,head_sha:e,exclude_pull_requests:!n},{data:s}=await r.octokit.rest.actions.listWorkflowRunsForRepo(t);return{total:s.total_count,items:s.workflow_runs}})}var ne=`id fullDatabaseId body lastEditedAt author ${b}`,we="HEAD_REF_FORCE_PUSHED_EVENT BASE_REF_CHANGED_EVENT AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT LABELED_EVENT ASSIGNED_EVENT",y="first: 100, after: $after",ie={labels:`labels(${y}) { ${h} nodes { id name } }`,reviews:`reviews(${y}, states: [APPROVED, CHANGES_REQUESTED, DISMISSED]) {
    ${h} nodes { ${ne} state submittedAt commit { oid } }
  }`,comments:`comments(${y}) { ${h} nodes { ${ne} createdAt viewerDidAuthor } }`,timelineItems:`timelineItems(${y}, itemTypes: [${we}]) {
    totalCount: filteredCount pageInfo { hasNextPage endCursor }
    nodes {
      __typename
      ... on HeadRefForcePushedEvent { id createdAt actor ${b} beforeCommit { oid } afterCommit { oid } }
      ... on BaseRefChangedEvent { id createdAt }
      ... on AutomaticBaseChangeSucceededEvent { id createdAt }
      ... on LabeledEvent { id createdAt label { name } }
      ... on AssignedEvent { id createdAt assignee { __typename ... on User { login } } }
    }
  }`,userContentEdits:`userContentEdits(${y}) { ${h} nodes { id editedAt deletedAt diff } }`},re=`statusCheckRollup { contexts(${y}) { ${h} nodes {
  __typename
  ... on StatusContext { id context state description targetUrl createdAt creator ${b} }
  ... on CheckRun {
    id databaseId name externalId status conclusion startedAt permalink detailsUrl
    checkSuite { databaseId ${R("app")} }
  }
} } }`,se=`checkSuites(${y}) { ${h} nodes {
  id databaseId status conclusion createdAt workflowRun { databaseId event url ${R("runAttempt")} file { path } }
} }`;function be(r,e){let{pull:n,commit:i,base:t,registryPath:s,wantsRegistry:o,wantsLatest:a}=e,l=T(s),m=[...l.map(g=>({at:`${t.sha??`refs/heads/${t.ref}`}:${g}`,whole:o})),...l.map(g=>({at:`HEAD:${g}`,whole:!1}))].map(({at:g,whole:_},C)=>`registry${C}: object(expression: ${JSON.stringify(g)}) ${_?S.text:S.presence}`),c=`{
    ${H} isDraft body createdAt lastEditedAt headRepository { nameWithOwner } author ${b}
    changedFiles commits { totalCount }
    ${Object.values(ie).join(`
`)}
  }`,[p,f]=typeof n=="number"?["Int",`pullRequest(number: $pull) ${c}`]:["String",`ofBranch: pullRequests(headRefName: $pull, states: OPEN, first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes ${c} }`];return r.graphql(`query Details($owner: String!, $repo: String!, $pull: ${p}!, $commit: GitObjectID!, $after: String) {
      viewer { login }
      repository(owner: $owner, name: $repo) {
        ${f}
        commit: object(oid: $commit) { ... on Commit { ${re} ${se} } }
        ${t.sha===void 0?"":`base: object(oid: ${JSON.stringify(t.sha)}) { oid }`}
        defaultBranchRef { name target { oid } }
        ${m.join(`
`)}
        ${a?M:""}
      }
    }`,{pull:n,commit:i})}function oe({repository:r}){return r?.pullRequest??r?.ofBranch?.nodes?.[0]??void 0}async function ae(r,e,n,i){let t=i==="first",s={pull:e.position.number,commit:e.queueSha??e.headSha,base:t?e.base:{ref:e.base.ref},registryPath:n,wantsRegistry:t,wantsLatest:!t},o=await be(r,s),a=oe(o);if(a&&j(e.position,a))throw new D(a.number);return Ee(r,s,o)}async function Ee(r,e,n){let{
viewer:i,repository:t}=n,[s,o]=[oe(n),T(e.registryPath)],a=[...o,...o].map((d,N)=>t?.[`registry${N}`]),l=t?.defaultBranchRef;if(!s||!t||e.base.sha&&!t.base||!l?.target||!a.every(d=>d!==void 0))throw u(`PR #${e.pull}`);if(t.commit?.statusCheckRollup===void 0||!t.commit.checkSuites?.nodes)throw u("the CI results");let{statusCheckRollup:m,checkSuites:c}=t.commit,p=(d,N)=>Se(r,e.commit,d,N),f=d=>$e(r,
s.number,d,s[d]),[g,_,C,ue,pe,fe,ge]=await Promise.all([f("labels"),f("reviews"),f("comments"),f("timelineItems"),s.lastEditedAt===null?[]:f("userContentEdits"),m?E("CI results",async d=>(await p(re,d))?.statusCheckRollup?.contexts,m.contexts):[],E("check suites",async d=>(await p(se,d))?.checkSuites,c)]);return{...s,labels:g,reviews:_,comments:C,timelineItems:ue,userContentEdits:pe,results:fe,viewer:i.
login,registries:a.slice(0,o.length),registryKey:a.map(d=>d?.oid).join(),defaultBranch:{ref:l.name,sha:l.target.oid},suites:ge,recent:t.pullRequests?.nodes?.filter(d=>d!==null)??[]}}function $e(r,e,n,i){let t=`query List($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${ie[n]} } }
  }`;return E(n.replace(/[A-Z]/g,s=>` ${s.toLowerCase()}`),async s=>(await r.graphql(t,{number:e,after:s})).repository?.pullRequest?.[n],i)}async function Se(r,e,n,i){let t=`query Results($owner: String!, $repo: String!, $commit: GitObjectID!, $after: String) {
    repository(owner: $owner, name: $repo) { commit: object(oid: $commit) { ... on Commit { ${n} } } }
  }`;return(await r.graphql(t,{commit:e,after:i})).repository?.commit??void 0}var I="--filter=blob:none",Ae=24e4,Pe=50,P=class{constructor(e){this.github=e}github;#e;#t;#n=Promise.resolve();#i=!1;#s=new Set;prepare(e,n){this.#r([],e,async i=>{if(!(n>Pe)){await A(i,[e],[I,`--depth=${n+1}`]);for(let t of(await i.text(["rev-list",e,"--"])).split(`
`))this.#s.add(t)}}).catch(()=>{})}diff(e,n,i){return this.#r([e,n],n,async t=>{let[s,o]=await Promise.all([z(t,t.cwd,e,n),le(t)]),l=s.flatMap(({before:m,after:c})=>[m,c]).flatMap(m=>m&&m.mode!==K?m.oid:[]);return await me(t,l,o,i),J(t,t.cwd,e,n,{inHalves:!0})})}compare(e,n){return this.#r([],e,async i=>{await A(i,[e,n],["--filter=tree:0"]);let[t,s]=await Promise.all([i.text(["merge-base",e,n]),U(
i,["--reverse",`${e}..${n}`])]),o=s.map(a=>({...a,author:q(a),login:null}));return{mergeBase:t.trim(),head:n,listed:null,commits:async()=>o}})}read(e,n,i=!1){return this.#r(n.map(({side:t})=>e[t]),e.head,async t=>(i||await _e(t,e,n),Q(t,e,n)))}async discard(){this.#i=!0,await this.#n,await(await this.#e?.catch(()=>{}))?.close(),this.#t?.remove()}#r(e,n,i){let t=async()=>{if(this.#i)throw new Error(
"The run is over.");let o=await(this.#e??=this.#o(n)),a=w(e).filter(l=>!this.#s.has(l));try{a.length>0&&await A(o,a,[I,"--depth=1"]);for(let l of a)this.#s.add(l);return await i(o)}catch(l){if(!(l instanceof W))throw l;let m=/timed out|Authentication failed|could not read Username|error: 40[134]|not found/.test(l.message);throw new x(m?"rejected":"transient",`This change must be read with git, whi\
ch needs \`contents: read\`: ${G(l.message,400)}.`)}},s=this.#n.then(()=>k(["transient"],t));return this.#n=s.catch(()=>{}),s}async#o(e){let{path:n}=this.#t=Y(process.env.RUNNER_TEMP||void 0),i=new V(n,Ne(this.github,n));return await i.text(["init","--quiet","--bare","--template=",`--object-format=sha${e.length===64?256:1}`]),i}};function A(r,e,n,i){let t=["--quiet","--no-tags","--no-write-fetch-h\
ead","--no-auto-gc","--stdin"];return r.text(["fetch",...t,...n,"origin"],{input:`${e.join(`
`)}
`,onSent:i,timeoutMs:Ae})}async function _e(r,e,n){let i=new Set(n.map(({side:s,path:o})=>`${e[s]}:${o}`)),t=new Set;for(let s of w(n.map(({side:o})=>e[o])))for(let o of(await r.text(["ls-tree","-r","-z",s])).split("\0")){let[,a,l]=/^\d+ blob (\w+)\t(.*)$/s.exec(o)??[];a&&i.has(`${s}:${l}`)&&t.add(a)}await me(r,t,await le(r))}async function le(r){let e=await r.text(["cat-file","--batch-all-objects",
"--unordered","--batch-check=%(objectname)"]);return new Set(e.split(`
`))}async function me(r,e,n,i){let t=w(e).filter(s=>!n.has(s));t.length>0?await A(r.with(Ce),t,[I],i):i?.()}var Ce={GIT_CONFIG_PARAMETERS:"'fetch.negotiationAlgorithm=noop'"};function Ne(r,e){let n=`${r.repositoryUrl}.git`,i=[["remote.origin.url",n],["remote.origin.promisor","true"],["remote.origin.partialCloneFilter","blob:none"],[`http.${n}.extraHeader`,""],[`http.${n}.extraHeader`,`Authorizatio\
n: Basic ${r.basicCredentials}`],["credential.helper",""],["http.lowSpeedLimit","1"],["http.lowSpeedTime","60"],["protocol.version","2"],["fetch.recurseSubmodules","false"],["maintenance.auto","false"],["core.fsync","none"]],t=Number(process.env.GIT_CONFIG_COUNT)||0;return{GIT_DIR:e,GIT_WORK_TREE:void 0,GIT_COMMON_DIR:void 0,GIT_OBJECT_DIRECTORY:void 0,GIT_NO_LAZY_FETCH:void 0,GIT_ASKPASS:"",GIT_TERMINAL_PROMPT:"\
0",GIT_CONFIG_COUNT:String(t+i.length),...Object.fromEntries(i.flatMap(([s,o],a)=>[[`GIT_CONFIG_KEY_${t+a}`,s],[`GIT_CONFIG_VALUE_${t+a}`,o]]))}}var ct=300,Re={added:"added",removed:"deleted",renamed:"renamed"},de="100644";async function ce(r,e,n){try{return await Te(r,e,n)}catch(i){if(!v(i,"rejected","transient")||![422,500,502,504].includes(i.status??0))throw i;let t=new P(r);return await t.compare(e,n).finally(()=>t.discard())}}async function Te(r,e,n){let i=async(m={})=>{let c={...r.where,basehead:`${e}...${n}`,...m};return(await r.octokit.
rest.repos.compareCommitsWithBasehead(c)).data},{merge_base_commit:t,files:s,commits:o,total_commits:a}=await i();if(!t?.sha||!o)throw u("the change");let l=()=>$("commits",async m=>{let c=await i(m);return{total:c.total_commits,items:c.commits.map(p=>({...p,id:p.sha}))}});return{mergeBase:t.sha,head:n,listed:s?.map(Ie)??null,commits:async()=>(o.length===a?o:await l()).map(Oe)}}function Oe({sha:r,
parents:e,commit:n,author:i,committer:t}){let s=n.verification?.verified&&[i?.login,"web-flow"].includes(t?.login),o=s&&e.length>1&&t?.login==="web-flow";return{sha:r,makers:o?[]:[i?.login,t?.login].filter(a=>a!==void 0).filter(a=>a!=="web-flow"),parents:e.map(a=>a.sha),message:n.message.trimEnd(),author:`${n.author?.name??""} <${n.author?.email??""}>`,login:s&&i?.login||null}}function Ie(r){let e=Re[r.
status]??"modified",n=r.additions+r.deletions,i=r.patch?.replace(/\n$/,"")??"",t=i!==""&&!/[\0\uFFFD]/.test(i)&&i.match(/\n[+-]/g)?.length===n;return{path:r.filename,previousPath:e==="renamed"?r.previous_filename:void 0,status:e,before:e==="added"?null:{mode:de,oid:""},after:e==="deleted"?null:{mode:de,oid:r.sha??""},patch:t?i:null,changedLines:t?n:null}}function gt(r,e,n,i){let t=i?Promise.resolve(i):ae(r,e,n,"first"),s=ce(r,e.targetSha,e.headSha);for(let o of[t,s])o.catch(()=>{});return{details:t,comparison:s}}export{ee as a,te as b,Le as c,Be as d,be as e,oe as f,ae as g,Ee as h,$e as i,P as j,ct as k,de as l,ce as m,gt as n,je as o};
