"""The judge's side of a worker: starting it, talking to it and stopping it."""
