// Run by build_static.py. It writes the bytecode of each module that is imported on the way to the first
// card. Compiling them would be half of a phone's wait, and only Pyodide's own Python can do it ahead.

import { pathToFileURL } from "node:url";

const [site, bytecode] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${site}/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/site", site);
pyodide.mountNodeFS("/bytecode", bytecode);
pyodide.runPython(`
import py_compile, sys, zipimport
from pathlib import Path

sys.path.insert(0, "/site/table.zip")
import solo

solo.Solo().update()
for module in list(sys.modules.values()):
    if isinstance(loader := getattr(module, "__loader__", None), zipimport.zipimporter):
        name = module.__file__.removeprefix(f"{loader.archive}/")
        Path("source.py").write_bytes(loader.get_data(name))
        py_compile.compile("source.py", f"/bytecode/{name}c", name, doraise=True, optimize=2)
`);
