const assert = require("node:assert");
const { upload } = require("../src/upload.js");

const stored = [];
void upload({ put: (name) => stored.push(name) }, { name: "a.txt" }).then(() => assert.deepEqual(stored, ["a.txt"]));
