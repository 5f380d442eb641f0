sources = files(
  'sp-km.c',
  'sp-operator-generators.c',
  'sp-operator-parts.c',
  'sp-operator-proof.c',
  'sp-operator-words.c',
  'sp-operator.c',
)
kernels = files('sp-km-kernel.c')
uses = [layers['core'], layers['chain']]
