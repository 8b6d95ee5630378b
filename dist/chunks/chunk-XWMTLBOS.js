import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var e={documentBytes:5e5,fileBytes:67108864,patchedFileBytes:16777216,gitOutputBytes:419430400,nesting:64,yamlAliases:1e3,globLength:1024,braceExpansions:256,listedGlobs:500,evidenceFiles:500,parsedFileBytes:8388608};export{e as a};
