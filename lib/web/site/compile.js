// Run by runtime.py in a folder with Pyodide and the archives. Only Pyodide's own Python can compile for
// it. The modules that every page loads are compiled here, once, and not in each reader's browser.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const COMPILE = `
import py_compile, sys, zipfile
sys.path.insert(0, "/packages")
import lib.exercises, lib.web.host, lib.widgets.explorer
files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
with zipfile.ZipFile("/compiled.zip", "w") as archive:
    for file in sorted(x for x in files if x.startswith("/packages/") and x.endswith(".py")):
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        compiled = py_compile.compile(file, doraise=True, invalidation_mode=mode)
        archive.write(compiled, compiled.removeprefix("/packages/"))
`;

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const name of process.argv.slice(2))
  python.unpackArchive(new Uint8Array(readFileSync(name)), "zip", { extractDir: "/packages" });
python.runPython(COMPILE);
writeFileSync("compiled.zip", python.FS.readFile("/compiled.zip"));
