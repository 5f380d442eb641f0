sources = files(
  'sp-design.c',
  'sp-error.c',
  'sp-experiment.c',
  'sp-generator.c',
  'sp-kernel.c',
  'sp-kind.c',
  'sp-linear-algebra.c',
  'sp-memory.c',
  'sp-model.c',
  'sp-number.c',
  'sp-plan.c',
  'sp-program.c',
  'sp-settings.c',
  'sp-spelling.c',
  'sp-steering.c',
  'sp-step-size.c',
  'sp-theorem.c',
  'sp-variation.c',
)
kernels = files('sp-power-law.c', 'sp-power-table.c', 'sp-random.c')
uses = [
  glib_dep,
  cc.find_library('m'),
  dependency('threads'),
  dependency('lapacke', include_type: 'system'),
  dependency('openblas', include_type: 'system'),
  dependency('sleef', include_type: 'system'),
]
