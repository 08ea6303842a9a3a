"""The Python API: what the workflow does, through the same code, on objects in memory."""
