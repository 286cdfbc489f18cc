# `--` keeps a file such as `-draft.maze` from being read as a flag. A `maze.toml` stands for the tracked files of its folder.
- id: maze-check
  name: maze check
  description: Solve and lint .maze files
  entry: maze check --force-exclude --tracked
  args: [--]
  language: rust
  files: \.(?i:maze)$|(^|/)maze\.toml$
  require_serial: true
- id: maze-fmt
  name: maze fmt
  description: Put .maze files in the one layout
  entry: maze fmt --force-exclude
  args: [--]
  language: rust
  files: \.(?i:maze)$
  require_serial: true
