cli = executable(
  'stillpoint-cli',
  'main.c',
  'sp-commands.c',
  'sp-console.c',
  'sp-figure-commands.c',
  'sp-options.c',
  'sp-progress.c',
  'sp-tuning-commands.c',
  c_args: source_flags,
  dependencies: layers['jobs'],
  install: true,
)
