"""The course in a browser with no server. This Python runs under Pyodide, in `static/worker.js`."""
