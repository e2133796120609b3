// Names what the project's scripts and style sheets need that iOS 15 lacks. Run it from the root.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";
import { FLOOR } from "./support.js";

const OURS = ["*static/*.js", "*static/*.css", ":!static/vendor"];
const listed = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard", ...OURS], { encoding: "utf8" });
const paths = listed.trim().split("\n");

for (const path of paths) {
  const check = path.endsWith(".css") ? checkStyles : checkScript;
  for (const { line, name } of check(readFileSync(path, "utf8"))) {
    console.error(`${path}:${line}: iOS ${FLOOR} lacks ${name}`);
    process.exitCode = 1;
  }
}
console.log(`Checked ${paths.length} files against iOS ${FLOOR}.`);
