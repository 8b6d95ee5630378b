import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{a as F,c as j,g as H}from"./chunk-IW67T6AQ.js";import{b as h,c as E,d as $,e as b}from"./chunk-JC4TEZX6.js";import{a as G,b as x,c as u,d as v,g as D,k as N}from"./chunk-KBDRL2TU.js";import{a as q,b as U,e as V}from"./chunk-INLTEXTD.js";import{a as z}from"./chunk-J5QA7SCK.js";import{b as J}from"./chunk-ACJKR5UG.js";import{a as M,b as W}from"./chunk-WRFONLAO.js";
import{b as R}from"./chunk-OXJBIWUM.js";import{a as L,d as B,e as T}from"./chunk-FIV3F3XH.js";import{a as k}from"./chunk-XWMTLBOS.js";import{a as w}from"./chunk-FT763FWX.js";import{e as O}from"./chunk-NTKJQDB4.js";import{createHash as ue}from"node:crypto";var K="{ __typename oid ... on Blob { byteSize text } }",S={presence:"{ oid }",entries:"{ oid ... on Tree { entries { name mode oid } } }",binary:"{ oid ... on Blob { isBinary } }",text:K,contents:`{ oid ... on Tree { entries { name mode oid object ${K} } } }`},pe=500;function Q(i,e,t){return`object(expression: ${JSON.stringify(`${i}:${e}`)}) ${S[t]}`}var Y=class{constructor(e){this.github=e}github;#e=new Map;#t=[];load(e,t,r){
let n=Q(e,t,r),s=this.#e.get(n)??new Promise(o=>{this.#t.push({commit:e,field:n,resolve:o})===1&&setImmediate(()=>this.#n())});return this.#e.set(n,s),s}async loadFolder(e,t){let r=await this.load(e,t,"contents");for(let{name:n,object:s}of r?.entries??[])s&&this.#e.set(Q(e,`${t}/${n}`,"text"),Promise.resolve(s));return r}#n(){for(;this.#t.length>0;){let e=this.#t.splice(0,pe),t=this.#r(e);e.forEach(
({resolve:r},n)=>r(t.then(s=>s[n]??null)))}}async#r(e){let t=w(e.map(({commit:s})=>`object(oid: ${JSON.stringify(s)}) { oid }`)),r=[...e.map(({field:s})=>s),...t],{repository:n}=await this.github.graphql(`query Objects($owner: String!, $repo: String!) {
        repository(owner: $owner, name: $repo) { ${r.map((s,o)=>`o${o}: ${s}`).join(`
`)} }
      }`);return r.map((s,o)=>{let a=n?.[`o${o}`];if(a===void 0||a===null&&o>=e.length)throw u("some files");return a})}};function Z(i,e){return ue(e.length===64?"sha256":"sha1").update(`blob ${i.length}\0`).update(i).digest("hex")}function Ge(i){if(i===null||i.__typename==="Tree"||i.__typename==="Commit")return L;if((i.byteSize??0)>k.fileBytes)return B;let e=Buffer.from(i.text??"");return Z(e,i.oid)===
i.oid?T(e):void 0}async function xe(i,e){let{data:t}=await i.octokit.rest.git.getBlob({...i.where,file_sha:e}),r=Buffer.from(t.content,"base64");if(Z(r,e)!==e)throw u("a file");return T(r)}function ke(i,e,{withPulls:t=!1}={}){return $("workflow runs",async r=>{let n={...i.where,...r,head_sha:e,exclude_pull_requests:!t},{data:s}=await i.octokit.rest.actions.listWorkflowRunsForRepo(n);return{total:s.total_count,items:s.workflow_runs}})}var X=`id fullDatabaseId body lastEditedAt author ${b}`,fe="HEAD_REF_FORCE_PUSHED_EVENT BASE_REF_CHANGED_EVENT AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT LABELED_EVENT ASSIGNED_EVENT",y="first: 100, after: $after",ee={labels:`labels(${y}) { ${h} nodes { id name } }`,reviews:`reviews(${y}, states: [APPROVED, CHANGES_REQUESTED, DISMISSED]) {
    ${h} nodes { ${X} state submittedAt commit { oid } }
  }`,comments:`comments(${y}) { ${h} nodes { ${X} createdAt viewerDidAuthor } }`,timelineItems:`timelineItems(${y}, itemTypes: [${fe}]) {
    totalCount: filteredCount pageInfo { hasNextPage endCursor }
    nodes {
      __typename
      ... on HeadRefForcePushedEvent { id createdAt actor ${b} beforeCommit { oid } afterCommit { oid } }
      ... on BaseRefChangedEvent { id createdAt }
      ... on AutomaticBaseChangeSucceededEvent { id createdAt }
      ... on LabeledEvent { id createdAt label { name } }
      ... on AssignedEvent { id createdAt assignee { __typename ... on User { login } } }
    }
  }`,userContentEdits:`userContentEdits(${y}) { ${h} nodes { id editedAt deletedAt diff } }`},te=`statusCheckRollup { contexts(${y}) { ${h} nodes {
  __typename
  ... on StatusContext { id context state description targetUrl createdAt creator ${b} }
  ... on CheckRun {
    id databaseId name externalId status conclusion startedAt permalink detailsUrl
    checkSuite { databaseId ${N("app")} }
  }
} } }`,ne=`checkSuites(${y}) { ${h} nodes {
  id databaseId status conclusion createdAt workflowRun { databaseId event url ${N("runAttempt")} file { path } }
} }`;function ge(i,e){let{pull:t,commit:r,base:n,registryPath:s,wantsRegistry:o,wantsLatest:a}=e,l=R(s),d=[...l.map(g=>({at:`${n.sha??`refs/heads/${n.ref}`}:${g}`,whole:o})),...l.map(g=>({at:`HEAD:${g}`,whole:!1}))].map(({at:g,whole:P},_)=>`registry${_}: object(expression: ${JSON.stringify(g)}) ${P?S.text:S.presence}`),c=`{
    ${F} isDraft body createdAt lastEditedAt headRepository { nameWithOwner } changedFiles author ${b}
    ${Object.values(ee).join(`
`)}
  }`,[p,f]=typeof t=="number"?["Int",`pullRequest(number: $pull) ${c}`]:["String",`ofBranch: pullRequests(headRefName: $pull, states: OPEN, first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes ${c} }`];return i.graphql(`query Details($owner: String!, $repo: String!, $pull: ${p}!, $commit: GitObjectID!, $after: String) {
      viewer { login }
      repository(owner: $owner, name: $repo) {
        ${f}
        commit: object(oid: $commit) { ... on Commit { ${te} ${ne} } }
        ${n.sha===void 0?"":`base: object(oid: ${JSON.stringify(n.sha)}) { oid }`}
        defaultBranchRef { name target { oid } }
        ${d.join(`
`)}
        ${a?H:""}
      }
    }`,{pull:t,commit:r})}function re({repository:i}){return i?.pullRequest??i?.ofBranch?.nodes?.[0]??void 0}async function ie(i,e,t,r){let n=r==="first",s={pull:e.position.number,commit:e.queueSha??e.headSha,base:n?e.base:{ref:e.base.ref},registryPath:t,wantsRegistry:n,wantsLatest:!n},o=await ge(i,s),a=re(o);if(a&&j(e.position,a))throw new v(a.number);return he(i,s,o)}async function he(i,e,t){let{
viewer:r,repository:n}=t,[s,o]=[re(t),R(e.registryPath)],a=[...o,...o].map((m,C)=>n?.[`registry${C}`]),l=n?.defaultBranchRef;if(!s||!n||e.base.sha&&!n.base||!l?.target||!a.every(m=>m!==void 0))throw u(`PR #${e.pull}`);if(n.commit?.statusCheckRollup===void 0||!n.commit.checkSuites?.nodes)throw u("the CI results");let{statusCheckRollup:d,checkSuites:c}=n.commit,p=(m,C)=>we(i,e.commit,m,C),f=m=>ye(i,
s.number,m,s[m]),[g,P,_,le,me,de,ce]=await Promise.all([f("labels"),f("reviews"),f("comments"),f("timelineItems"),s.lastEditedAt===null?[]:f("userContentEdits"),d?E("CI results",async m=>(await p(te,m))?.statusCheckRollup?.contexts,d.contexts):[],E("check suites",async m=>(await p(ne,m))?.checkSuites,c)]);return{...s,labels:g,reviews:P,comments:_,timelineItems:le,userContentEdits:me,results:de,viewer:r.
login,registries:a.slice(0,o.length),registryKey:a.map(m=>m?.oid).join(),defaultBranch:{ref:l.name,sha:l.target.oid},suites:ce,recent:n.pullRequests?.nodes?.filter(m=>m!==null)??[]}}function ye(i,e,t,r){let n=`query List($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) { ${ee[t]} } }
  }`;return E(t.replace(/[A-Z]/g,s=>` ${s.toLowerCase()}`),async s=>(await i.graphql(n,{number:e,after:s})).repository?.pullRequest?.[t],r)}async function we(i,e,t,r){let n=`query Results($owner: String!, $repo: String!, $commit: GitObjectID!, $after: String) {
    repository(owner: $owner, name: $repo) { commit: object(oid: $commit) { ... on Commit { ${t} } } }
  }`;return(await i.graphql(n,{commit:e,after:r})).repository?.commit??void 0}var se="--filter=blob:none",be=24e4,A=class{constructor(e){this.github=e}github;#e;#t;#n=Promise.resolve();#r=!1;#s=new Set;prepare(e){(this.#e??=this.#o(e)).catch(()=>{})}diff(e,t){return this.#i([e,t],t,r=>V(r,r.cwd,e,t))}compare(e,t){return this.#i([],e,async r=>{await I(r,[e,t],"--filter=tree:0");let[n,s]=await Promise.all([r.text(["merge-base",e,t]),q(r,["--reverse",`${e}..${t}`])]),o=s.map(a=>({
...a,author:U(a),login:null}));return{mergeBase:n.trim(),head:t,listed:null,commits:async()=>o}})}read(e,t,r=!1){return this.#i(t.map(({side:n})=>e[n]),e.head,async n=>(r||await Ee(n,e,t),z(n,e,t)))}async discard(){this.#r=!0,await this.#n,await(await this.#e?.catch(()=>{}))?.close(),this.#t?.remove()}#i(e,t,r){let n=async()=>{if(this.#r)throw new Error("The run is over.");let o=await(this.#e??=this.#o(
t)),a=w(e).filter(l=>!this.#s.has(l));try{a.length>0&&await I(o,a,se,"--depth=1");for(let l of a)this.#s.add(l);return await r(o)}catch(l){if(!(l instanceof M))throw l;let d=/timed out|Authentication failed|could not read Username|error: 40[134]|not found/.test(l.message);throw new G(d?"rejected":"transient",`This change must be read with git, which needs \`contents: read\`: ${O(l.message,400)}.`)}},
s=this.#n.then(()=>D(["transient"],n));return this.#n=s.catch(()=>{}),s}async#o(e){let{path:t}=this.#t=J(process.env.RUNNER_TEMP||void 0),r=new W(t,Se(this.github,t));return await r.text(["init","--quiet","--bare","--template=",`--object-format=sha${e.length===64?256:1}`]),r}};function I(i,e,...t){let r=["--quiet","--no-tags","--no-write-fetch-head","--no-auto-gc","--stdin"];return i.text(["fetch",
...r,...t,"origin"],{input:`${e.join(`
`)}
`,timeoutMs:be})}async function Ee(i,e,t){let r=new Set(t.map(({side:o,path:a})=>`${e[o]}:${a}`)),n=new Set;for(let o of w(t.map(({side:a})=>e[a])))for(let a of(await i.text(["ls-tree","-r","-z",o])).split("\0")){let[,l,d]=/^\d+ blob (\w+)\t(.*)$/s.exec(a)??[];l&&r.has(`${o}:${d}`)&&n.add(l)}let s=await i.text(["cat-file","--batch-all-objects","--unordered","--batch-check=%(objectname)"]);for(let o of s.
split(`
`))n.delete(o);n.size>0&&await I(i.with($e),[...n],se)}var $e={GIT_CONFIG_PARAMETERS:"'fetch.negotiationAlgorithm=noop'"};function Se(i,e){let t=`${i.repositoryUrl}.git`,r=[["remote.origin.url",t],["remote.origin.promisor","true"],["remote.origin.partialCloneFilter","blob:none"],[`http.${t}.extraHeader`,""],[`http.${t}.extraHeader`,`Authorization: Basic ${i.basicCredentials}`],["credential.helper",
""],["http.lowSpeedLimit","1"],["http.lowSpeedTime","60"],["protocol.version","2"],["fetch.recurseSubmodules","false"],["maintenance.auto","false"],["core.fsync","none"]],n=Number(process.env.GIT_CONFIG_COUNT)||0;return{GIT_DIR:e,GIT_WORK_TREE:void 0,GIT_COMMON_DIR:void 0,GIT_OBJECT_DIRECTORY:void 0,GIT_NO_LAZY_FETCH:void 0,GIT_ASKPASS:"",GIT_TERMINAL_PROMPT:"0",GIT_CONFIG_COUNT:String(n+r.length),
...Object.fromEntries(r.flatMap(([s,o],a)=>[[`GIT_CONFIG_KEY_${n+a}`,s],[`GIT_CONFIG_VALUE_${n+a}`,o]]))}}var ot=300,Ae={added:"added",removed:"deleted",renamed:"renamed"},oe="100644";async function ae(i,e,t){try{return await Pe(i,e,t)}catch(r){if(!x(r,"rejected","transient")||![422,500,502,504].includes(r.status??0))throw r;let n=new A(i);return await n.compare(e,t).finally(()=>n.discard())}}async function Pe(i,e,t){let r=async(d={})=>{let c={...i.where,basehead:`${e}...${t}`,...d};return(await i.octokit.
rest.repos.compareCommitsWithBasehead(c)).data},{merge_base_commit:n,files:s,commits:o,total_commits:a}=await r();if(!n?.sha||!o)throw u("the change");let l=()=>$("commits",async d=>{let c=await r(d);return{total:c.total_commits,items:c.commits.map(p=>({...p,id:p.sha}))}});return{mergeBase:n.sha,head:t,listed:s?.map(Ce)??null,commits:async()=>(o.length===a?o:await l()).map(_e)}}function _e({sha:i,
parents:e,commit:t,author:r,committer:n}){let s=t.verification?.verified&&[r?.login,"web-flow"].includes(n?.login),o=s&&e.length>1&&n?.login==="web-flow";return{sha:i,makers:o?[]:[r?.login,n?.login].filter(a=>a!==void 0).filter(a=>a!=="web-flow"),parents:e.map(a=>a.sha),message:t.message.trimEnd(),author:`${t.author?.name??""} <${t.author?.email??""}>`,login:s&&r?.login||null}}function Ce(i){let e=Ae[i.
status]??"modified",t=i.additions+i.deletions,r=i.patch?.replace(/\n$/,"")??"",n=r!==""&&!/[\0\uFFFD]/.test(r)&&r.match(/\n[+-]/g)?.length===t;return{path:i.filename,previousPath:e==="renamed"?i.previous_filename:void 0,status:e,before:e==="added"?null:{mode:oe,oid:""},after:e==="deleted"?null:{mode:oe,oid:i.sha??""},patch:n?r:null,changedLines:n?t:null}}function dt(i,e,t,r){let n=r?Promise.resolve(r):ie(i,e,t,"first"),s=ae(i,e.targetSha,e.headSha);for(let o of[n,s])o.catch(()=>{});return{details:n,comparison:s}}export{Y as a,Z as b,Ge as c,xe as d,ge as e,re as f,ie as g,he as h,ye as i,A as j,ot as k,oe as l,ae as m,dt as n,ke as o};
