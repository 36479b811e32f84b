"""What runs in the student's browser, under Pyodide. It gives no mark."""
