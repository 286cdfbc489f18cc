- id: maze-check
  name: maze check
  description: Solve and lint .maze files
  entry: maze check --force-exclude
  language: rust
  files: \.maze$
  require_serial: true
- id: maze-fmt
  name: maze fmt
  description: Put .maze files in the one layout
  entry: maze fmt --force-exclude
  language: rust
  files: \.maze$
  require_serial: true
