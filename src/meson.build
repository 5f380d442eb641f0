source_root = include_directories('.', '..')

# The analyzer objects to any size that was once a double, as settings and lengths on a plot are.
source_flags = get_option('analyzer') ? ['-fanalyzer', '-Wno-analyzer-imprecise-fp-arithmetic'] : []

# A layer's kernels are compiled once for each of these: see core/sp-kernel.h.
instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {'avx2': ['-mavx2'], 'avx512': ['-mavx512dq', '-mavx512vl']}
endif

# Each folder sets `sources` and `uses`, and may set `kernels`. It becomes one library.
layers = {}
foreach layer : ['core', 'chain', 'mdp', 'descent', 'operator', 'engine', 'io', 'plot', 'figures', 'jobs']
  kernels = []
  subdir(layer)

  builds = []
  if kernels.length() > 0
    foreach name, flags : instruction_sets
      builds += static_library(
        f'sp-@layer@-@name@',
        kernels,
        c_args: source_flags + flags + [f'-DSP_INSTRUCTION_SET=@name@'],
        dependencies: uses,
        include_directories: source_root,
      )
    endforeach
  endif

  library = static_library(
    f'sp-@layer@',
    sources,
    dependencies: uses,
    include_directories: source_root,
    c_args: source_flags,
    link_whole: builds,
  )
  layers += {
    layer: declare_dependency(link_with: library, dependencies: uses, include_directories: source_root),
  }
endforeach

subdir('cli')
if get_option('gui')
  subdir('app')
endif
