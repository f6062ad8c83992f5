"""Speed and memory, measured beside their targets. `python -m benchmarks --help` says how."""
