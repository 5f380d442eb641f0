sources = files(
  'sp-companions.c',
  'sp-grid.c',
  'sp-recorder.c',
  'sp-run.c',
  'sp-stability.c',
  'sp-statistics.c',
  'sp-sweep.c',
  'sp-trace.c',
)
uses = [layers['core'], gio_dep, dependency('threads')]
