# Both need uegc on the PATH. They take no file names, since any file, even a
# deleted one, may bring a finding in another.
- id: uegc
  name: uegc
  description: Blocks a commit that brings an Unreal garbage-collection mistake.
  entry: uegc check --staged
  language: system
  pass_filenames: false
  always_run: true

- id: uegc-all
  name: uegc (whole project)
  description: Blocks on every Unreal garbage-collection mistake, old ones too.
  entry: uegc check
  language: system
  pass_filenames: false
  always_run: true
