# The quick checks, by the same tools as `make lint`. `make hooks` installs them.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types_or: [python, markdown]
      - id: imports
        name: imports point down
        entry: .venv/bin/lint-imports
        language: system
        files: ^(lifegame/|setup\.cfg)
        pass_filenames: false
