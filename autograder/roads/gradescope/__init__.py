"""A Gradescope autograder: `bundle` writes the zip, and `run` grades inside the container."""
