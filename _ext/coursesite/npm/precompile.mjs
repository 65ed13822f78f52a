// Swaps the modules that every Check imports for their bytecode, which only Pyodide's own Python
// can make. Otherwise each reader's browser would spend most of its start compiling them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const [stdlib, numpy] = ["python_stdlib.zip", "numpy.zip"].map((name) => join(process.argv[2], name));
pyodide.unpackArchive(new Uint8Array(readFileSync(numpy)), "zip", { extractDir: "/packages" });

const precompile = pyodide.runPython(`
import sys
sys.path.append("/packages")
import ast, dataclasses, difflib, html, pkgutil, textwrap, traceback, numpy.random
used = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]

import importlib.util, io, marshal, zipfile

def precompile(archive):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive.to_bytes())) as old:
        with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as new:
            for name in old.namelist():
                data = old.read(name)
                if name.endswith(".py") and any(path.endswith((".zip/" + name, "/packages/" + name)) for path in used):
                    code = marshal.dumps(compile(data, name, "exec"))
                    name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + code
                new.writestr(name, data)
    return result.getvalue()

precompile
`);
for (const path of [stdlib, numpy]) writeFileSync(path, precompile(new Uint8Array(readFileSync(path))).toJs());
