examples_resource = gnome.compile_resources(
  'sp-examples-resource',
  'examples.gresource.xml',
  c_name: 'sp_examples',
)

datadir = get_option('datadir')
completions = datadir / 'bash-completion/completions'

translated_data = []

install_subdir('examples', install_dir: datadir / meson.project_name())
install_man('stillpoint-cli.1')
install_data('completion.bash', rename: 'stillpoint-cli', install_dir: completions)

if get_option('gui')
  install_man('stillpoint.1')
  install_symlink('stillpoint', pointing_to: 'stillpoint-cli', install_dir: completions)
  install_data(f'icons/@application_id@.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data(f'icons/@application_id@-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

  schema = files(application_id + '.gschema.xml')
  install_data(schema, install_dir: datadir / 'glib-2.0/schemas')

  # By the ending of its source: a file's type, its installed ending, and its folder.
  foreach ending, about : {
    'desktop': ['desktop', 'desktop', 'applications'],
    'metainfo.xml': ['xml', 'metainfo.xml', 'metainfo'],
    'mime.xml': ['xml', 'xml', 'mime/packages'],
  }
    translated_data += i18n.merge_file(
      input: f'@application_id@.@ending@.in',
      output: application_id + '.' + about[1],
      type: about[0],
      po_dir: '../po',
      install: true,
      install_dir: datadir / about[2],
    )
  endforeach

  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: true,
    update_desktop_database: true,
    update_mime_database: true,
  )
endif
