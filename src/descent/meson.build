sources = files(
  'sp-descent-plane.c',
  'sp-descent-theory.c',
  'sp-descent-tuning.c',
  'sp-descent.c',
  'sp-minimizer.c',
  'sp-quadratic.c',
)
kernels = files('sp-descent-kernel.c', 'sp-descent-metrics.c')
uses = [layers['core']]
