repos:
  - repo: local
    hooks:
      - id: lint
        name: Style, types and imports
        entry: .ci/lint
        language: script
        types_or: [python, pyi, javascript, toml]
        pass_filenames: false
