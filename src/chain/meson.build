sources = files(
  'sp-chain.c',
  'sp-classes.c',
  'sp-deviation.c',
  'sp-elimination.c',
  'sp-front.c',
  'sp-km-proof.c',
  'sp-km-theorem.c',
  'sp-long-run.c',
  'sp-mixing.c',
  'sp-poisson.c',
  'sp-sampler.c',
)
uses = [
  layers['core'],
  cc.find_library('btf', has_headers: 'suitesparse/btf.h'),
  cc.find_library('cxsparse', has_headers: 'suitesparse/cs.h'),
]
