"""Internal: the `bayes-course` command, the student's copy, launching, and the JupyterLab plugin."""
