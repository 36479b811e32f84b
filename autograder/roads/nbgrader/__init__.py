"""An nbgrader course. Only `marker` and `export` import nbgrader: it loads them as plugins."""
