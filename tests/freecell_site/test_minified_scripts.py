"""The minifier reads no grammar, so TypeScript's parser checks that it changes no script."""

import json
import subprocess

import rjsmin

from tests import servers

COMPARE = """
const ts = require("typescript");
const parts = (node) => {
  const children = [];
  node.forEachChild((child) => void children.push(parts(child)));
  return [node.kind, node.operator, ts.isSourceFile(node) ? "" : node.text, children];
};
const tree = (text) => JSON.stringify(parts(ts.createSourceFile("a.js", text, 99)));
const pairs = Object.entries(JSON.parse(require("fs").readFileSync(0)));
console.log(pairs.filter(([, [a, b]]) => tree(a) !== tree(b)).map(([name]) => name).join(" "));
"""


def test_minifying_changes_no_scripts_meaning():
    if not (servers.ROOT / "node_modules/typescript").exists():
        servers.cannot_run("TypeScript is not installed; run npm install")
    sources = {str(path): path.read_text() for path in (servers.ROOT / "static").rglob("*.js")}
    sources["a-known-trap"] = "`${a ? `b, c` : d}`"
    pairs = json.dumps({name: [text, rjsmin.jsmin(text)] for name, text in sources.items()})
    node = [servers.need_program("node"), "-e", COMPARE]
    changed = subprocess.check_output(node, input=pairs, text=True, cwd=servers.ROOT)
    assert changed.split() == ["a-known-trap"]
