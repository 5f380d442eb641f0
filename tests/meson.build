support = static_library('sp-test-support', 'sp-test-support.c', dependencies: layers['jobs'])
support_dep = declare_dependency(link_with: support, include_directories: '.')

test_environment = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'fast_unwind_on_malloc=1:print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'PYTHONDONTWRITEBYTECODE': '1',
}

modules = {
  'core': ['number', 'random', 'settings', 'step-size'],
  'chain': ['classes', 'poisson', 'sampler'],
  'mdp': ['edits', 'generators', 'mdp', 'optimum', 'td'],
  'descent': ['corrections', 'descent', 'formula', 'hard-cases', 'logistic', 'minimizers', 'sets', 'theory', 'trust-region'],
  'operator': ['operator', 'proof'],
  'engine': ['grid', 'run', 'statistics', 'steering', 'sweep'],
  'io': ['document-json', 'file', 'imports', 'matrix-market', 'paste', 'shelf', 'talk', 'transition-list'],
  'plot': ['axis', 'geometry', 'plot'],
  'figures': ['figures', 'graph', 'retouch'],
  'jobs': ['assumptions', 'export', 'pins', 'properties'],
}
if get_option('gui')
  modules += {'app': ['session', 'viewport']}
endif

foreach layer, names : modules
  foreach name : names
    program = executable(
      'test-' + name,
      layer / f'test-@name@.c',
      dependencies: [layers[layer], layers['jobs'], support_dep],
    )
    test(name, program, suite: layer, env: test_environment, protocol: 'tap', timeout: 300)
  endforeach
endforeach

python = find_program('python3')
test('layout', python, args: files('test-layout.py'), suite: 'project', env: test_environment)
test('cli', python, args: [files('cli/test-cli.py'), cli], suite: 'cli', env: test_environment, timeout: 300)

test('results', python, args: [files('cli/test-results.py'), cli], suite: 'cli', env: test_environment, timeout: 600)
test('outputs', python, args: [files('cli/test-outputs.py'), cli], suite: 'cli', env: test_environment, timeout: 300)
test('figures', python, args: [files('cli/test-figures.py'), cli], suite: 'cli', env: test_environment, timeout: 600)

# A sanitizer cannot start under a cap on memory, and would add nothing to the others.
if get_option('b_sanitize') == 'none'
  test(
    'install',
    python,
    args: [files('ship/test-install.py'), meson.project_build_root(), get_option('gui') ? 'gui' : 'no-gui'],
    depends: [translations[0], translated_data, cli] + (get_option('gui') ? [app] : []),
    suite: 'project',
    env: test_environment,
  )
  test('translations', python, args: [files('ship/test-translations.py'), example_words], suite: 'project', env: test_environment)
  if get_option('gui')
    test('manual', find_program('gui/run'), args: [files('docs/test-manual.py'), app, cli], suite: 'gui', env: test_environment, timeout: 600)
  endif
  test('limits', python, args: [files('cli/test-limits.py'), cli], suite: 'cli', env: test_environment, timeout: 300)
endif

if get_option('gui')
  # A system without X11 cannot run these tests, and must still build.
  mocks = []
  if dependency('xi', required: false).found()
    mocks += shared_module('mock-pointer-query', 'gui/mock-pointer-query.c', name_prefix: '')
  endif

  foreach name : ['window', 'talks', 'saving', 'desktop', 'access']
    test(
      name,
      find_program('gui/run'),
      args: [files(f'gui/test-@name@.py'), app, cli],
      depends: [translations[0], mocks],
      suite: 'gui',
      env: test_environment,
      is_parallel: false,
      timeout: 900,
    )
  endforeach
endif

subdir('bench')
subdir('fuzz')
